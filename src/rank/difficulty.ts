import type { TaskSummary } from "../evidence/task.ts";

/** Each measure's share of the difficulty, and the size at which it is at its most. */
const MEASURES = [
  { key: "files", share: 0.4, full: 20 },
  { key: "lines", share: 0.4, full: 500 },
  { key: "folders", share: 0.2, full: 8 },
] as const;

/**
 * From 0 to 1, or null where nothing shows it. It rests on the size of the change alone: calls, failures, time and
 * tokens are left out, so that an agent cannot make a task harder by struggling with it.
 */
export function difficultyOf({ difficulty, work }: TaskSummary): number | null {
  if (difficulty !== null) return Math.min(1, Math.max(0, difficulty));
  if (work === null) return null;
  let total = 0;
  for (const { key, share, full } of MEASURES) {
    total += share * Math.min(1, Math.log1p(work[key]) / Math.log1p(full));
  }
  return total;
}
