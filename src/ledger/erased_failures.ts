import { type Evidence, RULES_VERSION, type Task } from "../evidence/task.ts";
import type { Ledger } from "./ledger.ts";

const RUN_KINDS: readonly Evidence["kind"][] = ["test", "build", "typecheck", "lint"];

/**
 * Of freshly read tasks, those whose logs no longer show a failing run that decided them when they were stored. Logs
 * only grow, so with no new call and the same rules, such a log was edited or has lost a file.
 */
export async function withErasedFailures(tasks: readonly Task[], ledger: Ledger): Promise<Set<Task>> {
  const suspects = new Map(tasks.flatMap((task) => {
    const held = ledger.contents.tasks.get(task.id);
    if (held === undefined || held.entry.rules !== RULES_VERSION) return [];
    const { outcome, work } = held.entry.task;
    const isChanged = outcome !== task.outcome && (outcome === "failed" || outcome === "partial");
    return isChanged && work?.calls === task.work?.calls ? [[task, held] as const] : [];
  }));
  const recorded = await ledger.evidenceOf(suspects.values());
  const isErased = (task: Task): boolean =>
    recorded.get(task.id)!.some(({ kind, result, standing, call }) =>
      RUN_KINDS.includes(kind) && result === "failed" && standing === "decisive" &&
      !task.evidence.some((item) => item.kind === kind && item.call === call && item.result === "failed")
    );
  return new Set([...suspects.keys()].filter(isErased));
}
