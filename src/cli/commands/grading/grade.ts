import { calibrateOn, gradeLogs } from "../../../app/grade/grade_logs.ts";
import type { StreamedReport } from "../../../grade/report.ts";
import { codeBlock } from "../../../report/document.ts";
import { calibrationYaml } from "../../../report/grade/calibration.ts";
import { gradeDocument } from "../../../report/grade/document.ts";
import { GradeJsonWriter } from "../../../report/grade/json.ts";
import { writeJsonLine } from "../../../report/json.ts";
import type { Context } from "../../../sources/context.ts";
import { type Cli, contextFor, EXIT } from "../../cli.ts";
import type { SharedFlags } from "../../options.ts";
import { chosenFormat, emit, emitBlock, Output, warnSkipped } from "../../output.ts";
import { withProgress } from "../../progress.ts";

type GradeFlags = SharedFlags & { readonly all?: true; readonly calibrate?: true };

export async function runGrade(cli: Cli, given: readonly string[], flags: GradeFlags): Promise<void> {
  const paths = given.length === 0 && !flags.all && await cli.terminal.hasPipedInput?.() ? ["-"] : given;
  const context = await contextFor(cli, flags, paths[0]);
  if (flags.calibrate) return runCalibration(cli, paths, flags, context);

  const format = chosenFormat(flags);
  using output = new Output(cli, flags.output);
  const { write } = output;
  const json = new GradeJsonWriter(write);
  const streams: Record<string, (report: StreamedReport) => void> = {
    json: (report) => json.add(report),
    jsonl: (report) => writeJsonLine(report, write),
  };
  const result = await withProgress(
    cli,
    "Grading",
    (progress) =>
      gradeLogs(paths, context, {
        all: flags.all,
        progress,
        isShared: format !== "terminal",
        onReport: streams[format],
      }),
  );
  if (format === "json") json.end(result);
  else if (format !== "jsonl") {
    await emit(cli, flags, { document: () => gradeDocument(result), json: () => result });
  }
  warnSkipped(cli, result.skipped);
  if (flags.ci && result.pass === null) {
    cli.environment.warn("no call has a result, so the gate could not be judged");
  }
  if (flags.ci && !result.pass) cli.exitCode = result.pass === null ? EXIT.couldNotRun : EXIT.gateFailed;
}

async function runCalibration(
  cli: Cli,
  paths: readonly string[],
  flags: GradeFlags,
  context: Context,
): Promise<void> {
  const calibration = await withProgress(
    cli,
    "Reading",
    (progress) => calibrateOn(paths, context, { progress }),
  );
  await emitBlock(cli, flags, codeBlock(calibrationYaml(calibration), "yaml"), calibration);
  warnSkipped(cli, calibration.skipped);
}
