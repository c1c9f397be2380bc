/** Tasks, filtered, weighed and grouped: what every score, trend and comparison is computed from. */
import { byText, groupBy, sum, tally } from "../base/collections.ts";
import { DAY_MS } from "../base/time.ts";
import type { Outcome, TaskSummary } from "../evidence/task.ts";
import { costOf, type Prices } from "./cost.ts";
import { difficultyOf } from "./difficulty.ts";
import { groupNamer } from "./groups.ts";
import type { Grouping, Scoring } from "./scoring.ts";
import { type LeftOut, selectTasks, timeOf } from "./select.ts";

export interface Observation {
  readonly task: TaskSummary;
  readonly time: number | null;
  /** How much of it passed. Null for an unknown outcome. */
  readonly share: number | null;
  /** 1 when new, and falling towards 0 with age. */
  readonly recency: number;
  /** Its difficulty against the usual one among all the observed tasks, which is 1. From 0.5 to 2. */
  readonly hardness: number;
  /** In US dollars, with that of the delegated tasks that count as a part of it. */
  readonly cost: number | null;
}

/** An observation whose outcome is known. */
export type Decided = Observation & { readonly share: number };

export interface Observed {
  /** Oldest first, with undated ones before all others. */
  readonly all: readonly Observation[];
  /** The same by the name of their group, in the same order. */
  readonly groups: ReadonlyMap<string, readonly Observation[]>;
  /** Counted as they would be without the filter. */
  readonly leftOut: LeftOut;
  /** What agents reported of themselves and no evidence bears out. It moves nothing, not even coverage. */
  readonly unconfirmedClaims: number;
}

/** Keeps weights above 0 however old a task is, so that a rate can always be computed. */
const MIN_RECENCY = 1e-150;

export function isDecided(observation: Observation): observation is Decided {
  return observation.share !== null;
}

/** Whether a task is only an agent's word for its own work. */
export function isUnconfirmed({ origin, outcome }: TaskSummary): boolean {
  return origin === "self_reported" && outcome === "unknown";
}

/** No test could bear out a change to prose alone, so coverage leaves it out. */
export function isCodeWork({ task }: Observation): boolean {
  return task.changed !== "prose";
}

export function weightOf({ recency, hardness }: Observation): number {
  return recency * hardness;
}

/** Without `prices`, a task's cost is the one that it states. */
export function observe(tasks: readonly TaskSummary[], scoring: Scoring, prices?: Prices): Observed {
  const selection = selectTasks(tasks, scoring);
  const evaluated = selection.tasks.filter((task) => !isUnconfirmed(task));
  const parts = delegatedParts(evaluated, scoring.by);
  const counted = joinTrials(evaluated.filter((task) => !parts.has(task)), scoring.by);
  const partsOf = groupBy(parts, ({ parentTask }) => parentTask);
  const costWithParts = (task: TaskSummary, time: number | null): number | null => {
    const own = prices && task.usage?.length ? costOf(task.usage, time, prices) : task.cost ?? null;
    const delegated = partsOf.get(task.id)?.flatMap((part) => costWithParts(part, timeOf(part)) ?? []);
    return delegated?.length ? sum(delegated, (cost) => cost) + (own ?? 0) : own;
  };
  const all = weigh(counted, scoring, costWithParts).sort(oldestFirst);
  const nameOf = groupNamer(counted, scoring.by);
  return {
    all,
    groups: groupBy(all, ({ task }) => nameOf(task)),
    leftOut: selection.tasks.length === tasks.length
      ? selection.leftOut
      : selectTasks(countedTasks(tasks, scoring.by), scoring).leftOut,
    unconfirmedClaims: selection.tasks.length - evaluated.length,
  };
}

/** The tasks that count under a grouping: without subagents' parts of others, and with repeated trials as one. */
export function countedTasks(tasks: readonly TaskSummary[], by: Grouping): readonly TaskSummary[] {
  const parts = delegatedParts(tasks, by);
  return joinTrials(parts.size === 0 ? tasks : tasks.filter((task) => !parts.has(task)), by);
}

function oldestFirst(a: Observation, b: Observation): number {
  return (a.time ?? 0) - (b.time ?? 0) || (a.task.line ?? 0) - (b.task.line ?? 0) ||
    byText(a.task.id, b.task.id);
}

