/** CI's verdict, as `gh pr checks`, `gh pr view` and `gh run` show it. */
import { unique } from "../../base/collections.ts";
import { cleanOutput } from "../output/clean.ts";
import { failureIn } from "../output/failures.ts";
import type { Step } from "../shell/step.ts";
import { NO_FAILURE, type Verification, type VerificationKind } from "./verification.ts";

interface CiJob {
  readonly name: string;
  readonly state: "passed" | "failed" | "pending";
}

/** A row of `gh pr checks`, a job of `gh run view` and `watch`, and the last word of `watch`. */
const ROWS = [
  /^(?<name>[^\t\n]+)\t(?<state>pass|fail|pending)\t/gm,
  /^(?<state>[✓X*]) (?<name>.+?)(?: in [\dhms]+)? \(ID \d+\)$/gm,
  /^(?:[✓X] )?Run (?<name>.+) \(\d+\) (?:has already )?completed with '(?<state>\w+)'/gm,
];
/** A flat object of `--json`: a check, or a run without its jobs. */
const JSON_CHECK = /\{[^{}]{0,1000}\}/g;
/** `--log-failed` puts the job, the step and the time before each line. */
const LOG_LINE = /^([^\t\n]+)\t[^\t\n]*\t\W?\d{4}-\d\d-\d\dT\S+ ?/gm;

/** Jobs that check something other than the code. */
const NOT_OF_THE_CODE =
  /review|bot\b|rabbit|copilot|deploy|preview|publish|release|sign|\bcla\b|\bdco\b|label|title|codecov|codeql|security|licen[cs]e|vercel|netlify|pages|changelog|triage/i;
const KINDS: readonly (readonly [RegExp, VerificationKind])[] = [
  [/test|spec|e2e|integration|\bunit/i, "test"],
  [/build|compile/i, "build"],
  [/type|tsc|mypy/i, "typecheck"],
  [/lint|fmt|format|clippy|\bvet\b|style/i, "lint"],
  [/\b(?:ci|checks?|verify|validate|ubuntu|linux|macos|windows)\b/i, "build"],
];

export function showsCi({ program, args: [noun, verb, ...rest] }: Step): boolean {
  return program === "gh" &&
    (noun === "run" && (verb === "view" || verb === "watch") ||
      noun === "pr" && (verb === "checks" || verb === "view" && rest.join().includes("statusCheckRollup")));
}

/** Null while the jobs run, and where none of them checks the code. */
export function ciVerification(step: Step, text: string): Verification | null {
  // `--watch` prints a job again each time that it looks.
  const latest = new Map(jobsIn(step, text).map((job) => [job.name, job]));
  const jobs = [...latest.values()].filter(({ name }) =>
    !NOT_OF_THE_CODE.test(name) && kindOf([name]) !== null
  );
  const failed = jobs.filter(({ state }) => state === "failed");
  const isWhole = step.view.filter === "none" && step.view.firstLines === null;
  if (
    failed.length === 0 && (jobs.length === 0 || !isWhole || jobs.some(({ state }) => state === "pending"))
  ) {
    return null;
  }
  const names = (failed.length > 0 ? failed : jobs).map(({ name }) => name);
  const log = failed.length === 0 ? "" : cleanOutput(text.replace(LOG_LINE, "").replaceAll("##[error]", ""));
  return {
    kind: kindOf(names)!,
    runner: "gh ci",
    isScript: true,
    isCi: true,
    tool: null,
    step: step.index,
    scope: { folder: step.folder, targets: [], filters: [] },
    masked: false,
    result: failed.length > 0 ? "failed" : "passed",
    quote: `CI ${failed.length > 0 ? "failed" : "passed"}: ${names.slice(0, 5).join(", ")}`,
    ...failed.length > 0 ? { ...failureIn(log, null, ""), failures: names } : NO_FAILURE,
    counts: null,
  };
}

function kindOf(names: readonly string[]): VerificationKind | null {
  return KINDS.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1] ?? null;
}

function jobsIn({ args }: Step, text: string): CiJob[] {
  if (args.includes("--log-failed")) {
    return unique(text.matchAll(LOG_LINE).map((match) => match[1]!)).map((name) => ({
      name,
      state: "failed",
    }));
  }
  const rows = ROWS.flatMap((row) => [...text.matchAll(row)].map(({ groups }) => groups!));
  const objects = [...text.matchAll(JSON_CHECK)].map(([object]) => {
    const field = (keys: string): string | undefined =>
      new RegExp(`"(?:${keys})": ?"([^"]+)"`).exec(object)?.[1];
    // The steps of a job are numbered.
    const name = object.includes('"number"') ? undefined : field("name|context") ?? field("workflowName");
    return { name, state: field("conclusion|bucket") ?? field("state|status") };
  });
  return [...rows, ...objects].flatMap(({ name, state = "" }): CiJob[] => {
    if (name === undefined || /^(?:skip|cancel|neutral)/i.test(state)) return [];
    const isPassed = /^(?:pass|success|✓)/i.test(state);
    return [{ name, state: isPassed ? "passed" : /^(?:fail|X$)/i.test(state) ? "failed" : "pending" }];
  });
}
