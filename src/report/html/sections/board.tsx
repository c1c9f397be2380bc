/** The leaderboard, and its rows' pass rates against their cost. */
import type { VNode } from "preact";
import { count } from "../../../base/collections.ts";
import type { NamedScore } from "../../../rank/leaderboard.ts";
import { type Grouping, GROUPINGS } from "../../../rank/scoring.ts";
import { verdictOf } from "../../../rank/team/records.ts";
import { counted } from "../../../text/plain.ts";
import { dollars, percent } from "../../layout.ts";
import { basisPhrase, passedOf } from "../../rank/phrases.ts";
import { VERDICT_WORDS } from "../../rank/team.ts";
import { type BoardRow, boardRow, type Figures } from "../figures.ts";
import { Badge, extent, GridLine, IntervalBar, Section, type SectionProps, ToTasks } from "../parts.tsx";
import { addressOf } from "../view.ts";

export const VERDICT_MEANING =
  "Proven: it holds up more often than not, beyond chance. Poor: it fails more often than not, and a good record is ruled out.";

/** Fewer outcomes give an interval that spans most of the scale, and a place on the board would mislead. */
const FEWEST_OUTCOMES = 4;
const PLOT = { height: 220, top: 12, bottom: 184 } as const;

export function hasEnoughOutcomes({ n }: NamedScore): boolean {
  return n >= FEWEST_OUTCOMES;
}

export function RowName({ figures, by, name }: { figures: Figures; by: Grouping; name: string }): VNode {
  const { task } = figures.ranking(by).groups.get(name)![0]!;
  return <ToTasks view={figures.view} where={{ [by]: figures.explorer.nameOf(task, by) }}>{name}</ToTasks>;
}

export function Board({ figures }: SectionProps): VNode | null {
  const { by, view, explorer: { data }, picksByResult } = figures;
  const ranking = figures.ranking(by);
  const { rows } = ranking;
  if (rows.length === 0) return null;
  const isPlaced = rows.some(hasEnoughOutcomes) ? hasEnoughOutcomes : ({ n }: NamedScore): boolean => n > 0;
  const shown = rows.filter(isPlaced).map((row) => boardRow(row, ranking));
  const thin = rows.filter((row) => !isPlaced(row)).sort((a, b) => b.n - a.n || b.unknown - a.unknown);
  const varies = (each: Grouping): boolean =>
    data.tasks.some((task) => (task[each] ?? null) !== (data.tasks[0]![each] ?? null));
  const groupings = GROUPINGS.filter((each) => each === by || each === data.scoring.by || varies(each));
  return (
    <Section
      id="board"
      title="Leaderboard"
      lead={picksByResult
        ? "The filters pick tasks by how they went, so these rates only describe the choice."
        : `The dot is the pass rate, and the bar its 95% interval. Rows are in order of the bar's lower end. ${VERDICT_MEANING}`}
    >
      {groupings.length > 1 && (
        <p class="choices">
          By{" "}
          {groupings.map((each) => (
            <a key={each} href={addressOf(view, { by: each })} aria-current={each === by}>{each}</a>
          ))}
        </p>
      )}
      {shown.length > 0 && <Rows figures={figures} rows={shown} />}
      {thin.length > 0 && (
        <details>
          <summary>{thin.length} with too few known outcomes to place</summary>
          <ul class="chips">
            {thin.map((row) => (
              <li key={row.agent}>
                <RowName figures={figures} by={by} name={row.agent} />{" "}
                <span class="note">
                  {[row.n > 0 && `${passedOf(row)} held up`, row.unknown > 0 && `${row.unknown} unknown`]
                    .filter(Boolean).join(", ")}
                </span>
              </li>
            ))}
          </ul>
        </details>
      )}
      <p class="note">
        {basisPhrase({
          ...data.basis,
          repositories: 0,
          subagentTasks: 0,
          olderTasks: 0,
          undatedTasks: 0,
          olderRulesTasks: 0,
        })}
        {(by === "agent" || by === "version") && data.tasks.some(({ parentTask }) => parentTask !== null) &&
          " A subagent's task counts here for it and for the agent that handed it on, and once in all other figures."}
      </p>
      <RateAgainstCost figures={figures} rows={shown} />
    </Section>
  );
}

