import type { ComponentChildren, VNode } from "preact";
import { byText } from "../../../base/collections.ts";
import type { Outcome } from "../../../evidence/task.ts";
import { ATTENTION_KINDS } from "../../../rank/attention.ts";
import { CAUSES } from "../../../rank/causes.ts";
import { secondsOf } from "../../../rank/habits.ts";
import { counted, oneLine, withCommas } from "../../../text/plain.ts";
import { dollars } from "../../layout.ts";
import { duration, minuteOf, whereOf } from "../../rank/phrases.ts";
import { FATE_WORDS } from "../../rank/show.ts";
import type { Figures, TaskObservation } from "../figures.ts";
import { alarmBadges, OpenBadge, OutcomeBadge, requestTitle, Section, ToTask } from "../parts.tsx";
import { addressOf } from "../view.ts";

const [FEW_ROWS, MANY_ROWS] = [10, 100];
const GRAVITY: Readonly<Record<Outcome, number>> = {
  failed: 4,
  partial: 3,
  abandoned: 2,
  unknown: 1,
  passed: 0,
};

/** The key of a task that has no value in a column. A column of these alone is left out. */
const NONE = -1;

interface TaskColumn {
  readonly sort: string;
  readonly title: string;
  /** Numbers come largest first, and words from A. */
  keyOf(each: TaskObservation, figures: Figures): number | string;
}

/** The list is in this order until another is asked for. */
const ENDED: TaskColumn = { sort: "ended", title: "ended", keyOf: ({ time }) => time ?? NONE };

const COLUMNS: readonly TaskColumn[] = [
  { sort: "gravity", title: "outcome", keyOf: gravityOf },
  { sort: "request", title: "request", keyOf: ({ task }) => task.goal.toLowerCase() },
  { sort: "agent", title: "agent", keyOf: ({ task }) => task.agent.toLowerCase() },
  ENDED,
  { sort: "took", title: "took", keyOf: (each) => secondsOf(each) ?? NONE },
  { sort: "cost", title: "cost", keyOf: ({ cost }) => cost ?? NONE },
];

/** What is still open, by its kind, then the outcome, then the gravest alarm. */
function gravityOf({ task }: TaskObservation, { explorer }: Figures): number {
  const open = task.attention ? ATTENTION_KINDS.length - ATTENTION_KINDS.indexOf(task.attention.kind) : 0;
  return 100 * open + 10 * GRAVITY[task.outcome] + (explorer.alarmsOf(task)[0]?.severity ?? 0);
}

export function TaskList(
  { figures, children }: { figures: Figures; children: ComponentChildren },
): VNode | null {
  const { view, observations, explorer } = figures;
  if (explorer.data.tasks.length === 0) return null;
  const isReversed = view.sort?.startsWith("-") ?? false;
  const column = COLUMNS.find(({ sort }) => sort === view.sort?.replace("-", "")) ?? ENDED;
  const keyed = observations.map((each) => ({ each, key: column.keyOf(each, figures) })).reverse()
    .sort((a, b) => typeof a.key === "string" ? byText(a.key, String(b.key)) : Number(b.key) - a.key);
  // A task without a value is not the cheapest, and stays last.
  if (isReversed) keyed.reverse().sort((a, b) => Number(a.key === NONE) - Number(b.key === NONE));
  const rows = view.rows === String(MANY_ROWS) ? MANY_ROWS : FEW_ROWS;
  const otherRows = rows === MANY_ROWS ? FEW_ROWS : MANY_ROWS;
  const pages = Math.max(1, Math.ceil(observations.length / rows));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(view.page)) || 1));
  const start = (page - 1) * rows;
  const shown = keyed.slice(start, start + rows);
  const order = (typeof keyed[0]?.key === "string") === isReversed ? "descending" : "ascending";
  const columns = COLUMNS.filter(({ keyOf }) => observations.some((each) => keyOf(each, figures) !== NONE));
  const turnTo = (to: number): string => addressOf(view, { page: String(to), at: "tasks" });
  return (
    <Section id="tasks" title="Tasks">
      {children}
      <p class="choices">
        <span role="status">
          {pages > 1 && `${withCommas(start + 1)} to ${withCommas(start + shown.length)} of `}
          {counted(observations.length, "task")}
        </span>
      </p>
      {shown.length > 0 && (
        <table class="tasks stacks">
          <thead>
            <tr>
              {columns.map((each) => (
                <th
                  key={each.sort}
                  scope="col"
                  class={each.sort}
                  aria-sort={each === column ? order : undefined}
                >
                  <a
                    href={addressOf(view, {
                      sort: each === column && !isReversed ? `-${each.sort}` : each.sort,
                    })}
                  >
                    {each.title}
                  </a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ each }) => (
              <Row key={each.task.id} each={each} figures={figures} columns={columns} />
            ))}
          </tbody>
        </table>
      )}
      {observations.length > FEW_ROWS && (
        <p class="choices">
          {page > 1 && <a href={turnTo(page - 1)}>Previous</a>}
          <span>Page {page} of {withCommas(pages)}</span>
          {page < pages && <a href={turnTo(page + 1)}>Next</a>}
          <a href={addressOf(view, { rows: String(otherRows), at: "tasks" })}>Show {otherRows} at a time</a>
        </p>
      )}
    </Section>
  );
}

function Row(
  { each, figures: { view, explorer }, columns }: {
    each: TaskObservation;
    figures: Figures;
    columns: readonly TaskColumn[];
  },
): VNode {
  const { task } = each;
  const { attention, failing = [] } = task;
  const [seconds, subagents] = [secondsOf(each), explorer.delegatedBy(task).length];
  const failed = failing.length > 0 &&
    `: ${oneLine(failing[0]!, 80)}${failing.length > 1 ? ` and ${failing.length - 1} more` : ""}`;
  const numbers: Readonly<Record<string, string | false>> = {
    ended: minuteOf(task.endedAt ?? task.startedAt),
    took: seconds !== null && duration(seconds),
    cost: each.cost !== null && dollars(each.cost),
  };
  const about = [
    task.passShare !== undefined
      ? task.reason
      : task.cause !== "recorded" && CAUSES[task.cause].label + (failed || ""),
    task.fate && FATE_WORDS[task.fate.state],
    explorer.hasManyRepositories ? whereOf(task) : task.branch,
    subagents > 0 && counted(subagents, "subagent"),
  ];
  return (
    <tr>
      <td class="gravity">
        <OutcomeBadge outcome={task.outcome} />
      </td>
      <th scope="row" class="request">
        <ToTask view={view} id={task.id}>{requestTitle(task.goal, 130)}</ToTask>
        <p class="note">
          {attention && <OpenBadge kind={attention.kind} />}
          {alarmBadges(explorer.alarmsOf(task))}
          {about.filter(Boolean).join(" · ")}
        </p>
      </th>
      <td class="agent">
        {task.agent} <span class="note">{task.model?.replace(/-\d{8}$/, "")}</span>
      </td>
      {columns.filter(({ sort }) => sort in numbers).map(({ sort }) => (
        <td key={sort} class={sort}>{numbers[sort]}</td>
      ))}
    </tr>
  );
}
