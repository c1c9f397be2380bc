import type { TaskSummary } from "./task.ts";

/** Resumed and forked logs repeat a task under one id. The copy that saw more of it is the one to keep. */
export function isFullerCopy(candidate: TaskSummary, held: TaskSummary): boolean {
  const sawEnd = ({ cause }: TaskSummary): number =>
    Number(cause !== "in_progress" && cause !== "stopped_mid_work");
  const wasJudged = ({ cause }: TaskSummary): number => Number(cause === "approved" || cause === "rejected");
  const lead = (candidate.work?.calls ?? 0) - (held.work?.calls ?? 0) || sawEnd(candidate) - sawEnd(held) ||
    wasJudged(candidate) - wasJudged(held);
  return lead > 0;
}

/** Each task once, as its fullest copy, in order of first sight. */
export function withoutCopies<T extends TaskSummary>(tasks: Iterable<T>): T[] {
  const byId = new Map<string, T>();
  for (const task of tasks) {
    const held = byId.get(task.id);
    if (held === undefined || isFullerCopy(task, held)) byId.set(task.id, task);
  }
  return [...byId.values()];
}
