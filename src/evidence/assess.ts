/** From a family of sessions to its tasks. */
import { classifyWork } from "../domains/work/classify.ts";
import type { Session } from "../sessions/session.ts";
import { withAlarms } from "./alarms/alarms.ts";
import { assessTask } from "./assess_task.ts";
import type { SessionAssessment, TaskAssessment } from "./assessment.ts";
import { type Stretch, stretchesOf } from "./person/boundaries.ts";
import { judgementsIn } from "./person/judgements.ts";
import { turnsOf } from "./person/turns.ts";
import type { CustomRunner } from "./runners/runner.ts";
import type { Usage } from "./task.ts";
import { isCode } from "./work/files.ts";
import { isSourceEdit, isVerification, type Moment } from "./work/moments.ts";
import { comesBefore, usageByModel } from "./work/spending.ts";
import { Timeline } from "./work/timeline.ts";

export interface AssessOptions {
  /** Epoch milliseconds. Work that stopped less than the timeout before it may still be going on. */
  readonly now: number;
  /** Default: 30. */
  readonly abandonmentTimeoutMinutes?: number;
  readonly runners?: readonly CustomRunner[];
  /** The config's domains. */
  readonly domains?: Parameters<typeof classifyWork>[1];
  /** Leaves each task's request and events empty, which saves time and memory. */
  readonly withoutCourse?: boolean;
  /** Leaves out what only `grade` has a use for: the marks on replayed calls, and `otherWork` with no check that passed. */
  readonly withoutGrading?: boolean;
  /** The work that a main session began before this line is only the background of what follows, and is not judged. */
  readonly fromLine?: number;
}

const NONE: readonly never[] = Object.freeze([]);

/** What a subagent's task takes from the task that delegated it. */
interface Delegator {
  readonly task: string | null;
  readonly moments: readonly Moment[];
  readonly wasAnswered: boolean;
}

interface LinkedFamily {
  readonly timeline: Timeline;
  readonly stretches: ReadonlyMap<Session, readonly Stretch[]>;
  readonly delegators: Map<Session, Delegator>;
  /** The subagents whose tokens have found their task. */
  readonly counted: Set<Session>;
}

/** Assesses sessions that may have delegated to each other, in the order given. */
export function assessSessions(sessions: readonly Session[], options: AssessOptions): SessionAssessment[] {
  const timeline = new Timeline(sessions, options.runners ?? []);
  const stretches = new Map(sessions.map((each) => [each, stretchesOf(each, turnsOf(each, timeline))]));
  const family: LinkedFamily = { timeline, stretches, delegators: new Map(), counted: new Set() };
  const assessed = new Map<Session, SessionAssessment>();
  const assess = (session: Session): void => {
    const own = timeline.own(session);
    assessed.set(
      session,
      withAlarms({
        session,
        stretches: stretches.get(session)!,
        verifications: own.map((moments) =>
          moments.some(isVerification)
            ? moments.filter(isVerification).map(({ verification }) => verification)
            : NONE
        ),
        moments: own,
        changedFiles: own.map((moments) => moments.some(({ type }) => type === "edit")),
        ...assessStretches(session, family, options),
      }),
    );
  };
  const visit = (top: Session): void => {
    const waiting = [top];
    for (let session = waiting.pop(); session !== undefined; session = waiting.pop()) {
      if (assessed.has(session)) continue;
      assess(session);
      for (const child of timeline.childrenOf(session).reverse()) waiting.push(child);
    }
  };
  // Parents first, so that each subagent knows its delegator.
  sessions.filter(({ parent }) => parent === null).forEach(visit);
  sessions.forEach(visit);
  return sessions.map((session) => assessed.get(session)!);
}

