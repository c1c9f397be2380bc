import type { TaskSummary } from "../evidence/task.ts";
import type { Grouping } from "./scoring.ts";

/**
 * A subagent's edits and verifications count in its parent's task too. Where both would fall in one domain,
 * project or model, the work counts once: as the parent's task, unless only the subagent's has an outcome.
 */
export function withoutDelegated(tasks: readonly TaskSummary[], by: Grouping): readonly TaskSummary[] {
  if (by === "agent" || by === "version") return tasks;
  const parentIds = new Set(tasks.map((task) => task.parentTask));
  const parents = new Map(tasks.filter(({ id }) => parentIds.has(id)).map((task) => [task.id, task]));
  return tasks.filter((task) => {
    const parent = task.parentTask === null ? undefined : parents.get(task.parentTask);
    if (parent === undefined || parent[by] !== task[by]) return true;
    return parent.outcome === "unknown" && task.outcome !== "unknown";
  });
}
