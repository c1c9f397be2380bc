import { getOrAdd } from "../../base/collections.ts";
import type { Task, TaskDetail } from "../../evidence/task.ts";
import { isOfProject } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import { repositoryRootedAt } from "../../sources/git/clone.ts";
import { privacyOf } from "../../sources/ledger/open.ts";

interface Concealed {
  readonly tasks: Task[];
  /** For a detail that is fetched later. Its hashes match the tasks'. */
  detail(detail: TaskDetail): TaskDetail;
}

/**
 * Tasks from files as the ledger would show them, with the same scores: under the privacy mode, and without
 * key-shaped strings. Tasks of `project`, which the user named or stands in, stay recognisable as its own.
 */
export function conceal(tasks: readonly Task[], project: string, context: Context): Concealed {
  const privacy = privacyOf(context);
  const wanted = { project, repository: repositoryRootedAt(project) ?? undefined };
  const numbers = new Map<string, number>();
  return {
    tasks: tasks.map((task) => {
      const concealed = privacy.task(task);
      // Trials and pairs are found by their task's name, so each name needs a stand-in of its own.
      const isNamed = privacy.mode !== "full" && task.origin === "table";
      return {
        ...concealed,
        evidence: task.evidence.map((item) => privacy.evidence(item)),
        ...task.detail && { detail: privacy.detail(task.detail) },
        goal: isNamed ? `task ${getOrAdd(numbers, task.goal, () => numbers.size + 1)}` : concealed.goal,
        project: concealed.project !== task.project && isOfProject(task, wanted)
          ? project
          : concealed.project,
      };
    }),
    detail: (detail) => privacy.detail(detail),
  };
}