function weigh(
  tasks: readonly TaskSummary[],
  scoring: Scoring,
  costAt: (task: TaskSummary, time: number | null) => number | null,
): Observation[] {
  const observations = tasks.map((task) => {
    const time = timeOf(task);
    const ageDays = time === null ? 0 : Math.max(0, scoring.asOf - time) / DAY_MS;
    const recency = Math.max(MIN_RECENCY, Math.exp(-scoring.decayLambda * ageDays));
    return { task, time, share: shareOf(task), recency, hardness: 1, cost: costAt(task, time) };
  });
  if (!scoring.useDifficulty) return observations;
  const difficulties = observations.map(({ task, share }) => share === null ? null : difficultyOf(task));
  const usual = usualDifficulty(observations, difficulties);
  difficulties.forEach((difficulty, index) => {
    if (difficulty !== null) observations[index]!.hardness = (1 + difficulty) / (1 + usual);
  });
  return observations;
}

/** The mean difficulty by recency. As a running mean it is exact where all are alike, which leaves weights at 1. */
function usualDifficulty(
  observations: readonly Observation[],
  difficulties: readonly (number | null)[],
): number {
  let mean = 0;
  let total = 0;
  difficulties.forEach((difficulty, index) => {
    if (difficulty === null) return;
    const { recency } = observations[index]!;
    total += recency;
    mean += (difficulty - mean) * (recency / total);
  });
  return mean;
}

/**
 * A subagent's edits and verifications count in its parent's task too. Where both would fall in one domain,
 * project or model, the work counts once: as the parent's task, unless only the subagent's has an outcome.
 * These are the subagents' tasks that do not count.
 */
export function delegatedParts(tasks: readonly TaskSummary[], by: Grouping): Set<TaskSummary> {
  if (by === "agent" || by === "version") return new Set();
  const parentIds = new Set(tasks.map((task) => task.parentTask));
  const parents = new Map(tasks.filter(({ id }) => parentIds.has(id)).map((task) => [task.id, task]));
  return new Set(tasks.filter((task) => {
    const parent = task.parentTask === null ? undefined : parents.get(task.parentTask);
    if (parent === undefined || (parent[by] ?? null) !== (task[by] ?? null)) return false;
    return parent.outcome !== "unknown" || task.outcome === "unknown";
  }));
}

/** How much of a task passed: 1 or 0, between them for trials that disagree, and null for an unknown outcome. */
export function shareOf(task: TaskSummary): number | null {
  if (task.outcome === "unknown") return null;
  return task.passShare ?? (task.outcome === "passed" ? 1 : 0);
}

/**
 * Joins the rows of outcome tables that repeat an agent and a task into one observation, worth their pass share.
 * Rows that the grouping tells apart stay apart.
 */
function joinTrials<T extends TaskSummary>(tasks: readonly T[], by: Grouping): readonly T[] {
  const rows = tasks.filter(({ origin }) => origin === "table");
  if (rows.length === 0) return tasks;
  const repeats = groupBy(rows, (row) => `${row.agent}\n${row.goal}\n${row[by] ?? ""}`);
  return [...tasks.filter(({ origin }) => origin !== "table"), ...[...repeats.values()].map(joined)];
}

function joined<T extends TaskSummary>(trials: readonly T[]): T {
  const decided = trials.filter(({ outcome }) => outcome !== "unknown");
  if (decided.length < 2) return decided[0] ?? trials[0]!;
  const passes = sum(decided, (trial) => shareOf(trial)!);
  const passShare = passes / decided.length;
  const [[commonestFailure] = ["failed"]] = tally(
    decided.map(({ outcome }) => outcome).filter((outcome) => outcome !== "passed"),
  );
  return {
    ...decided.reduce((latest, trial) => (timeOf(trial) ?? 0) > (timeOf(latest) ?? 0) ? trial : latest),
    outcome: passShare > 0.5 ? "passed" : commonestFailure,
    reason: `${Number(passes.toFixed(2))} of ${decided.length} trials passed.`,
    passShare,
  };
}

/** Enough of a task to know it again and to open its log. */
export interface CitedTask {
  readonly id: string;
  readonly agent: string;
  readonly goal: string;
  readonly outcome: Outcome;
  readonly reason: string;
  readonly source: string | null;
  readonly line: number | null;
  readonly endedAt: string | null;
  readonly project: string | null;
  readonly repository: string | null;
  readonly branch: string | null;
}

export function cite(observation: Observation): CitedTask {
  const { id, agent, goal, outcome, reason, source, line, project, repository = null, branch = null } =
    observation.task;
  return {
    id,
    agent,
    goal,
    outcome,
    reason,
    source,
    line,
    endedAt: dateOf(observation),
    project,
    repository,
    branch,
  };
}

export function dateOf(observation: Observation | undefined): string | null {
  return observation?.task.endedAt ?? observation?.task.startedAt ?? null;
}
