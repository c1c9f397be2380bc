/** `muster show`: one task in full. */
import { resolve } from "node:path";
import { MusterError, type Skipped } from "../../base/errors.ts";
import { pastedWord } from "../../base/pasted_word.ts";
import { published, type Task, type TaskEvent, type TaskSummary } from "../../evidence/task.ts";
import { withCost } from "../../rank/cost.ts";
import { difficultyOf } from "../../rank/difficulty.ts";
import { resumeCommand } from "../../sessions/hosts/hosts.ts";
import type { Context } from "../../sources/context.ts";
import { tryStat } from "../../sources/files.ts";
import { loadPrices } from "../../sources/prices.ts";
import { oneLine } from "../../text/plain.ts";
import { readsFiles, type TaskQuery } from "./query.ts";
import { readTrackRecord, type TrackRecord } from "./track_record.ts";

export interface ShowResult {
  readonly task: Task;
  /** The whole request. */
  readonly request: string;
  /** Oldest first. Empty where no log lies behind the task, or an older muster stored it. */
  readonly events: readonly TaskEvent[];
  /** How many were left out of the middle. */
  readonly omittedEvents: number;
  readonly files: readonly string[];
  readonly commits: readonly string[];
  /** The tasks that it handed to subagents, and those that repair it. */
  readonly delegated: readonly TaskSummary[];
  readonly repairs: readonly TaskSummary[];
  /** The shell command that goes on with its session, in its folder. Null where the host has none. */
  readonly resume: string | null;
  readonly logExists: boolean;
  readonly skipped: readonly Skipped[];
}

const MOST_CANDIDATES = 5;

/** `id` may be the start of one. No period or other filter hides a task that is asked for by name. */
export async function showTask(id: string, query: TaskQuery, context: Context): Promise<ShowResult> {
  const record = await readTrackRecord({ ...query, sync: true }, context);
  const task = taskNamed(id.trim(), record.tasks, query);
  const [evidence, details] = [await record.evidenceOf([task.id]), await record.detailOf([task.id])];
  const detail = details.get(task.id);
  const delegated = record.tasks.filter(({ parentTask }) => parentTask === task.id);
  const repairs = record.tasks.filter(({ follows }) => follows === task.id);
  const prices = await loadPrices(
    context,
    [task, ...delegated, ...repairs].flatMap(({ usage }) => usage ?? []),
  );
  const summary = (each: TaskSummary): TaskSummary => {
    const { evidence: _evidence, ...rest }: TaskSummary & Partial<Task> = published(each);
    return { ...withCost(rest, prices), difficulty: difficultyOf(each) };
  };
  return {
    task: published({ ...summary(task), evidence: evidence.get(task.id) ?? [] }),
    request: detail?.request || task.goal,
    events: detail?.events ?? [],
    omittedEvents: detail?.omittedEvents ?? 0,
    files: detail?.files.map(({ path }) => path) ?? [],
    commits: detail?.commits ?? [],
    delegated: delegated.map(summary),
    repairs: repairs.map(summary),
    resume: resumeOf(task, new Map(record.sessions.map((session) => [session.id, session]))),
    logExists: task.source !== null && tryStat(resolve(context.environment.cwd, task.source)) !== null,
    skipped: record.skipped,
  };
}

function taskNamed(id: string, tasks: readonly TaskSummary[], query: TaskQuery): TaskSummary {
  if (id === "") throw new MusterError("Give a task's id: `muster status` and `muster tasks` list them");
  const exact = tasks.find((task) => task.id === id);
  const found = exact ? [exact] : tasks.filter((task) => task.id.startsWith(id.toLowerCase()));
  if (found.length === 1) return found[0]!;
  if (found.length === 0) {
    const where = readsFiles(query)
      ? "these files. `muster tasks` with the same --from lists their ids"
      : "the ledger. `muster tasks` lists ids. For a log outside the usual folders, add --from PATH";
    throw new MusterError(`There is no task "${oneLine(id, 60)}" in ${where}`);
  }
  const listed = found.slice(0, MOST_CANDIDATES).map((task) => `\n  ${task.id}  ${oneLine(task.goal, 70)}`);
  throw new MusterError(`${found.length} tasks start with "${id}". Give more of the id:${listed.join("")}`);
}

/** A subagent cannot be resumed by itself, so its task leads to the session that started it. */
export function resumeOf(
  task: TaskSummary,
  sessions: ReadonlyMap<string, TrackRecord["sessions"][number]>,
): string | null {
  if (task.origin !== "log" || task.session === null) return null;
  const visited = new Set<string>();
  let main = { id: task.session, project: task.project };
  for (
    let session = sessions.get(main.id);
    session && !visited.has(main.id);
    session = sessions.get(main.id)
  ) {
    visited.add(session.id);
    main = { id: session.parent ?? session.id, project: session.project };
  }
  const command = resumeCommand(task.host, main.id);
  const folder = main.project && folderAsWord(main.project);
  return command && folder ? `cd ${folder} && ${command}` : command;
}

/** An absolute folder as one word of a shell command. Null for what cannot be pasted safely. */
function folderAsWord(folder: string): string | null {
  if (/^[A-Za-z]:[\\/][\p{L}\p{N}_\\/ .-]*$/u.test(folder)) return `"${folder.replace(/(?<!:)\\$/, "")}"`;
  return folder.startsWith("/") && oneLine(folder) === folder ? pastedWord(folder) : null;
}
