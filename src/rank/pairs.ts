import { groupBy } from "../base/collections.ts";
import type { Decided } from "./observations.ts";

/** Shorter requests ("fix it", "run the tests") recur without being the same work. */
const MIN_GOAL_LENGTH = 24;

/**
 * Each task that both sides did, as the first side's share less the second's. Null unless that is most of the
 * smaller side's work: a few chance repeats must not stand in for the whole record.
 */
export function pairedShares(a: readonly Decided[], b: readonly Decided[]): number[] | null {
  const others = sharesByTask(b);
  const differences: number[] = [];
  for (const [name, share] of sharesByTask(a)) {
    const other = others.get(name);
    if (other !== undefined) differences.push(share - other);
  }
  return differences.length * 2 > Math.min(a.length, b.length) ? differences : null;
}

function sharesByTask(side: readonly Decided[]): Map<string, number> {
  const named = side.filter(({ task }) => task.origin === "table" || task.goal.length >= MIN_GOAL_LENGTH);
  const shares = new Map<string, number>();
  for (const [goal, same] of groupBy(named, ({ task }) => task.goal)) {
    // In logs, one side's repeats are a template or a habit, and name no single task.
    if (same.length > 1 && same[0]!.task.origin !== "table") continue;
    shares.set(goal, same.reduce((total, { share }) => total + share, 0) / same.length);
  }
  return shares;
}
