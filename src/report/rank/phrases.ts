/** How scores, tasks and their basis are put into words, the same in every report. */
import type { Basis } from "../../app/rank/weighed_record.ts";
import { shortName } from "../../evidence/across/repository.ts";
import type { Outcome, TaskSummary, Usage } from "../../evidence/task.ts";
import { tokensIn } from "../../evidence/work/spending.ts";
import type { UnevenCoverage } from "../../rank/coverage.ts";
import type { KeptRate } from "../../rank/kept.ts";
import type { CitedTask } from "../../rank/observations.ts";
import type { Score } from "../../rank/score.ts";
import type { Trend } from "../../rank/trend.ts";
import { MIN_TREND_POINTS } from "../../stats/trend.ts";
import { counted, oneLine } from "../../text/plain.ts";
import { type Cell, code, type Span, type Tone, toned } from "../document.ts";
import { dollars, OUTCOME_MARKS, percent } from "../layout.ts";

export const OUTCOME_TONES: Readonly<Record<Outcome, Tone>> = {
  passed: "good",
  failed: "bad",
  partial: "warn",
  abandoned: "warn",
  unknown: "dim",
};

const BAR_CELLS = 16;
const MOST_NAMED = 12;
const FEWEST_FOR_A_ROW = 3;
/** Under this, scores say more about the age of the work than about its quality. */
const WORN_RECENCY = 0.15;

/** A count, which is fractional where trials disagree. */
export function amount(value: number): string {
  return String(Number(value.toFixed(2)));
}

export function passedOf({ passed, n }: Pick<Score, "passed" | "n">): string {
  return `${amount(passed)}/${n}`;
}

export function intervalOf({ score, upper }: Pick<Score, "score" | "upper">): string {
  return score === null || upper === null ? "-" : `${score.toFixed(2)}-${upper.toFixed(2)}`;
}

/** The interval on a line from 0 to 1, with a dot at the rate. */
export const KEPT_MEANING =
  "Kept: of the tasks whose fate git has decided, the share whose code shipped and stayed.";

/** Such as "80% of 45 (66% to 89%)". */
export function keptPhrase(kept: KeptRate | undefined): string {
  return kept?.n ? `${percent(kept.rate)} of ${kept.n} (${intervalOf(kept)})` : percent(null);
}

export function intervalBar({ score, upper, rate }: Score): string {
  if (score === null || upper === null || rate === null) return "";
  const cellOf = (value: number): number => Math.min(BAR_CELLS - 1, Math.floor(value * BAR_CELLS));
  return Array.from({ length: BAR_CELLS }, (_, cell) => {
    if (cell === cellOf(rate)) return "●";
    return cell >= cellOf(score) && cell <= cellOf(upper) ? "━" : "·";
  }).join("");
}

/** Names those that have tasks but no known outcome, with how many tasks each. Null where there are none. */
export function unscoredPhrase(agents: readonly (Score & { readonly agent: string })[]): string | null {
  const unscored = agents.filter(({ score }) => score === null);
  return namesPhrase(
    "No score, as no evidence decides their tasks",
    unscored.map(({ agent, unknown }) => `${agent} (${unknown})`),
  );
}

