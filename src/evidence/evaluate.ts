/** The one way from sessions to tasks. Every command takes these two steps, whatever it does between them. */
import { byText, sum, unique } from "../base/collections.ts";
import { isoTime } from "../base/time.ts";
import { linkFamily } from "../sessions/family.ts";
import { Replays } from "../sessions/replays.ts";
import type { Session } from "../sessions/session.ts";
import { type Trail, trailsOf } from "./across/copies.ts";
import { type AssessOptions, assessSessions } from "./assess.ts";
import type { SessionAssessment } from "./assessment.ts";
import type { Fact } from "./facts.ts";
import { settle } from "./settle.ts";
import { withLintRepairExcused } from "./standing/lint_repair.ts";
import type { Evidence, Task } from "./task.ts";
import { type Spending, spendingOf } from "./work/spending.ts";

export interface JudgingOptions extends AssessOptions {
  /** The agent's name for a log that gives none. */
  readonly agentId?: string;
}

/** What outlives a session. It is stored: keys may be added, and never changed or removed. */
export interface SessionSummary {
  readonly id: string;
  readonly parent: string | null;
  readonly agent: string;
  readonly host: string;
  readonly project: string | null;
  readonly source: string;
  readonly endedAt: string | null;
  readonly calls: number;
  readonly badLines: number;
  readonly unknownRecords: number;
  /** The names of the agents that it handed work to. */
  readonly delegatedTo?: readonly string[];
  /** All of its own tokens, turn by turn. */
  readonly spending?: readonly Spending[];
  /** The last few checks that passed outside any task. They may show that another session's red run is green now. */
  readonly greenChecks?: readonly GreenCheck[];
  readonly trail?: Trail;
}

/** A verification that passed. */
interface GreenCheck extends Pick<Evidence, "kind" | "ground"> {
  /** When its turn ended: ISO 8601, in UTC. */
  readonly time: string;
  readonly branch: string | null;
}

export const MOST_GREEN_CHECKS = 10;

export interface AssessedSession extends SessionAssessment {
  readonly summary: SessionSummary;
}

/** Each task of these sessions once, under the facts. */
export function evaluate(
  sessions: readonly Session[],
  facts: readonly Fact[],
  options: JudgingOptions,
): Task[] {
  const assessed = assessFamily(sessions, options);
  return settle(tasksIn(assessed), facts, assessed.map(({ summary }) => summary));
}

/**
 * The first step, and all that needs the logs: it links subagents and resumed logs, splits and decides. Families
 * that share no call can take it apart, in any order. `settle` is the second.
 */
export function assessFamily(
  sessions: readonly Session[],
  options: JudgingOptions,
  replays: Replays = new Replays(),
): AssessedSession[] {
  const linked = linkFamily(sessions);
  return summarised(assessLinked(options.withoutGrading ? linked : replays.mark(linked), options));
}

export function assessLinked(linked: readonly Session[], options: JudgingOptions): SessionAssessment[] {
  // A subagent is judged with the first parent that reaches it, which should be the copy that went furthest.
  const order = linked.toSorted((a, b) =>
    b.calls.length - a.calls.length || (b.endedAt ?? 0) - (a.endedAt ?? 0) || byText(a.id, b.id)
  );
  const assessed = new Map(assessSessions(order, options).map((each) => [each.session, each]));
  return linked.map((session) => finished(assessed.get(session)!, options));
}

export function summarised(family: readonly SessionAssessment[]): AssessedSession[] {
  const trails = trailsOf(family);
  return family.map((each, index) => ({ ...each, summary: summaryOf(each, trails[index]!) }));
}

export function tasksIn(assessed: readonly SessionAssessment[]): Task[] {
  return assessed.flatMap(({ tasks }) => tasks.map(({ task }) => task));
}

function finished(assessment: SessionAssessment, options: JudgingOptions): SessionAssessment {
  const { session } = assessment;
  const tasks = assessment.tasks.map((each) => {
    const task = session.capabilities.hidesEdits
      ? withLintRepairExcused(each.task, session, options)
      : each.task;
    return {
      ...each,
      task: task.agent === "unknown" ? { ...task, agent: options.agentId ?? task.agent } : task,
    };
  });
  return { ...assessment, tasks };
}

function summaryOf({ session, otherWork }: SessionAssessment, trail: Trail): SessionSummary {
  const { id, parent, agent, host, project, source, endedAt, calls, unread } = session;
  const greenChecks = otherWork.flatMap(({ task: { evidence, endedAt: time, branch = null } }) =>
    evidence.flatMap(({ kind, result, standing, ground }) =>
      time !== null && ground && result === "passed" && standing === "decisive"
        ? { time, branch, kind, ground }
        : []
    )
  ).slice(-MOST_GREEN_CHECKS);
  return {
    id,
    parent,
    agent,
    host,
    project,
    source,
    endedAt: isoTime(endedAt),
    calls: calls.length,
    delegatedTo: unique(calls.flatMap(({ delegation }) => delegation?.agent ?? [])),
    badLines: unread.badLines,
    unknownRecords: sum(unread.unknownRecords.values(), (count) => count),
    spending: spendingOf(session),
    ...greenChecks.length > 0 && { greenChecks },
    trail,
  };
}