function Rows({ figures, rows }: { figures: Figures; rows: readonly BoardRow[] }): VNode {
  const hasCost = rows.some(({ cost }) => typeof cost.perPassedTask === "number");
  const hasKept = rows.some(({ kept }) => kept.n);
  return (
    <table class="board stacks">
      <thead>
        <tr>
          <th scope="col">{figures.by}</th>
          <th scope="col" colspan={2}>pass rate</th>
          <th scope="col">record</th>
          <th scope="col" class="number">held up</th>
          <th scope="col" class="number">with evidence</th>
          {hasKept && <th scope="col" class="number">kept</th>}
          {hasCost && <th scope="col" class="number">per pass</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const [verdict, { direction }] = [verdictOf(row), row.trend];
          return (
            <tr key={row.agent}>
              <th scope="row">
                <RowName figures={figures} by={figures.by} name={row.agent} />
              </th>
              <td class="picture">
                <IntervalBar low={row.score!} high={row.upper!} rate={row.rate!} tone={verdict} />
              </td>
              <td class="number">
                <strong>{percent(row.rate)}</strong>{" "}
                <span class="note">{percent(row.score).slice(0, -1)}–{percent(row.upper)}</span>
              </td>
              <td>
                <Badge tone={verdict}>{VERDICT_WORDS[verdict]}</Badge>{" "}
                {direction === "improving" && <Badge tone="good">rising</Badge>}
                {direction === "degrading" && <Badge tone="bad">falling</Badge>}
              </td>
              <td class="number" data-label="held up">{passedOf(row)}</td>
              <td class="number" data-label="with evidence">{percent(row.coverage)}</td>
              {hasKept && (
                <td class="number" data-label="kept">
                  {row.kept.n ? `${percent(row.kept.rate)} of ${row.kept.n}` : "-"}
                </td>
              )}
              {hasCost && <td class="number" data-label="per pass">{dollars(row.cost.perPassedTask)}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function RateAgainstCost({ figures, rows }: { figures: Figures; rows: readonly BoardRow[] }): VNode | null {
  const { groups } = figures.ranking(figures.by);
  const points = rows.filter(({ cost }) => cost.total)
    .map((row) => ({
      row,
      perTask: row.cost.total! / count(groups.get(row.agent)!, ({ cost }) => cost !== null),
    }))
    .sort((a, b) => a.perTask - b.perTask);
  if (points.length < 2) return null;
  const most = 1.1 * points.at(-1)!.perTask;
  const y = (rate: number): number => PLOT.bottom - rate * (PLOT.bottom - PLOT.top);
  return (
    <figure class="against">
      <figcaption>
        <h3>Pass rate against the cost of a task</h3>
      </figcaption>
      <svg class="plot" height={PLOT.height} aria-hidden="true">
        {[0, 0.5, 1].map((rate) => (
          <g key={rate}>
            <GridLine y={y(rate)} label={percent(rate)} />
            <text x={extent(rate)} y={PLOT.bottom + 24} text-anchor={["start", "middle", "end"][2 * rate]}>
              {dollars(rate * most)}
            </text>
          </g>
        ))}
        {points.map(({ row, perTask }, index) => (
          <g key={row.agent} class={`point ${verdictOf(row)}`}>
            <title>{row.agent}</title>
            <line
              x1={extent(perTask / most)}
              x2={extent(perTask / most)}
              y1={y(row.score!)}
              y2={y(row.upper!)}
            />
            <circle cx={extent(perTask / most)} cy={y(row.rate!)} r="9" />
            <text x={extent(perTask / most)} y={y(row.rate!) + 4} text-anchor="middle">{index + 1}</text>
          </g>
        ))}
      </svg>
      <ol>
        {points.map(({ row, perTask }) => (
          <li key={row.agent}>
            <RowName figures={figures} by={figures.by} name={row.agent} />{" "}
            <span class="note">
              {dollars(perTask)} a task, {percent(row.rate)} of {counted(row.n, "outcome")}
            </span>
          </li>
        ))}
      </ol>
    </figure>
  );
}
