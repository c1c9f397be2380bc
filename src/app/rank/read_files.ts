import { resolve } from "node:path";
import { MusterError, type Skipped } from "../../base/errors.ts";
import type { SessionSummary } from "../../evidence/evaluate.ts";
import type { Task } from "../../evidence/task.ts";
import type { Scoring } from "../../rank/scoring.ts";
import { withCheckpoints } from "../../sources/checkpoints/with_checkpoints.ts";
import type { Context } from "../../sources/context.ts";
import type { Progress } from "../../sources/environment.ts";
import type { LogFile } from "../../sources/logs/log_file.ts";
import { PackedDetails } from "../../sources/logs/packed_details.ts";
import { readTables } from "../../sources/tables/read_tables.ts";
import { sortInputs } from "../../sources/tables/sort_inputs.ts";
import { counted } from "../../text/plain.ts";
import type { TaskQuery } from "./query.ts";

interface FilesRead {
  readonly tasks: readonly Task[];
  readonly sessions: readonly SessionSummary[];
  readonly skipped: readonly Skipped[];
}

type Part = Partial<FilesRead>;

/** The tasks of logs, proof chains and outcome tables. Nothing is stored. Throws where nothing could be read. */
export async function readFiles(
  paths: readonly string[],
  scoring: Scoring,
  context: Context,
  { progress, store }: Pick<TaskQuery, "progress" | "store">,
): Promise<FilesRead & { readonly details: PackedDetails }> {
  const { environment, settings } = context;
  const { logs, tables, chains, skipped, pipes } = await withCheckpoints(
    await sortInputs(paths, environment),
    context,
  );
  const needsDates = scoring.periodDays !== null || scoring.until !== null || scoring.decayLambda > 0;
  const details = new PackedDetails();
  const parts: Part[] = [{ skipped }];
  if (tables.length > 0) parts.push(await readTables(tables, environment, needsDates));
  const logParts = logs.length > 0 ? [await readLogs(logs, context, details, progress)] : [];
  for (const { file, isTable, environment } of pipes) {
    if (isTable) parts.push(await readTables([file], environment, needsDates));
    else logParts.push(await readLogs([file], { environment, settings }, details, progress));
  }
  if (chains.length > 0) logParts.push(await readChains(chains, context));
  if (logParts.length > 0) {
    const { settleFresh } = await import("../../sources/witnesses.ts");
    const judged = joined(logParts);
    parts.push({
      ...judged,
      tasks: await settleFresh(judged.tasks, judged.sessions, context, {
        store,
        until: scoring.until,
        details,
      }),
    });
  }
  const read = joined(parts);
  const isSoundChain = chains.length > 0 && read.skipped.length === 0;
  if (read.tasks.length > 0 || read.sessions.length > 0 || isSoundChain) return { ...read, details };
  throw new MusterError(whyNothing(paths, read.skipped));
}

function joined(parts: readonly Part[]): FilesRead {
  return {
    tasks: parts.flatMap((part) => part.tasks ?? []),
    sessions: parts.flatMap((part) => part.sessions ?? []),
    skipped: parts.flatMap((part) => part.skipped ?? []),
  };
}

async function readLogs(
  logs: LogFile[],
  context: Context,
  details: PackedDetails,
  progress?: Progress,
): Promise<Part> {
  const { evaluateLogs } = await import("../../sources/logs/evaluate_logs.ts");
  return evaluateLogs(logs, context, details, progress);
}

async function readChains(folders: readonly string[], context: Context): Promise<Part> {
  const { readChain } = await import("../../sources/chains/chain_tasks.ts");
  return joined(folders.map((folder) => {
    const { tasks, skipped } = readChain(resolve(context.environment.cwd, folder), context);
    return { tasks: tasks.map(({ task }) => task), skipped };
  }));
}

function whyNothing(paths: readonly string[], skipped: readonly Skipped[]): string {
  const [first] = skipped;
  if (first === undefined) return `There is no log, proof chain or outcome table in ${paths.join(", ")}`;
  if (skipped.length === 1) return `Cannot read ${first.path}: ${first.reason}`;
  const causes = skipped.slice(0, 10).map(({ path, reason }) => `\n  ${path}: ${reason}`);
  return `None of the ${counted(skipped.length, "file")} could be read:${causes.join("")}`;
}
