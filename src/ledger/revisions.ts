/** When a fresh evaluation becomes a revision of the one that the ledger holds. */
import { isFullerCopy } from "../evidence/copies.ts";
import type { TaskSummary } from "../evidence/task.ts";
import type { Contents } from "./contents.ts";
import { type Draft, isReviewed, type TaskEntry } from "./entry.ts";
import type { Privacy } from "./privacy.ts";

export interface RevisionOptions {
  readonly privacy: Privacy;
  /** Whether the rules or the settings may have changed, so that a task may even have shrunk. */
  readonly rebuild: boolean;
  /** Whether a log is known to be no longer at its path. Hosts move and compress old logs. */
  isGone?(source: string): boolean;
}

/** Of concealed drafts, those that say something new, each once and under its revision number. */
export function newDrafts(drafts: readonly Draft[], contents: Contents, options: RevisionOptions): Draft[] {
  const tasks = new Map<string, Draft<TaskEntry>>();
  const others: Draft[] = [];
  for (const { entry, evidence } of drafts) {
    if (entry.kind !== "task") {
      const isNew = entry.kind === "session"
        ? contents.isNewSession(entry.session)
        : contents.isNewMeasure(entry);
      if (isNew) others.push({ entry, evidence });
      continue;
    }
    const stored = contents.tasks.get(entry.task.id)?.entry;
    const held = tasks.get(entry.task.id)?.entry ?? stored;
    // The definition's version is a fact of the past, which a later sync may no longer be able to find.
    const task = { ...entry.task, version: entry.task.version ?? held?.task.version ?? null };
    const revised = { ...entry, task, revision: (stored?.revision ?? 0) + 1 };
    if (held === undefined || supersedes(revised, held, options)) {
      tasks.set(task.id, { entry: revised, evidence });
    }
  }
  return [...tasks.values(), ...others];
}

function supersedes(entry: TaskEntry, held: TaskEntry, options: RevisionOptions): boolean {
  if (held.withdrawn) return true;
  // A person judged the task as it stood then.
  if (isReviewed(held.task)) return callsOf(entry.task) > callsOf(held.task);
  const hasNewerRules = (entry.rules ?? 0) > (held.rules ?? 0);
  const isSame = isSameSource(entry.task.source, held.task.source, options.privacy);
  if (!isSame && isFullerCopy(entry.task, held.task)) return true;
  // A cut log, or a slower process that read the log earlier, must not undo what is known.
  if (hasShrunk(entry.task, held.task)) return isSame && options.rebuild && hasNewerRules;
  // A teammate's older muster has something to say only of work that is new.
  if (entry.rules !== held.rules) return hasNewerRules || isFullerCopy(entry.task, held.task);
  if (isSame) return JSON.stringify(entry.task) !== JSON.stringify(held.task);
  const hasSettled = held.task.cause === "in_progress" && entry.task.cause !== "in_progress";
  return hasSettled || (options.isGone?.(held.task.source ?? "") ?? false);
}

function hasShrunk(task: TaskSummary, held: TaskSummary): boolean {
  return callsOf(task) < callsOf(held) || (task.endedAt ?? "") < (held.endedAt ?? "");
}

function callsOf({ work }: TaskSummary): number {
  return work?.calls ?? 0;
}

/** Either may have been stored as a hash, under an earlier privacy mode. */
function isSameSource(a: string | null, b: string | null, privacy: Privacy): boolean {
  return a === b || (a !== null && b !== null && privacy.hashed(a) === privacy.hashed(b));
}

/**
 * Withdraws the tasks that a rebuild no longer finds, because the rules now draw their borders elsewhere. Only a
 * session that was read again whole can show that: a task that was cut from its log outlives it.
 */
export function withdrawals(
  contents: Contents,
  found: ReadonlySet<string>,
  whole: ReadonlySet<string>,
): Draft[] {
  return contents.standingTasks()
    .filter(({ task }) => task.origin === "log" && !found.has(task.id) && !isReviewed(task))
    .filter(({ task }) => whole.has(sessionKey(task.session, task.source)))
    .map((entry) => ({ entry: { ...entry, revision: entry.revision + 1, withdrawn: true }, evidence: [] }));
}

export function sessionKey(id: string | null, source: string | null): string {
  return `${id}\n${source}`;
}
