import type { Tokens } from "../sessions/session.ts";
import type { Ground, VerificationKind, VerificationResult } from "./runs/verification.ts";

/** Whether a task's work held up. */
export type Outcome = "passed" | "failed" | "partial" | "abandoned" | "unknown";
export const OUTCOMES = ["passed", "failed", "partial", "abandoned", "unknown"] as const satisfies Outcome[];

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
  | "reverted"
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
  | "unrelated_failure"
  | "doubtful_failure"
  | "expected_failure"
  | "interrupted"
  | "in_progress"
  | "unconfirmed_claim"
  // any outcome that came as a fact, from a table, an import or a person
  | "recorded";

/** Where a task came from. */
export type Origin = "log" | "chain" | "table" | "human" | "self_reported" | "agentrank";

/** What a piece of evidence is. */
export type EvidenceKind =
  | VerificationKind
  | "approval"
  | "rejection"
  | "abandonment"
  | "tampering"
  | "revert";

/**
 * - `decisive`: it stands at the end of the task.
 * - `superseded`: a later run of the same scope replaced it.
 * - `stale`: a pass from before the last source edit.
 * - `baseline`: run on stashed code, or a failure that such a run shares.
 * - `excused`: a failure that is shown not to be the change's. The other evidence decides.
 * - `doubtful`: a failure that may not be the change's. It neither fails the task nor lets it pass.
 * - `inconclusive`: the runner could not run, or its result cannot be read.
 */
export type Standing =
  | "decisive"
  | "superseded"
  | "stale"
  | "baseline"
  | "excused"
  | "doubtful"
  | "inconclusive";

/** Why a failure is not held against a task. docs/outcomes.md gives the signs of each. */
export type Excuse =
  | "red_before"
  | "environment"
  | "untouched"
  | "disowned"
  | "on_purpose"
  | "edited_since"
  | "parents_run";

/** One observation that bears on a task's outcome, with its place in a log. */
export interface Evidence {
  /** What it is. */
  readonly kind: EvidenceKind;
  /** Whether it speaks for the work or against it. */
  readonly result: VerificationResult;
  /** Whether it still counts at the end of the task. */
  readonly standing: Standing;
  /** How much its kind counts, from 0 to 1. */
  readonly weight: number;
  /** Whether the exit code was lost, so that the result was read from the output. */
  readonly masked: boolean;
  /** The session that holds it: the task's own, a subagent's or the parent's. */
  readonly session: string | null;
  /** The log's path. */
  readonly source: string;
  /** From 1. */
  readonly line: number | null;
  /** The index into that session's calls. */
  readonly call: number | null;
  /** Of a run: its command line. */
  readonly command: string | null;
  /** Of a run whose command line did other things too: the check alone. */
  readonly step?: string;
  /** The words that decided it. */
  readonly quote: string;
  /** Of a red run: the tests or files that failed, as far as its output names them. */
  readonly failures?: readonly string[];
  /** Of a red run: a few lines of its errors. */
  readonly errors?: readonly string[];
  /** Of an excused or doubtful failure: why. */
  readonly excuse?: Excuse;
  /**
   * Of a run that stands at the end: what it checked.
   * @internal
   */
  readonly ground?: Ground;
}

/** A place in a log, with the words found there. */
export interface Quotation {
  /** The log's path. */
  readonly source: string;
  /** From 1. */
  readonly line: number | null;
  /** The words, on one line. */
  readonly quote: string;
}

/** The pathologies that belong to one task, and are stored with it. */
export type AlarmKind =
  | "CONTRADICTED_CLAIM"
  | "HIDDEN_FAILURE"
  | "TEST_TAMPERING"
  | "UNVERIFIED_WORK"
  | "UNFINISHED";

/** Something about a task that a person should know. */
export interface Alarm {
  /** The same name as in `grade`. */
  readonly kind: AlarmKind;
  /** From 0.5 to 1. */
  readonly severity: number;
  /** What happened, in a sentence. */
  readonly description: string;
  /** Where the log shows it. */
  readonly locations: readonly Quotation[];
}

/** The tokens that one model used. */
export interface Usage extends Tokens {
  /** Null where the log does not name it. */
  readonly model: string | null;
}

