import { groupBy, sum, tally } from "../base/collections.ts";
import type { TaskSummary } from "../evidence/task.ts";
import type { Grouping } from "./scoring.ts";
import { timeOf } from "./select.ts";

/** How much of a task passed: 1 or 0, between them for trials that disagree, and null for an unknown outcome. */
export function shareOf(task: TaskSummary): number | null {
  if (task.outcome === "unknown") return null;
  return task.passShare ?? (task.outcome === "passed" ? 1 : 0);
}

/**
 * Joins the rows of outcome tables that repeat an agent and a task into one observation, worth their pass share.
 * Rows that the grouping tells apart stay apart.
 */
export function joinTrials<T extends TaskSummary>(tasks: readonly T[], by: Grouping): readonly T[] {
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
