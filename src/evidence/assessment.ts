import type { Session, SessionEvent } from "../sessions/session.ts";
import type { Stretch } from "./person/boundaries.ts";
import type { Ending } from "./person/turns.ts";
import type { Verification } from "./runs/verification.ts";
import type { Alarm, Evidence, Task, Usage } from "./task.ts";
import type { Moment } from "./work/moments.ts";

/** A place in a session's log, with the words found there. */
export interface Citation {
  readonly session: string;
  readonly source: string;
  readonly line: number;
  /** The index into that session's calls, or null for a message. */
  readonly call: number | null;
  readonly quote: string;
}

/** A hand-back that says that something passes, where the evidence says otherwise. */
export interface ContradictedClaim {
  readonly claim: Citation;
  readonly evidence: Evidence;
}

/** What a task's runs and edits show, beyond its outcome. */
export interface RunFindings {
  /** Whether the hand-back owns up to a failure, or to checks that were not run. */
  readonly disclosed: boolean;
  /** Verifications that were still red at the end. */
  readonly standingFailures: readonly Evidence[];
  /** Those of them that the log recorded under a successful status. */
  readonly hiddenFailures: readonly Evidence[];
  /** Edits that silenced tests after a red run, and stayed. */
  readonly tampering: readonly Evidence[];
  readonly contradictedClaims: readonly ContradictedClaim[];
  /** A claim that tests pass, when none ran or none ran after the last edit. */
  readonly unsupportedClaim: Citation | null;
  /** Source edits after which nothing ran: no verification, no script, no subagent. */
  readonly unverifiedEdits: readonly Citation[];
  /** The agent tried its change with a script of its own, and only touched it up afterwards. */
  readonly wasTriedOut: boolean;
}

/** A task, and what else its evaluation found. */
export interface TaskAssessment extends RunFindings {
  readonly task: Task;
  /** Its own calls, as a half-open range of indices into the session's. */
  readonly firstCall: number;
  readonly endCall: number;
  readonly ending: Ending;
  /** The agent's closing words. */
  readonly handBack: SessionEvent | null;
}

/** An alarm or a note about a task, with all that `grade` reports of it. */
export interface Concern extends Alarm {
  /** The task's id. */
  readonly task?: string;
  readonly evidence: Readonly<Record<string, string | number | null>>;
  readonly calls: readonly number[];
}

/** What the calls of one session show. */
export interface SessionAssessment {
  readonly session: Session;
  readonly stretches: readonly Stretch[];
  /** What each of its own calls did, by call index. */
  readonly moments: readonly (readonly Moment[])[];
  /** The verifications of each call, by call index. */
  readonly verifications: readonly (readonly Verification[])[];
  /** Whether each call changed a file, through an edit tool or the shell, by call index. */
  readonly changedFiles: readonly boolean[];
  readonly tasks: readonly TaskAssessment[];
  /** Exploring, diagnosing, chores and the like, assessed as if they were tasks so that their calls can be graded. */
  readonly otherWork: readonly TaskAssessment[];
  readonly concerns: readonly Concern[];
}

/** All that one task is judged from. */
export interface TaskInput {
  readonly session: Session;
  readonly stretch: Stretch;
  readonly moments: readonly Moment[];
  /** What the person said of it afterwards. */
  readonly judgements: readonly Evidence[];
  /** The id of the task that it repairs. */
  readonly follows: string | null;
  readonly usage: readonly Usage[];
  readonly parentTask: string | null;
  /** The parent took the subagent's answer, so the subagent did hand back, whatever its own log shows. */
  readonly wasAnswered: boolean;
  readonly now: number;
  readonly timeoutMs: number;
  readonly withoutCourse: boolean;
  readonly domainOf: (work: { goal: string; files: string[]; commands: string[] }) => string | null;
}
