/** Tasks, filtered, weighed and grouped: what every score, trend and comparison is computed from. */
import { byText, groupBy } from "../base/collections.ts";
import type { TaskSummary } from "../evidence/task.ts";
import { withoutDelegated } from "./delegated.ts";
import { difficultyOf } from "./difficulty.ts";
import { groupNamer } from "./groups.ts";
import { DAY_MS, type Scoring } from "./scoring.ts";
import { type LeftOut, selectTasks, timeOf } from "./select.ts";
import { joinTrials, shareOf } from "./trials.ts";

export interface Observation {
  readonly task: TaskSummary;
  readonly time: number | null;
  /** How much of it passed. Null for an unknown outcome. */
  readonly share: number | null;
  /** 1 when new, and falling towards 0 with age. */
  readonly recency: number;
  /** Its difficulty against the usual one among all the observed tasks, which is 1. From 0.5 to 2. */
  readonly hardness: number;
}

/** An observation whose outcome is known. */
export type Decided = Observation & { readonly share: number };

export interface Observed {
  /** Oldest first, with undated ones before all others. */
  readonly all: readonly Observation[];
  /** The same by the name of their group, in the same order. */
  readonly groups: ReadonlyMap<string, readonly Observation[]>;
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

export function weightOf({ recency, hardness }: Observation): number {
  return recency * hardness;
}

export function observe(tasks: readonly TaskSummary[], scoring: Scoring): Observed {
  const selection = selectTasks(tasks, scoring);
  const evaluated = selection.tasks.filter((task) => !isUnconfirmed(task));
  const counted = joinTrials(withoutDelegated(evaluated, scoring.by), scoring.by);
  const all = weigh(counted, scoring).sort(oldestFirst);
  const nameOf = groupNamer(counted, scoring.by);
  return {
    all,
    groups: groupBy(all, ({ task }) => nameOf(task)),
    leftOut: selection.leftOut,
    unconfirmedClaims: selection.tasks.length - evaluated.length,
  };
}

function oldestFirst(a: Observation, b: Observation): number {
  return (a.time ?? 0) - (b.time ?? 0) || (a.task.line ?? 0) - (b.task.line ?? 0) ||
    byText(a.task.id, b.task.id);
}

function weigh(tasks: readonly TaskSummary[], scoring: Scoring): Observation[] {
  const observations = tasks.map((task) => {
    const time = timeOf(task);
    const ageDays = time === null ? 0 : Math.max(0, scoring.asOf - time) / DAY_MS;
    const recency = Math.max(MIN_RECENCY, Math.exp(-scoring.decayLambda * ageDays));
    return { task, time, share: shareOf(task), recency, hardness: 1 };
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