function assessStretches(
  session: Session,
  family: LinkedFamily,
  options: AssessOptions,
): Pick<SessionAssessment, "tasks" | "otherWork"> {
  const { timeline, delegators } = family;
  const stretches = family.stretches.get(session)!;
  const usageOf = usageCounter(session);
  const delegator = delegators.get(session);
  const judged = judgementsIn(session, stretches);
  const [tasks, otherWork]: [TaskAssessment[], TaskAssessment[]] = [[], []];

  for (const stretch of stretches) {
    const { turns, own, isTask } = stretch;
    const [firstCall, endCall] = [turns[0]!.firstCall, turns.at(-1)!.endCall];
    const usage = usageOf(stretch);
    const isBackground = session.parent === null && (turns[0]!.prompt?.line ?? 0) < (options.fromLine ?? 0);
    if (firstCall === endCall || isBackground) continue;
    const moments = turns.length === 1 ? turns[0]!.moments : timeline.between(session, firstCall, endCall);
    const noteSubagents = (task: string | null): void => {
      for (let index = firstCall; index < endCall; index++) {
        const { delegation, status } = session.calls[index]!;
        const child = delegation && timeline.childOf(session, index);
        const wasAnswered = status === "not_run" || status === "ok" && !delegation?.isAsync;
        if (child) delegators.set(child, { task, moments, wasAnswered });
      }
    };
    const judgedMoments = [...moments, ...delegator ? verdictOfParent(moments, delegator) : []];
    if (!isTask && options.withoutGrading && !judgedMoments.some(isPass)) {
      noteSubagents(null);
      continue;
    }
    const helpers = isTask ? helpersOf(session, firstCall, own.at(-1)!.endCall, family) : [];
    const assessment = assessTask({
      session,
      stretch,
      moments: judgedMoments,
      ...judged(stretch),
      usage: usageByModel([...usage, ...helpers.flatMap(repliesOf)]),
      parentTask: delegator?.task ?? null,
      wasAnswered: delegator?.wasAnswered ?? false,
      now: options.now,
      withoutCourse: options.withoutCourse ?? false,
      timeoutMs: (options.abandonmentTimeoutMinutes ?? 30) * 60_000,
      domainOf: (work) => classifyWork(work, options.domains),
    });
    (isTask ? tasks : otherWork).push(assessment);
    noteSubagents(isTask ? assessment.task.id : null);
  }
  return { tasks, otherWork };
}

function isPass(moment: Moment): boolean {
  return isVerification(moment) && moment.verification.result === "passed";
}

/** The subagents of a range of calls, and theirs, that have no task. Each is given once. */
function helpersOf(session: Session, firstCall: number, endCall: number, family: LinkedFamily): Session[] {
  const helpers: Session[] = [];
  const collect = (parent: Session, from: number, end: number): void => {
    for (let index = from; index < end; index++) {
      const child = parent.calls[index]!.delegation && family.timeline.childOf(parent, index);
      if (!child || family.counted.has(child)) continue;
      family.counted.add(child);
      if (!family.stretches.get(child)!.some(({ isTask }) => isTask)) helpers.push(child);
    }
  };
  collect(session, firstCall, endCall);
  for (const helper of helpers) collect(helper, helper.inheritedCalls, helper.calls.length);
  return helpers;
}

/** The parent's next verifications, for a subagent that changed code and did not verify it. */
function verdictOfParent(own: readonly Moment[], { moments }: Delegator): Moment[] {
  const lastEdit = own.findLastIndex(isSourceEdit);
  const isConclusive = (moment: Moment): boolean =>
    isVerification(moment) && /^(?:passed|failed)$/.test(moment.verification.result);
  const wroteCode = own.some((moment) => isSourceEdit(moment) && isCode(moment.edit.path));
  if (!wroteCode || own.slice(lastEdit).some(isConclusive)) return [];
  const after = moments.slice(moments.indexOf(own.at(-1)!) + 1);
  const nextEdit = after.findIndex(isSourceEdit);
  return after.slice(0, nextEdit === -1 ? undefined : nextEdit).filter(isVerification);
}

function repliesOf({ usage, inheritedCalls }: Session): Usage[] {
  return usage.filter(({ position }) => position >= inheritedCalls);
}

/** Gives the replies of each stretch's own turns. It must be given the stretches in order. */
function usageCounter({ usage, inheritedCalls }: Session): (stretch: Stretch) => Usage[] {
  let at = 0;
  return ({ turns, own, next }) => {
    const from = at;
    while (at < usage.length && comesBefore(usage[at]!, next?.prompt)) at++;
    const end = turns[own.length]?.prompt;
    return usage.slice(from, at).filter((reply) =>
      reply.position >= inheritedCalls && comesBefore(reply, end)
    );
  };
}
