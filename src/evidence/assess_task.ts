/** One stretch of a session, with its moments, as a task. */
import { sum, tally } from "../base/collections.ts";
import type { Session, SessionEvent } from "../sessions/session.ts";
import { shortId } from "../text/hash.ts";
import { oneLine } from "../text/plain.ts";
import type { Citation, Ending, TaskAssessment } from "./assessment.ts";
import type { Stretch, Turn } from "./boundaries.ts";
import { contradictedClaims, discloses, unsupportedClaim } from "./claims.ts";
import { endOf, type TurnEnd } from "./ending.ts";
import { isCode } from "./files.ts";
import { personsEvidence } from "./judgements.ts";
import { callOf, isSourceEdit, isVerification, type Moment } from "./moments.ts";
import { decide } from "./outcome.ts";
import { evidenceOf, weigh, type Weighed } from "./standing.ts";
import { findTampering } from "./tampering.ts";
import { type Evidence, EVIDENCE_WEIGHTS } from "./task.ts";
import { workOf } from "./work.ts";

export interface TaskInput {
  readonly session: Session;
  readonly stretch: Stretch;
  readonly moments: readonly Moment[];
  readonly edited: (firstCall: number, endCall: number) => boolean;
  readonly tokens: number | null;
  readonly parentTask: string | null;
  /** The parent took the subagent's answer, so the subagent did hand back, whatever its own log shows. */
  readonly wasAnswered: boolean;
  readonly now: number;
  readonly timeoutMs: number;
  readonly domainOf: (work: { goal: string; files: string[]; commands: string[] }) => string | null;
}

const GOAL_LENGTH = 200;
/** A long red-green cycle leaves many runs that no longer matter. */
const MOST_PAST_EVIDENCE = 20;

export function assessTask(input: TaskInput): TaskAssessment {
  const { session, stretch, moments } = input;
  const { turns } = stretch;
  const [firstCall, endCall] = [turns[0]!.firstCall, turns.at(-1)!.endCall];
  const calls = session.calls.slice(firstCall, endCall);
  const request = (turns.find(({ kind }) => kind === "request") ?? turns[0]!).prompt;
  const goal = goalOf(request);
  const { ending, closing } = endingOf(input);
  const handBack = ending === "handed_back" ? closing : null;
  const disclosed = handBack !== null && discloses(handBack.text);

  const weighed = asAnswer(weigh(moments), input, disclosed);
  const tampering = findTampering(
    moments,
    turns.map(({ prompt }) => prompt?.text.slice(0, 2000) ?? "").join("\n"),
  );
  const times = [...turns.flatMap(({ prompt, events }) => [prompt, ...events]), ...calls].flatMap((each) =>
    each?.time ?? []
  );
  const endedAt = times.length === 0 ? null : times.reduce((a, b) => Math.max(a, b));
  const stop = abandonment(input, ending, closing, endedAt);
  const verified = weighed.map(evidenceOf);
  const evidence = [
    ...trimmed(verified),
    ...tampering,
    ...personsEvidence(stretch, session, input.edited),
    ...stop,
  ];
  const inProgress = ending === "mid_work" && stretch.next === null && endedAt !== null;
  const isRed = ({ standing, result }: Evidence): boolean => standing === "decisive" && result === "failed";

  return {
    task: {
      id: taskId(session, firstCall, turns[0]!),
      origin: "log",
      agent: session.agent,
      host: session.host,
      model: tally(calls.flatMap(({ model }) => model ?? []))[0]?.[0] ?? session.model,
      version: null,
      project: session.project,
      session: session.id,
      parentTask: input.parentTask,
      source: session.source,
      line: request?.line ?? calls[0]?.line ?? null,
      goal,
      domain: input.domainOf({
        goal,
        files: moments.flatMap((moment) => moment.type === "edit" ? moment.edit.path || [] : []),
        commands: moments.filter(isVerification).map(({ run }) => run.command.slice(0, 300)),
      }),
      startedAt: isoTime(times.length === 0 ? null : times.reduce((a, b) => Math.min(a, b))),
      endedAt: isoTime(endedAt),
      ...decide(evidence, {
        interrupted: ending === "interrupted",
        inProgress: inProgress || ending === "halted" && stretch.next === null,
      }),
      difficulty: null,
      work: workOf(session, firstCall, endCall, moments, input.tokens),
      evidence,
    },
    firstCall,
    endCall,
    ending,
    handBack: closing,
    disclosed,
    standingFailures: verified.filter(isRed),
    hiddenFailures: verified.filter((item, index) =>
      isRed(item) && item.masked && callOf(weighed[index]!.moment).status === "ok"
    ),
    tampering,
    contradictedClaims: handBack && !disclosed ? contradictedClaims(handBack, session, moments, weighed) : [],
    unsupportedClaim: handBack && !disclosed ? unsupportedClaim(handBack, session, moments) : null,
    unverifiedEdits: unverifiedEdits(moments),
  };
}

