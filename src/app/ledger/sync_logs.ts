/** Reads the sources that have changed into the ledger, in batches, so that memory stays flat and a killed run keeps its work. */
import { getOrAdd, sum } from "../../base/collections.ts";
import { MB } from "../../base/limits.ts";
import {
  type Draft,
  evaluationDraft,
  type FreshSession,
  sessionDraft,
  type TaskEntry,
} from "../../ledger/entry.ts";
import { erasedFailures } from "../../ledger/erased_failures.ts";
import { joinedSession } from "../../ledger/grown_session.ts";
import type { SeenFile } from "../../ledger/seen_files.ts";
import type { Context } from "../../sources/context.ts";
import type { Progress } from "../../sources/environment.ts";
import { shownPath } from "../../sources/files.ts";
import type { SyncPlan } from "../../sources/ledger/sync_plan.ts";
import type { FamilyEvaluation } from "../../sources/logs/evaluate_family.ts";
import { evaluateFamilies, evaluationOptions } from "../../sources/logs/evaluate_logs.ts";
import type { FileBookmark } from "../../sources/logs/log_file.ts";
import type { GitUsers } from "../../sources/person.ts";
import { withSurroundings } from "../../sources/witnesses.ts";
import { countChanges, refuse, type SourceJob } from "./sync_result.ts";

export interface ReadFile extends Pick<SeenFile, "dueAt" | "isUnusable" | "endedAt"> {
  readonly path: string;
  readonly bookmark?: FileBookmark | undefined;
}

interface SyncJob extends SourceJob {
  readonly progress: Progress | undefined;
  /** Gathers the folders of the sessions that are read, which `hashes_only` does not store. */
  readonly folders: Set<string>;
  /** Remembers files whose tasks are now stored. */
  markSeen(files: readonly ReadFile[]): Promise<void>;
}

/** A batch's strings are slices that keep parts of its logs alive, and nothing else runs while the last is stored. */
const BATCH = { entries: 300, bytes: 32 * MB };
/** Causes that can pass without the file changing. */
const PASSING_CAUSES = /permission denied|too many open files|input\/output/i;

export async function storeSources({ families, others }: SyncPlan, job: SyncJob): Promise<void> {
  let batch: FamilyEvaluation[] = [];
  let [entries, bytes] = [0, 0];
  const users: GitUsers = new Map();
  const options = { ...evaluationOptions(job.context), isForLedger: true };
  for await (const family of evaluateFamilies(families, options, job.context.environment, job.progress)) {
    batch.push(family);
    entries += family.tasks.length + family.sessions.length;
    bytes += sum(family.files, ({ size }) => size);
    if (entries < BATCH.entries && bytes < BATCH.bytes) continue;
    await storeBatch(batch, users, job);
    [batch, entries, bytes] = [[], 0, 0];
  }
  if (batch.length > 0) await storeBatch(batch, users, job);
  for (const source of others) {
    const { storeSignedSource } = await import("./signed_sources.ts");
    const refusedBefore = job.result.refused;
    await storeSignedSource(source, job);
    job.result.read++;
    // A source that failed verification is not remembered, so every sync reports it.
    if (job.result.refused === refusedBefore) {
      await job.markSeen([{ path: source.path, dueAt: null, isUnusable: false }]);
    }
  }
}