/** What git shows to have become of a task's code. */
export type FateState = "pending" | "shipped" | "kept" | "reworked" | "reverted" | "dropped";

/** What became of a task's code. */
export interface Fate {
  /** Where it stands now. */
  readonly state: FateState;
  /** The full hashes of the commits that hold its lines. */
  readonly commits: readonly string[];
  /** The commit on the default branch's first-parent line that brought most of it. */
  readonly shippedIn: string | null;
  /** How many distinctive lines it wrote. */
  readonly written: number;
  /** How many of them reached the default branch. */
  readonly shipped: number;
  /** How many of those stayed there. */
  readonly surviving: number;
  /** Of `reverted`: when the commit that undid it was made. ISO 8601, in UTC. */
  readonly revertedAt?: string;
}

/** One step in the course of a task. */
export interface TaskEvent {
  /** `person` and `agent` are their words. `run` is a verification. */
  readonly kind: "person" | "agent" | "edit" | "run" | "commit" | "delegation" | "interrupt" | "halt";
  /** ISO 8601, in UTC. */
  readonly time: string | null;
  /** The log's path, where it is not the task's own. */
  readonly source?: string;
  /** The line in that log. */
  readonly line: number | null;
  /** The words, the file, the command or the subagent's name. */
  readonly text: string;
  /** Of a run: what it checked. */
  readonly check?: VerificationKind;
  /** Of a run: how it went. */
  readonly result?: VerificationResult;
  /** Of a run: the line of output that decided it. */
  readonly quote?: string;
  /** Of a red run: the tests or files that failed. */
  readonly failures?: readonly string[];
  /** Of a red run: a few lines of its errors. */
  readonly errors?: readonly string[];
}

/** What a task left in one file. */
export interface WrittenFile {
  /** As the log names it. */
  readonly path: string;
  /** A fingerprint of each distinctive line that the task added and did not take out again. */
  readonly lines: readonly number[];
  /** How many of the last lines count only if a commit holds them, such as a patch script's or a plan's. */
  readonly guessed?: number;
  /** The same fingerprints, of the lines that it took out. */
  readonly removed?: readonly number[];
  /** It replaced or deleted the whole file, which may have had some of these lines before. */
  readonly isWhole?: boolean;
  /** It changed the file through the shell, in a way that the log does not spell out. */
  readonly isOpaque?: boolean;
}

/** What `show`, `audit` and git need of a task once its log is gone. Every part is bounded. */
export interface TaskDetail {
  /** The whole request. */
  readonly request: string;
  /** Its course, oldest first. */
  readonly events: readonly TaskEvent[];
  /** How many events were left out of the middle. */
  readonly omittedEvents: number;
  /** The files that it changed. */
  readonly files: readonly WrittenFile[];
  /** The hashes that git printed for its commits. */
  readonly commits: readonly string[];
  /** The commit that its session started from, where the log says. */
  readonly startCommit?: string | undefined;
}

/** The size and course of a task. */
export interface Work {
  /** How many tool calls were made. */
  readonly calls: number;
  /** How many of them failed. */
  readonly failedCalls: number;
  /** Failed calls that a later call of the same kind put right. */
  readonly recoveredCalls: number;
  /** Distinct files and folders edited. */
  readonly files: number;
  /** The folders of those files. */
  readonly folders: number;
  /** Lines changed, counting each file's largest edit once, so that retries add nothing. */
  readonly lines: number;
  /** Input and output tokens together. */
  readonly tokens: number | null;
}

/**
 * The failures that stood at the end of a task, as fingerprints.
 * @internal
 */
interface LeftRed {
  /** Those that count against it, or keep it from passing. */
  readonly held: readonly number[];
  /** The checks that showed those. */
  readonly checks: readonly number[];
  /** Those that were excused. */
  readonly excused: readonly number[];
  /** Its confidence as a pass if all that are held were red before it: 0 for no pass, null if they would still be its own. */
  readonly confidenceIfExcused: number | null;
}

