import { groupBy } from "../base/collections.ts";
import { isFullerCopy } from "../evidence/copies.ts";
import { type Contents, outranks } from "./contents.ts";
import { type Draft, isReviewed, type TaskEntry } from "./entry.ts";
import type { Privacy } from "./privacy.ts";
import { newDrafts } from "./revisions.ts";

/**
 * What to append of an export's concealed drafts. A task that is new here comes with its whole history. One that
 * is already held gets at most one revision: the export's last word on it, if that is later or says more.
 */
export function importedDrafts(drafts: readonly Draft[], contents: Contents, privacy: Privacy): Draft[] {
  const isTask = (draft: Draft): draft is Draft<TaskEntry> => draft.entry.kind === "task";
  const tasks = [...groupBy(drafts.filter(isTask), ({ entry }) => entry.task.id)].flatMap(([id, history]) => {
    const held = contents.tasks.get(id)?.entry;
    if (held === undefined) return history;
    const { entry, evidence } = history.reduce((a, b) => outranks(b.entry, a.entry) ? b : a);
    const revision = Math.max(held.revision + 1, entry.revision);
    return saysMore(entry, held) ? [{ entry: { ...entry, revision }, evidence }] : [];
  });
  return [
    ...tasks,
    ...newDrafts(drafts.filter((draft) => !isTask(draft)), contents, { privacy, rebuild: false }),
  ];
}

function saysMore(entry: TaskEntry, held: TaskEntry): boolean {
  if (isReviewed(held.task)) return isReviewed(entry.task) && entry.revision > held.revision;
  if (isFullerCopy(held.task, entry.task)) return false;
  return entry.revision > held.revision || isReviewed(entry.task) || isFullerCopy(entry.task, held.task);
}
