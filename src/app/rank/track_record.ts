/** The tasks that a query names, from the ledger or from files. */
import type { Skipped } from "../../base/errors.ts";
import { DAY_MS } from "../../base/time.ts";
import { settledEvidence } from "../../evidence/across/shared_failures.ts";
import type { Evidence, TaskDetail, TaskSummary } from "../../evidence/task.ts";
import type { FreshSession, StoredSession } from "../../ledger/entry.ts";
import { concealActs, concealLessons } from "../../ledger/privacy.ts";
import type { Act } from "../../lessons/records.ts";
import type { Scoring } from "../../rank/scoring.ts";
import type { Context } from "../../sources/context.ts";
import { projectRoot } from "../../sources/settings/find_config.ts";
import { gitSettings } from "../../sources/settings/settings.ts";
import { readsFiles, scoringFor, type TaskQuery } from "./query.ts";

export interface TrackRecord {
  readonly source: "ledger" | "files";
  readonly scoring: Scoring;
  /** All that were read. The scoring's filters are not yet applied. */
  readonly tasks: readonly TaskSummary[];
  readonly sessions: readonly StoredSession[];
  readonly skipped: readonly Skipped[];
  evidenceOf(ids: readonly string[]): Promise<ReadonlyMap<string, readonly Evidence[]>>;
  /** By task id, for those that have one. */
  detailOf(ids: readonly string[]): Promise<ReadonlyMap<string, TaskDetail>>;
  /** What sessions did, by session id. */
  actsOf(ids: readonly string[]): Promise<ReadonlyMap<string, readonly Act[]>>;
}

export async function readTrackRecord(query: TaskQuery, context: Context): Promise<TrackRecord> {
  const scoring = scoringFor(query, context);
  if (readsFiles(query)) return await fromFiles(query, scoring, context);
  const period = {
    from: scoring.asOf - (scoring.periodDays ?? Infinity) * DAY_MS,
    until: scoring.until ?? Infinity,
  };
  return await fromLedger(query, scoring, { ...context, period });
}

async function fromFiles(query: TaskQuery, scoring: Scoring, context: Context): Promise<TrackRecord> {
  const { readFiles } = await import("./read_files.ts");
  const { details, ...read } = await readFiles(query.from!, scoring, context, query);
  const { privacyMode } = context.settings;
  const concealed = query.isShared || privacyMode !== "full"
    ? (await import("./conceal.ts")).conceal(read.tasks, wantedProject(scoring, context), context)
    : null;
  const { tasks } = concealed ?? read;
  const [findDetails, findActs] = [details.finder(read.tasks), details.finder<FreshSession>(read.sessions)];
  const evidenceOf = (): ReturnType<TrackRecord["evidenceOf"]> =>
    Promise.resolve(new Map(tasks.map(({ id, evidence }) => [id, evidence])));
  const detailOf: TrackRecord["detailOf"] = (ids) => {
    const found = findDetails(ids).entries();
    return Promise.resolve(new Map(found.map(([id, detail]) => [id, concealed?.detail(detail) ?? detail])));
  };
  // Lessons are pasted into shared files, so they lose their secrets as they would in the ledger.
  const sessions = read.sessions.map((session) => concealLessons(session, privacyMode));
  const actsOf: TrackRecord["actsOf"] = (ids) => {
    const found = findActs(ids);
    return Promise.resolve(
      new Map(ids.map((id) => [id, concealActs(found.get(id) ?? { acts: [] }, privacyMode).acts])),
    );
  };
  return { source: "files", scoring, ...read, tasks, sessions, evidenceOf, detailOf, actsOf };
}

async function fromLedger(query: TaskQuery, scoring: Scoring, context: Context): Promise<TrackRecord> {
  const { store, progress } = query;
  const skipped = query.sync || gitSettings(context.settings).checkpoints
    ? await (await import("../ledger/sync.ts")).syncBeforeReading(context, { store, progress })
    : [];
  const { readLedgerActs, readLedgerDetails, readLedgerEvidence, readLedgerTasks } = await import(
    "../../sources/ledger/read.ts"
  );
  const project = wantedProject(scoring, context);
  const { tasks, sessions } = await readLedgerTasks(context, { store, project });
  return {
    source: "ledger",
    scoring,
    tasks,
    sessions,
    skipped,
    evidenceOf: async (ids) => {
      const stored = await readLedgerEvidence(context, ids, { store });
      return new Map(
        tasks.flatMap((task) =>
          stored.has(task.id) ? [[task.id, settledEvidence(task, stored.get(task.id)!)]] : []
        ),
      );
    },
    detailOf: (ids) => readLedgerDetails(context, ids, { store }),
    actsOf: (ids) => readLedgerActs(context, ids, { store }),
  };
}

function wantedProject({ project }: Scoring, { environment, settings }: Context): string {
  return project ?? gitSettings(settings).repos[0] ?? projectRoot(environment.cwd);
}
