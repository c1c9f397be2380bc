import type { StatusResult } from "../../app/rank/status.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { pastedWord } from "../../base/pasted_word.ts";
import type { Attention, AttentionKind } from "../../rank/attention.ts";
import type { Totals } from "../../rank/totals.ts";
import { counted, withCommas } from "../../text/plain.ts";
import { withoutTokens } from "../../text/secrets.ts";
import {
  type Block,
  type Cell,
  code,
  grid,
  heading,
  type Item,
  list,
  numeric,
  type Span,
  text,
  textual,
  title,
  toned,
} from "../document.ts";
import { dollars, percent } from "../layout.ts";
import { amount, goalOf, repositoryOf, unpricedPhrase, whereOf } from "./phrases.ts";

export const ATTENTION_MARKS: Readonly<Record<AttentionKind, Span>> = {
  false_claim: toned("false claim", "bad"),
  tampered_tests: toned("tampered", "bad"),
  left_red: toned("left red", "bad"),
  reverted: toned("reverted", "warn"),
  shipped_unverified: toned("untested", "warn"),
  unverified: toned("unverified", "warn"),
};

/** The lines of a screen that the headline, the period's figures and the lesson take. */
const OTHER_LINES = 14;
const FEWEST_SHOWN = 3;

/**
 * `rows` is the height of the screen to fit. Without it, the report has everything. `sourceFlags` are those that
 * another command needs to read what this one did.
 */
export function statusReport(
  result: StatusResult,
  rows: number | null,
  sourceFlags: readonly string[],
): Block[] {
  const { attention, totals, previous, period } = result;
  const place = placePhrase(result);
  const during = period.days === null
    ? "all time"
    : `the ${counted(period.days, "day")} to ${period.to!.slice(0, 10)}`;
  const name = title(`Coding agents${place}: ${during}`);
  if (attention.length === 0 && totals.tasks === 0 && totals.models.length === 0) {
    return [name, text(...emptyPhrases(result, `${place} in ${during}`))];
  }
  const shown = rows === null ? attention : fitting(attention, rows - OTHER_LINES);
  const isTeam = unique(attention.map(({ person }) => person)).length > 1;
  const hidden = attention.length - shown.length;
  const needs = attention.length === 0
    ? "Nothing needs attention"
    : `${counted(attention.length, "task needs", "tasks need")} attention`;
  return [
    name,
    heading(`${needs}${place}`),
    ...[...groupBy(shown, whereOf)].map(([where, own]) =>
      list(where || null, own.map((item) => itemOf(item, isTeam)))
    ),
    text(
      attention.length === 0 ? null : [
        toned(hidden > 0 ? `${hidden} more with --full. ` : "", "dim"),
        code("muster show ID", "dim"),
        toned(" opens one; ", "dim"),
        code("task review ID", "dim"),
        toned(" settles it.", "dim"),
      ],
    ),
    totalsTable(result),
    text(
      failuresHint(totals, [...sourceFlags, ...result.sameTasksFlags]),
      result.tasksElsewhere === 0
        ? null
        : toned("Other repositories are left out: --all takes them in.", "dim"),
      unpricedPhrase([...new Set([...totals.unpricedModels, ...previous?.unpricedModels ?? []])]),
    ),
    ...result.lesson === null ? [] : [lessonBlock(result.lesson)],
    ...rows === null ? dollarTables(totals) : [],
  ];
}

/** Most work that did not hold up needs nobody now: it was rejected, or has been put right. */
function failuresHint({ n, passed }: Totals, flags: readonly string[]): Cell | null {
  const command = ["muster", "failures", ...flags].map((word) => pastedWord(withoutTokens(word))).join(" ");
  return passed < n ? [`${amount(n - passed)} did not hold up: `, code(command, "accent")] : null;
}

function lessonBlock({ summary, count, sessions }: NonNullable<StatusResult["lesson"]>): Block {
  const times = `${counted(count, "time")} in ${counted(sessions, "session")}`;
  return text([
    toned("Top lesson: ", "bold"),
    `${summary} (${times}). `,
    code("muster lessons", "dim"),
    toned(" has the fix.", "dim"),
  ]);
}

/** A task takes two lines, and so does a branch's name. */
function fitting(attention: readonly Attention[], lines: number): readonly Attention[] {
  const branches = new Set<string>();
  const end = attention.findIndex((item, index) =>
    2 * (index + 1 + branches.add(whereOf(item)).size) > lines && index >= FEWEST_SHOWN
  );
  return end === -1 ? attention : attention.slice(0, end);
}

function placePhrase({ repository, project, domain }: StatusResult): string {
  const places = [repositoryOf({ repository, project }), domain].filter((each) => each !== null);
  return places.length === 0 ? "" : ` in ${places.join(", ")}`;
}

function emptyPhrases(
  { lastTaskAt, sessions, tasksElsewhere, project }: StatusResult,
  where: string,
): (string | null)[] {
  const day = lastTaskAt?.slice(0, 10);
  return [
    `No tasks${where.replace(" in all time", "")}.`,
    sessions + tasksElsewhere > 0 || day !== undefined || project !== null
      ? null
      : "There are no agent logs in the hosts' usual folders. --from PATH reads them from elsewhere.",
    day === undefined ? null : `The last one ended on ${day}: see --as-of ${day}, or --period all.`,
    tasksElsewhere === 0
      ? null
      : `Other repositories have ${counted(tasksElsewhere, "task")}: --all takes them in.`,
  ];
}

function itemOf({ task, kind, summary, goal, person, endedAt }: Attention, namesPerson: boolean): Item {
  return {
    mark: ATTENTION_MARKS[kind],
    text: [code(task, "accent"), " ", summary],
    remark: [endedAt?.slice(5, 10), namesPerson && person, goalOf({ goal }, 100)].filter(Boolean).join(" · "),
    isClipped: true,
  };
}

function totalsTable({ totals, previous, period: { days, to } }: StatusResult): Block {
  const periods = previous === null ? [totals] : [totals, previous];
  const columns = [
    ...textual("period"),
    ...numeric("tasks", "decided", "held up", "interval", "list price", "on failures"),
  ];
  return grid(
    columns,
    periods.map((each) => [
      days === null
        ? "all time"
        : each === totals
        ? `${counted(days, "day")} to ${to!.slice(5, 10)}`
        : `the ${days} before`,
      withCommas(each.tasks),
      withCommas(each.n),
      each.n === 0 ? "-" : `${amount(each.passed)} (${percent(each.rate)})`,
      each.n === 0 ? "-" : `${percent(each.score).slice(0, -1)}-${percent(each.upper)}`,
      dollars(each.cost),
      dollars(each.costOnFailedTasks),
    ]),
  );
}

function dollarTables({ models, agents }: Totals): Block[] {
  return [
    usageTable(models),
    grid(
      [{ title: "agent", shrinks: true }, ...numeric("list price")],
      agents.map(({ agent, cost }) => [agent, dollars(cost)]),
    ),
  ];
}

function usageTable(models: Totals["models"]): Block {
  return grid(
    [
      { title: "model", shrinks: true },
      ...numeric("input", "cache read", "cache write", "output", "list price"),
    ],
    models.map(({ model, input, cacheRead, cacheWrite, output, cost }) => [
      model ?? "unknown",
      ...[input, cacheRead, cacheWrite, output].map(withCommas),
      dollars(cost),
    ]),
  );
}