async function storeBatch(batch: readonly FamilyEvaluation[], users: GitUsers, job: SyncJob): Promise<void> {
  const { context, writer, result } = job;
  const digests = new Map(batch.flatMap((family) => [...family.digests]));
  const tasks = await withSurroundings(batch.flatMap((family) => family.tasks), context, users);
  for (const { project } of tasks) if (project !== null) job.folders.add(project);
  const sessions: FreshSession[] = [];
  for (const { sessions: [first, ...rest], readFrom } of batch) {
    if (first) sessions.push(readFrom ? await joinedSession(first, readFrom, writer) : first, ...rest);
  }
  const drafts = [
    ...tasks.map((task) => evaluationDraft(task, digests.get(task.source ?? "") ?? null)),
    ...sessions.map(sessionDraft),
  ];
  const erased = new Map<FamilyEvaluation, Set<string>>();
  const { contents } = writer.ledger;
  const before = new Map(tasks.map(({ id }) => [id, contents.tasks.get(id)?.entry]));
  const written = await writer.record(
    drafts,
    (changes) => job.rebuild ? changes : withoutErasures(changes, batch, erased, job),
  );
  countChanges(
    written.filter((entry) => entry.kind === "task" && isNews(entry, before.get(entry.task.id))),
    result,
  );
  for (const family of batch) {
    result.read += family.files.length;
    if (family.sessions.length === 0) result.unusable += family.files.length;
    for (const { path, reason } of family.skipped) {
      result.skipped.push({ path: shownPath(context.environment.cwd, path), reason });
    }
    for (const id of erased.get(family) ?? []) {
      const remedy = `which stands until you review it (muster task review ${id}) or give --rebuild`;
      refuse(job, family.files[0]!.path, `it no longer shows the failure of task ${id}, ${remedy}`);
    }
  }
  // Only now: a run that is killed before this point reads the files again, and finds their tasks already stored.
  // An edited log is not remembered, so every sync reports it.
  await job.markSeen(
    batch.filter((family) => !erased.has(family)).flatMap((family) => readFiles(family, context)),
  );
}

/** A revision that only adds to a task's course, or gives it a digest, is not worth telling. */
function isNews(entry: TaskEntry, before: TaskEntry | undefined): boolean {
  const told = ({ task, rules, withdrawn }: TaskEntry): string => JSON.stringify([task, rules, withdrawn]);
  return before === undefined || told(entry) !== told(before);
}

/** A failure that was synced stands when it vanishes from its log. `erased` is told of each. */
async function withoutErasures(
  changes: Draft[],
  batch: readonly FamilyEvaluation[],
  erased: Map<FamilyEvaluation, Set<string>>,
  { writer: { ledger, privacy } }: SyncJob,
): Promise<Draft[]> {
  // A session may have been stored under any privacy mode.
  const namesOf = (id: string): string[] => [id, privacy.hashed(id)];
  const sessions = batch.flatMap((family) =>
    [...family.redCalls].flatMap(([id, calls]) => namesOf(id).map((name) => ({ name, calls, family })))
  );
  const ids = await erasedFailures(
    changes,
    new Map(sessions.map(({ name, calls }) => [name, calls])),
    ledger,
  );
  const heldBack = new Set<string | null | undefined>();
  for (const { entry } of changes) {
    if (entry.kind !== "task" || !ids.has(entry.task.id)) continue;
    const { family } = sessions.find(({ name }) => name === entry.task.session) ?? sessions[0]!;
    getOrAdd(erased, family, () => new Set()).add(entry.task.id);
    heldBack.add(entry.task.id);
    // With its session or its stand-in stored, the next sync could not see the withdrawal again.
    if (entry.withdrawn) heldBack.add(entry.replacedBy).add(entry.task.session);
  }
  return changes.filter(({ entry }) =>
    entry.kind === "task"
      ? !heldBack.has(entry.task.id)
      : entry.kind !== "session" || !heldBack.has(entry.session.id)
  );
}

function readFiles(family: FamilyEvaluation, context: Context): ReadFile[] {
  const { files, tasks, sessions, skipped, readFrom } = family;
  if (skipped.some(({ reason }) => PASSING_CAUSES.test(reason))) return [];
  const now = context.environment.now();
  const timeoutMs = context.settings.abandonmentTimeoutMinutes * 60_000;
  const dueTimes = tasks.filter(({ cause }) => cause === "in_progress").map(({ endedAt }) => {
    const due = Date.parse(endedAt ?? "") + timeoutMs;
    return due > now ? due : now + timeoutMs;
  });
  // Once it has come to rest, a log is read whole: for its digest, and for any edit that kept its length.
  if (readFrom) dueTimes.push(now + timeoutMs);
  const dueAt = dueTimes.length === 0 ? null : dueTimes.reduce((a, b) => Math.min(a, b));
  return files.map(({ path, bookmark, endedAt }) => ({
    path,
    dueAt,
    isUnusable: sessions.length === 0,
    endedAt,
    bookmark,
  }));
}
