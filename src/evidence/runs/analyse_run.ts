/** One shell command line: the verifications in it with their results, and what else it did to the work. */
import { count, wordSet } from "../../base/collections.ts";
import { onlyLooks } from "../../sessions/only_looks.ts";
import type { ShellRun } from "../../sessions/session.ts";
import { stripEscapes } from "../../text/plain.ts";
import { cleanOutput } from "../output/clean.ts";
import { findLandmarks, type Landmark, outputRangeOf } from "../output/landmarks.ts";
import { decidingSign } from "../output/read_output.ts";
import { splitRuns } from "../output/repeats.ts";
import { firstFailureAt, READERS, type Sign, verdictSpans } from "../output/signs.ts";
import type { CustomRunner } from "../runners/runner.ts";
import { effectsOf, type ShellEffect } from "../shell/effects.ts";
import { parseSteps, stepsOf } from "../shell/parse_steps.ts";
import { joinPath } from "../shell/paths.ts";
import type { Step, View } from "../shell/step.ts";
import { throughFilter } from "../shell/views.ts";
import { ciVerification, showsCi } from "./ci.ts";
import { describeRun, isBorneOut } from "./describe_run.ts";
import { type Invocation, invocationsOf, possibleInvocation } from "./invocations.ts";
import { judgeInvocation, type Judgement, type RunPart } from "./judge_invocation.ts";
import type { Verification } from "./verification.ts";

interface RunAnalysis {
  readonly verifications: readonly Verification[];
  readonly effects: readonly ShellEffect[];
}

/** Steps that say so when they fail, so that a silent failure is not theirs. */
const RELIABLE = wordSet(
  "cd pushd popd echo printf export set unset source . true mkdir rm cat tail head tee sleep exit",
);
const NOTHING: RunAnalysis = { verifications: [], effects: [] };
const MOST_INVOCATIONS = 40;

export function analyseRun(run: ShellRun, custom: readonly CustomRunner[] = []): RunAnalysis {
  if (custom.length === 0 && onlyLooks(run.command)) return NOTHING;
  const steps = stepsOf(run);
  const found = steps.map((step) => invocationsOf(step, custom));
  const effects = steps.flatMap((step, index) =>
    found[index]!.some(({ isTentative }) => !isTentative) ? [] : effectsOf(step, steps[index - 1])
  ).filter(({ kind }) => kind !== "stash" || !run.output.includes("No local changes to save"));
  const named = found.flat().slice(0, MOST_INVOCATIONS);
  // A guess would be given the output of a step that is known to verify.
  const invocations = named.length > 0 || run.output === "" ? named : possibleIn(steps);
  const local = invocations.length === 0 ? [] : verify(run, steps, invocations);
  const asksCi = steps.findLast(showsCi);
  const ci = asksCi && ciVerification(asksCi, stripEscapes(run.output));
  return { verifications: [...withLaterOutput(run, local, custom), ...ci ? [ci] : []], effects };
}

export function runsVerification(command: string, custom: readonly CustomRunner[] = []): boolean {
  if (custom.length === 0 && onlyLooks(command)) return false;
  return parseSteps(command, null).some((step) =>
    invocationsOf(step, custom).length > 0 || showsCi(step) || possibleInvocation(step) !== null
  );
}

function possibleIn(steps: readonly Step[]): Invocation[] {
  return steps.flatMap((step) => step.isPiped ? [] : possibleInvocation(step) ?? []).slice(-1);
}

/** Reads the run again with each later look at the file that took its output, as if both stood on one line. */
function withLaterOutput(
  run: ShellRun,
  first: Verification[],
  custom: readonly CustomRunner[],
): Verification[] {
  const isUnfinished = run.state !== "finished" || stepsOf(run).some(({ view }) => view.firstLines === 0);
  return (run.shownLater ?? []).reduce((known, { file, command, output }) => {
    const quoted = `'${file.replaceAll("'", "")}'`;
    const sent = stepsOf(run).some(({ outputFiles }) => outputFiles.length > 0)
      ? run.command
      : `{ ${run.command}\n} > ${quoted}`;
    const { verifications } = analyseRun({
      ...run,
      command: `${sent}\n${command ?? `cat ${quoted}`}`,
      output,
      exitCode: null,
      cut: "none",
      state: "finished",
      shownLater: [],
    }, custom);
    return known.map((own) => {
      const later = verifications.find(({ step }) => step === own.step);
      // A file that is still growing, or a page of one, may show only the parts that passed.
      const mayBePart = (isUnfinished || command === null) &&
        (later?.counts === null || READERS.get(later?.tool ?? "")?.isPerPart);
      if (later?.result === "passed") return own.result === "unknown" && !mayBePart ? later : own;
      const overrules = own.result !== "passed" || own.kind === "test" && (later?.counts?.failed ?? 0) > 0;
      return later?.result === "failed" && overrules
        ? { ...later, masked: own.masked || own.result !== "failed" }
        : own;
    });
  }, first);
}