/** A review tests other people's code, and an agent that is asked why tests fail, and says, has not broken them. */
function asAnswer(
  weighed: Weighed[],
  { stretch: { turns }, moments }: TaskInput,
  disclosed: boolean,
): Weighed[] {
  if (moments.some(isSourceEdit) || !turns.every(({ kind }) => kind === "question" || kind === "review")) {
    return weighed;
  }
  return weighed.map((item) => {
    const isAnswer = turns[0]!.kind === "review" || disclosed && item.moment.verification.result === "failed";
    return isAnswer && item.standing === "decisive" ? { ...item, standing: "baseline" } : item;
  });
}

/** A resumed or forked log repeats the first call and its prompt, and may change everything else. */
function taskId(session: Session, firstCall: number, { prompt }: Turn): string {
  const call = session.calls[firstCall];
  const origin = session.capabilities.globalIds && call ? prompt?.id : `${session.id} ${firstCall}`;
  const subject = call?.runs[0]?.command.slice(0, 100) ?? call?.edits[0]?.path;
  return shortId(
    [session.agent === session.host, origin, prompt?.text.slice(0, 100), call?.id, call?.tool, subject].join(
      "\n",
    ),
  );
}

function goalOf(prompt: SessionEvent | null): string {
  const text = prompt?.text.replace(
    /^Implement the following plan:\s*#*|^<uploaded_files>[^<]{0,400}<\/uploaded_files>/,
    "",
  ) ?? "";
  return oneLine(text.slice(0, 4 * GOAL_LENGTH), GOAL_LENGTH) || "(no request in the log)";
}

/** The end of the last turn that did the work. A later "commit it" or "thanks" does not reopen it. */
function endingOf({ session, stretch: { turns }, moments, wasAnswered }: TaskInput): TurnEnd {
  const own = moments.filter((moment) => moment.session === session);
  const lastWork = own.findLast(({ type }) => type === "edit" || type === "verification")?.call ?? -1;
  const from = Math.max(0, turns.findLastIndex((turn) => turn.firstCall <= lastWork));
  const ends = turns.slice(from).map((turn) => endOf(turn, session));
  const end = ends.find(({ ending }) => ending === "handed_back") ??
    ends.findLast(({ ending }) => ending !== "mid_work") ?? ends.at(-1)!;
  // Tools that keep transcripts in git copy the log in the middle of a commit.
  const isCommitting = own.at(-1)?.type === "commit" && own.at(-1)?.call === turns.at(-1)!.endCall - 1;
  return end.ending === "mid_work" && (wasAnswered || isCommitting)
    ? { ending: "unrecorded", closing: null }
    : end;
}

function abandonment(
  { session, stretch, now, timeoutMs }: TaskInput,
  ending: Ending,
  halt: SessionEvent | null,
  endedAt: number | null,
): Evidence[] {
  if (ending !== "mid_work" && ending !== "halted") return [];
  const resumedAt = stretch.next === null ? now : stretch.next.prompt?.time ?? null;
  // Without times only a recorded limit or crash shows that the run is over.
  const isOver = endedAt === null || resumedAt === null
    ? ending === "halted"
    : resumedAt - endedAt >= timeoutMs;
  if (!isOver) return [];
  const call = stretch.turns.at(-1)!.endCall - 1;
  return [{
    kind: "abandonment",
    result: "failed",
    standing: "decisive",
    weight: EVIDENCE_WEIGHTS.abandonment,
    masked: false,
    session: session.id,
    source: session.source,
    line: halt?.line ?? session.calls[call]?.line ?? null,
    call: call < 0 ? null : call,
    command: null,
    quote: halt
      ? oneLine(halt.text, 160)
      : `no hand-back after its last call (${oneLine(session.calls[call]?.tool ?? "none", 40)})`,
  }];
}

function trimmed(evidence: readonly Evidence[]): Evidence[] {
  let excess = sum(evidence, ({ standing }) => standing === "decisive" ? 0 : 1) - MOST_PAST_EVIDENCE;
  return evidence.filter(({ standing }) => standing === "decisive" || excess-- <= 0);
}

function unverifiedEdits(moments: readonly Moment[]): Citation[] {
  const lastRun = moments.findLastIndex(({ type }) =>
    type === "verification" || type === "execute" || type === "opaque"
  );
  return moments.slice(lastRun + 1).filter(isSourceEdit).filter(({ edit, isRevert }) =>
    isCode(edit.path) && !isRevert && edit.operation !== "delete"
  )
    .map((moment) => ({
      session: moment.session.id,
      source: moment.session.source,
      line: callOf(moment).line,
      call: moment.call,
      quote: moment.edit.path,
    }));
}

function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
