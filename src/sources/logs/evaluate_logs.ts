/** From log files to tasks. The readers and rules load only when there is a file to read. */
import { sum } from "../../base/collections.ts";
import { oneLine } from "../../text/plain.ts";
import type { Context } from "../context.ts";
import type { Environment, Progress } from "../environment.ts";
import type { Evaluation, EvaluationOptions, FamilyEvaluation } from "./evaluate_family.ts";
import { familiesOf } from "./families.ts";
import { companionSources, type LogFile } from "./log_file.ts";
import type { PackedDetails } from "./packed_details.ts";

const MOST_DOUBTS_SHOWN = 5;

export function evaluationOptions({ environment, settings }: Context): EvaluationOptions {
  return {
    now: environment.now(),
    abandonmentTimeoutMinutes: settings.abandonmentTimeoutMinutes,
    runners: settings.config.runners ?? [],
    domains: settings.config.domains,
    agentId: settings.agentId,
    workerEntry: environment.workerEntry,
  };
}

/** Evaluates each family, in the order given. */
export async function* evaluateFamilies(
  families: LogFile[][],
  options: EvaluationOptions,
  { stdin, warn }: Environment,
  progress?: Progress,
): AsyncGenerator<FamilyEvaluation> {
  if (families.length === 0) return;
  const { evaluateInParallel } = await import("./workers.ts");
  const total = sum(families.flat(), ({ size }) => size);
  let [done, doubts] = [0, 0];
  for await (const evaluation of evaluateInParallel(families, options, stdin)) {
    for (const doubt of evaluation.doubts) if (++doubts <= MOST_DOUBTS_SHOWN) warn(oneLine(doubt));
    yield evaluation;
    progress?.(done += sum(evaluation.files, ({ size }) => size), total);
  }
  if (doubts > MOST_DOUBTS_SHOWN) {
    warn(`${doubts - MOST_DOUBTS_SHOWN} more logs may be misread: see muster doctor`);
  }
}

/** The tasks of these logs, not yet settled. Their details and the sessions' go to `details`. */
export async function evaluateLogs(
  files: LogFile[],
  context: Context,
  details: PackedDetails,
  progress?: Progress,
): Promise<Evaluation> {
  const all: Evaluation[] = [];
  const families = await familiesOf(files);
  for await (
    const { tasks, sessions, skipped } of evaluateFamilies(
      families,
      evaluationOptions(context),
      context.environment,
      progress,
    )
  ) all.push({ tasks: details.take(tasks), sessions: details.take(sessions), skipped });
  const companions = companionSources(files);
  const isAsked = ({ source }: { source: string | null }): boolean => !companions.has(source ?? "");
  return {
    tasks: all.flatMap(({ tasks }) => tasks).filter(isAsked),
    sessions: all.flatMap(({ sessions }) => sessions).filter(isAsked),
    skipped: all.flatMap(({ skipped }) => skipped),
  };
}