/** A sentence that names the first few. Null where there are none. */
export function namesPhrase(opening: string, names: readonly string[]): string | null {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.length === 0 ? null : `${opening}: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
}

/** The rows with enough tasks behind them, and the rest. Where none has enough, all keep their row. */
export function splitThin<Row>(rows: readonly Row[], tasksOf: (row: Row) => number): [Row[], Row[]] {
  const isEnough = (row: Row): boolean => tasksOf(row) >= FEWEST_FOR_A_ROW;
  const shown = rows.filter(isEnough);
  return shown.length === 0 ? [[...rows], []] : [shown, rows.filter((row) => !isEnough(row))];
}

/** Such as "$1.20 at list prices". */
export function costPhrase(cost: number | null, usage: readonly Usage[]): string {
  if (cost !== null) return `${dollars(cost)} at list prices`;
  const models = usage.map(({ model }) => model ?? "an unnamed model").join(" or ");
  return `${counted(tokensIn(usage), "token")}, with no price for ${models}`;
}

export function unpricedPhrase(models: readonly string[]): string | null {
  return namesPhrase(
    "Dollars leave out models with no known price (`prices` in muster.yaml sets one)",
    models,
  );
}

type Whereabouts = Pick<TaskSummary, "repository" | "branch"> & { readonly project?: string | null };

/** The last name of a task's repository, or else of its folder. */
export function repositoryOf({ repository, project }: Whereabouts): string | null {
  const name = repository ?? project;
  return name ? shortName(name) : null;
}

/** Such as "shop, on fix-totals". */
export function whereOf(task: Whereabouts): string {
  return [repositoryOf(task), task.branch && `on ${task.branch}`].filter(Boolean).join(", ");
}

/** The command that opens a task, and where it was done. */
export function showHint(task: Whereabouts & { readonly id: string }): Cell {
  const where = whereOf(task);
  return [code(`muster show ${task.id}`, "dim"), toned(where && ` (${where})`, "dim")];
}

/** What a list says of a task so that it can be found again. */
export function citationOf(task: CitedTask): Cell[] {
  return [showHint(task), ...placeOf(task)];
}

export function scoreTone({ score, upper }: Pick<Score, "score" | "upper">): Tone | null {
  if (score === null || upper === null) return "dim";
  return score >= 0.7 ? "good" : upper < 0.5 ? "bad" : null;
}

/** A difference between two rates, in percentage points. */
export function points(difference: number): string {
  const size = Math.abs(difference * 100).toFixed(1);
  return size === "0.0" ? size : `${difference < 0 ? "-" : "+"}${size}`;
}

export function trendPhrase({ direction, earlier, later, n }: Trend): string {
  if (direction === "unknown") {
    return n < MIN_TREND_POINTS
      ? `unknown (it takes ${MIN_TREND_POINTS} dated outcomes)`
      : "unknown (one date)";
  }
  const halves = `${percent(earlier)} in the earlier half, ${percent(later)} in the later`;
  return direction === "stable" ? `no change beyond chance (${halves})` : `${direction} (${halves})`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function placeOf({ source, line }: Pick<CitedTask, "source" | "line">): string[] {
  return source === null ? [] : [line === null ? source : `${source}:${line}`];
}

export function goalOf({ goal }: Pick<CitedTask, "goal">, maxLength: number = 70): string {
  return goal === "" ? "(no request recorded)" : `"${oneLine(goal, maxLength)}"`;
}

/** Such as "Last 30 days to 2026-03-31, in backend; weighted by recency and difficulty." */
export function basisPhrase(basis: Basis, isScored: boolean = true): string {
  const day = basis.asOf?.slice(0, 10);
  const period = basis.periodDays === null
    ? (basis.newerTasks > 0 ? `All time to ${day}` : "All time")
    : basis.isWholeDay
    ? `${day} and the ${counted(basis.periodDays, "day")} before`
    : `Last ${counted(basis.periodDays, "day")} to ${day}`;
  const place = basis.project ?? (basis.repositories > 1 ? `${basis.repositories} repositories` : null);
  const filters = [place, basis.domain].filter((each) => each !== null).map((each) => `, in ${each}`);
  const weights = [basis.decayLambda > 0 ? "recency" : [], basis.useDifficulty ? "difficulty" : []].flat();
  const weighting = isScored && weights.length > 0 ? `, weighted by ${weights.join(" and ")}` : "";
  const older = basis.olderTasks > 0 ? ` ${counted(basis.olderTasks, "older task")} left out.` : "";
  const delegated = basis.subagentTasks > 0
    ? ` Includes ${
      counted(basis.subagentTasks, "subagent's task", "subagents' tasks")
    } that \`muster status\` counts as part of another.`
    : "";
  const undated = basis.periodDays !== null && basis.undatedTasks > 0
    ? ` ${counted(basis.undatedTasks, "task")} without a date included.`
    : "";
  const worn = isScored && (basis.meanRecency ?? 1) < WORN_RECENCY
    ? " Age has taken nearly all of these tasks' weight: --unweighted counts them in full."
    : "";
  const olderRules = basis.olderRulesTasks > 0
    ? ` ${
      counted(basis.olderRulesTasks, "task")
    } judged under older rules, from logs that are gone or not synced since.`
    : "";
  return `${period}${filters.join("")}${weighting}.${delegated}${older}${undated}${olderRules}${worn}`;
}

/** Why there are no tasks to show, and what would show some. */
export function emptyPhrase(basis: Basis): string {
  if (basis.olderTasks > 0) {
    const older = counted(basis.olderTasks, "older task");
    return `No tasks in the last ${counted(basis.periodDays!, "day")}. See the ${older} with --period all.`;
  }
  if (basis.newerTasks > 0) {
    return `No tasks up to ${basis.asOf!.slice(0, 10)}; ${counted(basis.newerTasks, "task")} came later.`;
  }
  if (basis.otherTasks > 0) {
    const wanted = [basis.project, basis.domain].filter((each) => each !== null).join(" and ");
    return `No tasks in ${wanted}; ${counted(basis.otherTasks, "task")} elsewhere.`;
  }
  return basis.source === "ledger"
    ? "No evaluated tasks in the ledger. Run `muster sync`, or read files with --from PATH."
    : "No tasks: these files show no work that was asked for and done.";
}

/** Such as "2026-03-31 14:05", in UTC. */
export function minuteOf(time: string | null): string {
  return time?.slice(0, 16).replace("T", " ") ?? "";
}

export function outcomeMark(outcome: Outcome): Span {
  return { ...OUTCOME_MARKS[outcome], text: `${OUTCOME_MARKS[outcome].text} ${outcome}` };
}

export function unevenCoveragePhrase(uneven: UnevenCoverage | null): string | null {
  if (uneven === null) return null;
  const { most, least } = uneven;
  return `Take care: the outcome is known for ${
    percent(most.coverage)
  } of the tasks of ${most.name}, but only ${percent(least.coverage)} ` +
    `of ${least.name}. The rest may have gone differently. \`muster coverage\` says what was missing.`;
}
