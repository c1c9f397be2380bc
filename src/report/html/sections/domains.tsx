/** Where each agent has a record, beside what its definition says that it is for. */
import type { VNode } from "preact";
import type { ReportTeam } from "../../../app/report/report.ts";
import { sum, unique } from "../../../base/collections.ts";
import { parentDomain } from "../../../domains/work/work_domains.ts";
import { scoreOf } from "../../../rank/score.ts";
import { byParentDomain, verdictOf } from "../../../rank/team/records.ts";
import { percent } from "../../layout.ts";
import { passedOf } from "../../rank/phrases.ts";
import { VERDICT_WORDS } from "../../rank/team.ts";
import { Badge, Folded, Section, type SectionProps, ToTasks, Words } from "../parts.tsx";
import { RowName, VERDICT_MEANING } from "./board.tsx";

const SHOWN = 8;

export function Domains({ figures }: SectionProps): VNode | null {
  const { view, explorer, isFiltered } = figures;
  const { team } = explorer.data;
  const claims = new Map(team?.claims.map(({ agent, domains }) => [agent, domains]));
  const rows = [...figures.ranking("agent").groups].map(([name, own]) => {
    const agent = explorer.nameOf(own[0]!.task, "agent");
    const claimed = claims.get(agent) ?? [];
    const worked = byParentDomain(own, claimed);
    const cells = unique([...claimed, ...worked.keys()]).map((domain) => {
      const tasks = worked.get(domain) ?? [];
      const fine = unique(tasks.map(({ task }) => task.domain!));
      // The link replaces a domain filter in force, and must not widen it.
      const filter = view.domain === undefined ? fine.map(parentDomain) : fine;
      return {
        domain,
        filter: unique(filter).join(" + "),
        isClaimed: claimed.includes(domain),
        ...scoreOf(tasks),
      };
    }).filter(({ n, isClaimed }) => n > 0 || isClaimed && !isFiltered).sort((a, b) => b.n - a.n);
    return { name, agent, cells, n: sum(cells, ({ n }) => n) };
  }).filter(({ cells }) => cells.length > 0).sort((a, b) => b.n - a.n);
  if (rows.length === 0 && !team?.findings.length && !team?.overlaps.length) return null;
  const items = rows.map(({ name, agent, cells }) => (
    <li key={name} class="labelled">
      <RowName figures={figures} by="agent" name={name} />
      <ul class="chips">
        {cells.map((cell) => {
          const words = `${cell.domain.replaceAll("_", " ")}${cell.isClaimed ? " (claimed)" : ""}`;
          const verdict = verdictOf(cell);
          return (
            <li key={cell.domain} class={`cell ${verdict} ${cell.isClaimed ? "claimed" : ""}`}>
              {cell.n === 0
                ? `${words}: no record`
                : (
                  <ToTasks view={view} where={{ agent, domain: cell.filter }}>
                    {words} <strong>{passedOf(cell)}</strong>{" "}
                    {verdict !== "unsettled" && VERDICT_WORDS[verdict]}
                  </ToTasks>
                )}
            </li>
          );
        })}
      </ul>
    </li>
  ));
  return (
    <Section
      id="domains"
      title={claims.size > 0 ? "Claimed against proven" : "Agents by domain"}
      lead={`Tasks that held up in each domain${
        claims.size > 0 ? ", and whether the agent's definition claims it" : ""
      }. ${VERDICT_MEANING} The rest are not settled.`}
    >
      <Folded items={items} shown={SHOWN} />
      {team !== null && <Definitions team={team} isFiltered={isFiltered} />}
    </Section>
  );
}

function Definitions(
  { team: { findings, overlaps }, isFiltered }: { team: ReportTeam; isFiltered: boolean },
): VNode | null {
  const items = [
    ...findings.map(({ rule, severity, message, help }, at) => (
      <li key={at} class="labelled">
        <Badge tone={severity === "warning" ? "bad" : "dim"}>{rule.replaceAll("-", " ")}</Badge>
        <div>
          {message}
          {findings[at - 1]?.rule !== rule && (
            <p class="note">
              <Words cell={help} />
            </p>
          )}
        </div>
      </li>
    )),
    ...overlaps.map(({ agents: [a, b], score, sharedTerms, record }) => (
      <li key={`${a} ${b}`} class="labelled">
        <Badge tone="warn">{percent(score)} alike</Badge>
        <div>
          A host may pick either {a} or {b}. {record ?? "No record shows which does better."}
          {sharedTerms.length > 0 && <p class="note">Both speak of: {sharedTerms.join(", ")}.</p>}
        </div>
      </li>
    )),
  ];
  if (items.length === 0) return null;
  return (
    <>
      <h3>The definitions{isFiltered && ", judged on all tasks"}</h3>
      <Folded items={items} shown={SHOWN} />
    </>
  );
}