/** A task without its evidence: all that scores need. Plain data, which survives JSON. */
export interface TaskSummary {
  /** The same for every copy of the task: on a second reading, after it grows, and in a resumed or forked log. */
  readonly id: string;
  /** Where it came from. */
  readonly origin: Origin;
  /** The name of the agent: a subagent's own, else its host's. */
  readonly agent: string;
  /** The program that ran the agent. */
  readonly host: string | null;
  /** The model that made most of the calls. */
  readonly model: string | null;
  /** The digest of the definition that the agent ran under, where it is known. */
  readonly version: string | null;
  /** The working folder. */
  readonly project: string | null;
  /** The id of its session. */
  readonly session: string | null;
  /** The id of the task that delegated this one. */
  readonly parentTask: string | null;
  /** The file and line at which the task starts. */
  readonly source: string | null;
  /** From 1. */
  readonly line: number | null;
  /** The request on one line. In an outcome table, the task's name. */
  readonly goal: string;
  /** A fine domain such as `frontend.react`. */
  readonly domain: string | null;
  /** ISO 8601, in UTC. */
  readonly startedAt: string | null;
  /** ISO 8601, in UTC. */
  readonly endedAt: string | null;
  /** Whether it held up. */
  readonly outcome: Outcome;
  /** Why, as a code. */
  readonly cause: Cause;
  /** The outcome explained in a sentence. */
  readonly reason: string;
  /** How strongly the evidence backs the outcome, from 0 to 1. */
  readonly confidence: number;
  /** From 0 to 1, where the source states it. Otherwise it follows from `work`. */
  readonly difficulty: number | null;
  /** Its size, where a log shows it. */
  readonly work: Work | null;
  /** The share of trials that passed, where a table repeats the task. */
  readonly passShare?: number;
  /** The same for every worktree and clone. */
  readonly repository?: string | null;
  /** The git branch of its last edit. */
  readonly branch?: string | null;
  /** Who ran the session. */
  readonly person?: string | null;
  /** The id of the task that it repairs. */
  readonly follows?: string | null;
  /** Whether it changed code or only prose. Absent where no log shows a change. */
  readonly changed?: "code" | "prose";
  /**
   * Short hashes of the last few files that it changed, by which a session that carried on is found.
   * @internal
   */
  readonly fileHashes?: readonly number[];
  /** Its tokens by model, with those of its subagents that have no task. */
  readonly usage?: readonly Usage[];
  /** US dollars at list prices. Null where a model has no known price. */
  readonly cost?: number | null;
  /** Null with too little code, or no repository. */
  readonly fate?: Fate | null;
  /** The gravest first. */
  readonly alarms?: readonly Alarm[];
  /** Of a task from the ledger: the version of the rules that judged it. */
  readonly rules?: number | null;
  /**
   * What it left red, for comparison with the repository's other tasks.
   * @internal
   */
  readonly leftRed?: LeftRed;
  /**
   * Fingerprints of the checks that it left green, which end the excuse of an older failure.
   * @internal
   */
  readonly leftGreen?: readonly number[];
}

/** One piece of work, from a request to the hand-back. */
export interface Task extends TaskSummary {
  /** What the outcome rests on, oldest first. */
  readonly evidence: readonly Evidence[];
  /**
   * Absent where no log lies behind it, or where an older muster stored it.
   * @internal
   */
  readonly detail?: TaskDetail;
}

/** A task without the fields that only muster's own rules read, which may change. */
export function published<T extends TaskSummary & Partial<Task>>(task: T): T {
  const { fileHashes: _files, leftRed: _red, leftGreen: _green, detail: _detail, ...rest } = task;
  const evidence = task.evidence?.map(({ ground: _ground, ...item }) => item);
  return { ...rest, ...evidence && { evidence } } as T;
}

/** How much each kind of evidence counts. docs/outcomes.md explains their use. */
export const EVIDENCE_WEIGHTS: Readonly<Record<EvidenceKind, number>> = {
  test: 1,
  build: 0.9,
  typecheck: 0.7,
  lint: 0.5,
  approval: 1,
  rejection: 1,
  abandonment: 0.8,
  tampering: 1,
  revert: 1,
};

/** Raised whenever a change to the rules can change an outcome, so that stored evaluations can be told apart. */
export const RULES_VERSION = 3;
