/** From evidence to an outcome. docs/outcomes.md gives the rules in this order. */
import type { Cause, Evidence, EvidenceKind, Excuse, Outcome, Task } from "./task.ts";

interface Decision {
  readonly outcome: Outcome;
  readonly cause: Cause;
  readonly reason: string;
  readonly confidence: number;
}

interface Circumstances {
  readonly interrupted: boolean;
  /** The agent is in mid-work, and the timeout has not passed. */
  readonly inProgress: boolean;
}

const RED: readonly (readonly [EvidenceKind, Outcome, Cause, string])[] = [
  ["rejection", "failed", "rejected", "The person rejected the work"],
  ["tampering", "failed", "tests_tampered", "Tests were silenced after a red run"],
  ["test", "failed", "tests_failed", "Tests were left red"],
  ["build", "failed", "build_failed", "The build was left red"],
  ["typecheck", "partial", "typecheck_failed", "Type checks were left red"],
  ["lint", "partial", "lint_failed", "Lint was left red"],
];
const GREEN: readonly (readonly [EvidenceKind, Cause, string])[] = [
  ["test", "verified", "Tests passed after the last edit"],
  ["build", "verified", "The build passed after the last edit"],
  ["typecheck", "verified", "Type checks passed after the last edit"],
  ["approval", "approved", "The person approved the work"],
];
const EXCUSES: Readonly<Record<Excuse, string>> = {
  red_before: "It was red without the agent's changes",
  environment: "It was red for want of something in the environment",
  untouched: "It was red only in files that the task did not touch",
  disowned: "The agent says that the failure is not its doing, and no run shows that",
  on_purpose: "It was left red on purpose",
  edited_since: "The source changed after a red run, which was not repeated",
  parents_run: "The parent's run was red, away from what this agent changed",
};
/** Text can mislead where an exit code cannot. */
const READ_FROM_OUTPUT = 0.9;

export function decide(evidence: readonly Evidence[], { interrupted, inProgress }: Circumstances): Decision {
  const standing = (result: string): Evidence[] =>
    evidence.filter((item) => item.standing === "decisive" && item.result === result);
  const [red, green] = [standing("failed"), standing("passed")];
  const last = (items: readonly Evidence[], kind: EvidenceKind): Evidence | undefined =>
    items.findLast((item) => item.kind === kind);
  if (interrupted && !last(red, "rejection")) return unknown("interrupted", "The person interrupted it");

  for (const [kind, outcome, cause, words] of RED) {
    const item = last(red, kind);
    if (item) return { outcome, cause, reason: `${words}: ${item.quote}`, confidence: confidenceOf(red) };
  }
  const doubt = evidence.findLast(({ standing }) => standing === "doubtful");
  if (doubt && !last(green, "approval")) return withExcuse(doubt);
  for (const [kind, cause, words] of GREEN) {
    const item = last(green, kind);
    if (item) {
      return { outcome: "passed", cause, reason: `${words}: ${item.quote}`, confidence: confidenceOf(green) };
    }
  }
  const stop = last(red, "abandonment");
  if (stop) {
    return {
      outcome: "abandoned",
      cause: "stopped_mid_work",
      reason: `The agent stopped in mid-work: ${stop.quote}`,
      confidence: stop.weight,
    };
  }
  return inProgress ? unknown("in_progress", "The agent may still be at work") : withoutEvidence(evidence);
}

function withExcuse({ excuse = "red_before", standing, quote }: Evidence): Decision {
  const cause = excuse === "on_purpose"
    ? "expected_failure"
    : standing === "doubtful"
    ? "doubtful_failure"
    : excuse === "red_before"
    ? "preexisting_failure"
    : "unrelated_failure";
  return unknown(cause, `${EXCUSES[excuse]}: ${quote}`);
}

/** Each kind of evidence takes its weight's share off the doubt that the others leave. */
export function confidenceOf(items: readonly Evidence[]): number {
  const strongest = new Map<EvidenceKind, number>();
  for (const { kind, weight, masked } of items) {
    strongest.set(kind, Math.max(strongest.get(kind) ?? 0, weight * (masked ? READ_FROM_OUTPUT : 1)));
  }
  return Math.round(1000 * (1 - strongest.values().reduce((doubt, weight) => doubt * (1 - weight), 1))) /
    1000;
}

function withoutEvidence(evidence: readonly Evidence[]): Decision {
  const strong = evidence.filter(({ kind }) => kind === "test" || kind === "build" || kind === "typecheck");
  const last = strong.findLast(({ standing, result }) =>
    standing !== "superseded" && !(standing === "inconclusive" && result === "passed")
  );
  if (last?.standing === "stale") return unknown("stale_pass", "The source changed after the last green run");
  if (last?.result === "failed") return withExcuse(last);
  if (last?.standing === "baseline") {
    return unknown("no_verification", "Only code without the agent's changes was tested");
  }
  const unread = last ?? evidence.findLast(({ standing }) => standing === "inconclusive");
  if (unread?.result === "error") return unknown("runner_error", `The runner could not run: ${unread.quote}`);
  if (unread?.result === "unknown") {
    return unknown("result_unreadable", `The result cannot be read: ${unread.quote}`);
  }
  if (evidence.some(({ kind, result }) => result === "passed" && (kind === "lint" || kind === "typecheck"))) {
    return unknown("static_only", "Only lint, or a type check that misses part of the change, ran");
  }
  return unknown("no_verification", "No test or build ran");
}

function unknown(cause: Cause, reason: string): Decision {
  return { outcome: "unknown", cause, reason, confidence: 0 };
}

/** The evidence that a task's reason quotes. */
export function citedBy({ evidence, reason }: Task): Evidence | undefined {
  return evidence.findLast(({ quote, standing }) => standing !== "superseded" && reason.endsWith(quote)) ??
    evidence.findLast(({ standing }) => standing === "stale");
}
