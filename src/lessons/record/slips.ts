/** The step of lessons that needs the log: from a session to the small record that is stored with it. */
import { groupBy, increment, tally } from "../../base/collections.ts";
import type { SessionAssessment } from "../../evidence/assessment.ts";
import { COMMIT_HOOK } from "../../evidence/runs/invocations.ts";
import { isVerification } from "../../evidence/work/moments.ts";
import { detached } from "../../text/bounded.ts";
import type { SessionLessons, Slip } from "../records.ts";
import { attemptsOf, commandOf, insideProject, stepOf } from "./commands.ts";
import { corrections } from "./corrections.ts";
import { diagnose } from "./diagnose.ts";
import { failedChecks } from "./failed_checks.ts";
import { failedCommands } from "./failed_commands.ts";

const MOST_SLIPS = 24;
const CHECK_LENGTH = 80;

export function lessonsOf(assessment: SessionAssessment): Required<SessionLessons> {
  const { session } = assessment;
  const attempts = attemptsOf(assessment);
  const diagnoses = attempts.map((attempt) => diagnose(attempt, session.project));
  const explained = new Set(attempts.filter((_, at) => diagnoses[at] !== null).map(({ run }) => run));
  const slips = [
    ...failedCommands(session, attempts, diagnoses),
    ...failedChecks(assessment, attempts, explained),
    ...corrections(assessment),
  ];
  return { slips: keptSlips(slips), checks: usualChecks(assessment) };
}

/** Where there are too many, a cause's later repeats give way to other causes. */
export function keptSlips(slips: readonly Slip[]): Slip[] {
  const seen = new Map<string, number>();
  return slips.map((slip) => {
    const key = `${slip.kind} ${slip.subject}`;
    increment(seen, key);
    return { slip, repeat: seen.get(key)! };
  }).sort((a, b) => a.repeat - b.repeat).slice(0, MOST_SLIPS).map(({ slip }) => slip).sort((a, b) =>
    a.line - b.line
  );
}

/** Only commands that were seen to pass, and that would do for any change. */
export function usualChecks({ session, moments }: SessionAssessment): NonNullable<SessionLessons["checks"]> {
  const general = moments.flat().filter(isVerification).flatMap((moment) => {
    const { kind, result, scope, isScript, isCi, runner } = moment.verification;
    const isGeneral = scope.filters.length === 0 &&
      scope.targets.every((target) => /^(?:[./]+|src|tests?)$/.test(target));
    const folder = insideProject(scope.folder, session.project);
    if (result !== "passed" || isCi || runner === COMMIT_HOOK || !isGeneral || folder === null) return [];
    const step = stepOf(moment);
    const from = insideProject(step.folder, session.project) ?? ".";
    const command = `${from === "." ? "" : `cd ${from} && `}${commandOf(step, session.project)}`;
    return command.length > CHECK_LENGTH || /…|\bfix\b|--write/.test(command)
      ? []
      : { kind, command, isScript };
  });
  return Object.fromEntries(
    [...groupBy(general, ({ kind }) => kind)].map(([kind, runs]) => {
      const scripts = runs.filter(({ isScript }) => isScript);
      return [
        kind,
        detached(tally((scripts.length > 0 ? scripts : runs).map(({ command }) => command))[0]![0]),
      ];
    }),
  );
}