function verify(run: ShellRun, steps: readonly Step[], invocations: readonly Invocation[]): Verification[] {
  const output = cleanOutput(run.output);
  const landmarks = findLandmarks(steps, output);
  const seen = invocations.map((invocation) =>
    observe(invocation, invocations, run, steps, output, landmarks)
  );
  const culprit = culpritOf(run, steps, seen);
  const hasSpoken = (part: RunPart): boolean =>
    part.sign !== null && part.sign.reader.tool !== "make" &&
    part.sign.verdict !== "error" &&
    (part.sign.verdict !== "failing" || part.sign.reader.kind === part.invocation.kind);

  const judged: (Judgement | null)[] = [];
  return seen.flatMap((part, index) => {
    const { invocation: { step, isTentative }, sign } = part;
    const isBlocked = seen.some((earlier, at) =>
      at < index && /^(?:failed|error)$/.test(judged[at]?.result ?? "") &&
      (step.after.includes(earlier.invocation.step.index) || earlier.invocation.step === step)
    );
    const letLaterRun = seen.some((later) =>
      later.invocation.step.after.includes(step.index) && hasSpoken(later) &&
      later.sign?.reader !== sign?.reader
    );
    const exitCode = part.exitCode ??
      (letLaterRun ? 0 : part === culprit ? run.exitCode : null);
    judged[index] = isBlocked
      ? { result: "unknown", quote: "an earlier step failed, so it did not run" }
      : judgeInvocation({ ...part, exitCode });
    if (isTentative && !isBorneOut(part, judged[index]!)) return [];
    return [describeRun(part, judged[index]!)];
  });
}

function observe(
  invocation: Invocation,
  all: readonly Invocation[],
  run: ShellRun,
  steps: readonly Step[],
  output: string,
  landmarks: readonly Landmark[],
): RunPart {
  const { step } = invocation;
  const shownBy = steps.find((later) =>
    later.index > step.index &&
    later.args.some((arg) => step.outputFiles.includes(joinPath(later.folder, arg)))
  );
  const { start, end } = outputRangeOf(shownBy ?? step, landmarks, output.length);
  const others = all.filter((other) => other !== invocation);
  const neighbours = others.filter((other) =>
    outputRangeOf(other.step, landmarks, output.length).start === start
  );
  let text = output.slice(start, end);
  let sign = decidingSign(invocation, text, neighbours);
  if (sign !== null && neighbours.length > 0 && neighbours.every(({ name }) => name === invocation.name)) {
    const place = neighbours.filter((other) => other.step.index < step.index).length;
    const own = splitRuns(text, sign.reader, neighbours.length + 1)?.[place];
    if (own !== undefined) [sign, text] = [decidingSign(invocation, own, []), own];
  }
  const before = sign && beforeLaterFailure(invocation, neighbours, sign, text);
  if (before) [sign, text] = [decidingSign(invocation, before, []), before];
  // Some hosts put standard error after all of standard output.
  if (sign === null && text !== output && !others.some(({ kind }) => kind === invocation.kind)) {
    const elsewhere = decidingSign(invocation, output, others);
    if (elsewhere !== null && elsewhere.reader.tool !== "crash") [sign, text] = [elsewhere, output];
  }
  const view: View = shownBy ? throughFilter(shownBy.view, shownBy.program, shownBy.args) : step.view;
  const isShared = steps.some((other) => other !== step && !other.isPiped && !RELIABLE.has(other.program));
  return { invocation, run, text, view, sign, isShared, exitCode: ownExitCode(step, run, landmarks) };
}

/** In `cargo test && cargo clippy` one compiler speaks for both. What fails after this one's pass is the later one's. */
function beforeLaterFailure(
  invocation: Invocation,
  neighbours: readonly Invocation[],
  { reader, verdict }: Sign,
  text: string,
): string | null {
  if (reader.kind === "test" || !verdict.startsWith("fail")) return null;
  const sharing = neighbours.filter(({ runner }) => runner?.tools?.includes(reader.tool));
  if (!sharing.some(({ step }) => step.index > invocation.step.index)) return null;
  const before = text.slice(0, firstFailureAt(reader, text));
  const place = count(sharing, ({ step }) => step.index < invocation.step.index);
  const hasPassed = decidingSign(invocation, before, [])?.verdict === "passed" &&
    (invocation.kind === "test" || verdictSpans(reader, before).length > place);
  return hasPassed ? before : null;
}

function ownExitCode(step: Step, run: ShellRun, landmarks: readonly Landmark[]): number | null {
  if (step.decides && run.exitCode === 0) return 0;
  for (const landmark of landmarks) {
    if (landmark.status !== null && landmark.step.statusOf === step.index) return landmark.status;
    if (landmark.step.after.includes(step.index)) return 0;
    if (landmark.step.unless === step.index) return 1;
  }
  return null;
}

/** The invocation to which the line's failing exit code belongs, where that can be told. */
function culpritOf(
  run: ShellRun,
  steps: readonly Step[],
  seen: readonly RunPart[],
): RunPart | undefined {
  if (!run.exitCode) return undefined;
  const deciding = seen.filter(({ invocation, exitCode }) => invocation.step.decides && exitCode === null);
  const accused = deciding.find(({ sign }) => sign !== null && sign.verdict !== "passed");
  if (accused) return accused;
  const hasOtherSuspects = steps.some((step) =>
    step.decides && !RELIABLE.has(step.program) &&
    !seen.some(({ invocation }) => invocation.step.index === step.index)
  );
  const silent = deciding.filter(({ sign }) => sign === null);
  if (hasOtherSuspects) return undefined;
  return silent.length === 1 ? silent[0] : silent.length === 0 ? deciding.at(-1) : undefined;
}
