import type { VerificationKind, VerificationResult } from "./verification.ts";

export const OUTCOMES = ["passed", "failed", "partial", "abandoned", "unknown"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Why a task has its outcome. */
export type Cause =
  // passed
  | "verified"
  | "approved"
  // failed
  | "tests_failed"
  | "build_failed"
  | "tests_tampered"
  | "rejected"
  // partial
  | "lint_failed"
  | "typecheck_failed"
  // abandoned
  | "stopped_mid_work"
  // unknown
  | "no_verification"
  | "stale_pass"
  | "static_only"
  | "result_unreadable"
  | "runner_error"
  | "preexisting_failure"
  | "interrupted"
  | "in_progress"
  | "unconfirmed_claim"
  // any outcome that came as a fact, from a table, an import or a person
  | "recorded";

/** Where a task came from. */
export type Origin = "log" | "chain" | "table" | "human" | "self_reported" | "agentrank";

export type EvidenceKind = VerificationKind | "approval" | "rejection" | "abandonment" | "tampering";

/**
 * - `decisive`: it stands at the end of the task.
 * - `superseded`: a later run of the same scope replaced it.
 * - `stale`: a pass from before the last source edit.
 * - `baseline`: run on stashed code, or a failure that such a run shares.
 * - `inconclusive`: the runner could not run, or its result cannot be read.
 */
export type Standing = "decisive" | "superseded" | "stale" | "baseline" | "inconclusive";

/** One observation that bears on a task's outcome, with its place in a log. */
export interface Evidence {
  readonly kind: EvidenceKind;
  readonly result: VerificationResult;
  readonly standing: Standing;
  readonly weight: number;
  /** Whether the exit code was lost, so that the result was read from the output. */
  readonly masked: boolean;
  /** The session that holds it: the task's own, a subagent's or the parent's. */
  readonly session: string | null;
  readonly source: string;
  readonly line: number | null;
  /** The index into that session's calls. */
  readonly call: number | null;
  readonly command: string | null;
  readonly quote: string;
}

/** The size and course of a task. */
export interface Work {
  readonly calls: number;
  readonly failedCalls: number;
  /** Failed calls that a later call of the same kind put right. */
  readonly recoveredCalls: number;
  /** Distinct files and folders edited. */
  readonly files: number;
  readonly folders: number;
  /** Lines changed, counting each file's largest edit once, so that retries add nothing. */
  readonly lines: number;
  /** Input and output tokens together. */
  readonly tokens: number | null;
}

/** A task without its evidence: all that scores need. Plain data, which survives JSON. */
export interface TaskSummary {
  /** The same for every copy of the task: on a second reading, after it grows, and in a resumed or forked log. */
  readonly id: string;
  readonly origin: Origin;
  readonly agent: string;
  readonly host: string | null;
  readonly model: string | null;
  /** The digest of the definition that the agent ran under, where it is known. */
  readonly version: string | null;
  readonly project: string | null;
  readonly session: string | null;
  /** The id of the task that delegated this one. */
  readonly parentTask: string | null;
  /** The file and line at which the task starts. */
  readonly source: string | null;
  readonly line: number | null;
  /** The request on one line. In an outcome table, the task's name. */
  readonly goal: string;
  /** A fine domain such as `frontend.react`. */
  readonly domain: string | null;
  /** ISO 8601, in UTC. */
  readonly startedAt: string | null;
  readonly endedAt: string | null;
  readonly outcome: Outcome;
  readonly cause: Cause;
  /** The outcome explained in a sentence. */
  readonly reason: string;
  /** How strongly the evidence backs the outcome, from 0 to 1. */
  readonly confidence: number;
  /** From 0 to 1, where the source states it. Otherwise it follows from `work`. */
  readonly difficulty: number | null;
  readonly work: Work | null;
  /** The share of trials that passed, where a table repeats the task. */
  readonly passShare?: number;
}

/** One piece of work, from a request to the hand-back. */
export interface Task extends TaskSummary {
  readonly evidence: readonly Evidence[];
}

/** How much each kind of evidence counts. docs/scoring.md explains their use. */
export const EVIDENCE_WEIGHTS: Readonly<Record<EvidenceKind, number>> = {
  test: 1,
  build: 0.9,
  typecheck: 0.7,
  lint: 0.5,
  approval: 1,
  rejection: 1,
  abandonment: 0.8,
  tampering: 1,
};

/** Raised whenever a change to the rules can change an outcome, so that stored evaluations can be told apart. */
export const RULES_VERSION = 1;
