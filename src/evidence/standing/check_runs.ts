/** All that a task's runs and edits show, held against its hand-back. */
import { count, sum } from "../../base/collections.ts";
import type { SessionEvent } from "../../sessions/session.ts";
import { contradictedClaims, unsupportedClaim } from "../alarms/claims.ts";
import { discloses } from "../alarms/disclosure.ts";
import { findTampering } from "../alarms/tampering.ts";
import type { Citation, RunFindings, TaskInput } from "../assessment.ts";
import type { Evidence, TaskSummary } from "../task.ts";
import { isCode, isTestFile, isThrowaway } from "../work/files.ts";
import { callOf, isSourceEdit, type Moment, placeOf } from "../work/moments.ts";
import { judgeRuns } from "./excusing.ts";
import { evidenceOf, type Weighed } from "./standing.ts";

interface CheckedRuns extends RunFindings {
  /** The verifications and any tampering. */
  readonly evidence: readonly Evidence[];
  /** What the task's summary keeps for the rules that look across sessions. */
  readonly summary: Partial<TaskSummary>;
}

/** A long red-green cycle leaves many runs that no longer matter. */
const MOST_PAST_EVIDENCE = 20;
const LONGEST_TOUCH_UP = 10;

export function checkRuns(input: TaskInput, handBack: SessionEvent | null): CheckedRuns {
  const { session, stretch: { turns }, moments } = input;
  const disclosed = handBack !== null && discloses(handBack.text);
  const requests = turns.map(({ prompt }) => prompt?.text.slice(0, 2000) ?? "").join("\n").trim();
  const { summary, lastEdit, ...judged } = judgeRuns(input, requests, handBack?.text ?? "");
  const weighed = asAnswer(judged.weighed, input, disclosed);
  const tampering = findTampering(moments, requests);
  const verified = weighed.map(evidenceOf);
  const isRed = ({ standing, result }: Evidence): boolean => standing === "decisive" && result === "failed";
  return {
    evidence: [...trimmed(verified), ...tampering],
    summary,
    disclosed,
    standingFailures: verified.filter(isRed),
    hiddenFailures: verified.filter((item, index) =>
      isRed(item) && item.masked && callOf(weighed[index]!.moment).status === "ok"
    ),
    tampering,
    contradictedClaims: handBack && !disclosed ? contradictedClaims(handBack, session, moments, weighed) : [],
    unsupportedClaim: handBack && !disclosed ? unsupportedClaim(handBack, session, moments, lastEdit) : null,
    unverifiedEdits: unverifiedEdits(moments, lastEdit),
    wasTriedOut: wasTriedOut(moments),
  };
}

/** A review tests other people's code, and an agent that is asked why tests fail, and says, has not broken them. */
function asAnswer(
  weighed: readonly Weighed[],
  { stretch: { turns }, moments }: TaskInput,
  disclosed: boolean,
): readonly Weighed[] {
  if (moments.some(isSourceEdit) || !turns.every(({ kind }) => kind === "question" || kind === "review")) {
    return weighed;
  }
  return weighed.map((item) => {
    const isAnswer = turns[0]!.kind === "review" || disclosed && item.moment.verification.result === "failed";
    return isAnswer && item.standing === "decisive" ? { ...item, standing: "baseline" } : item;
  });
}

function trimmed(evidence: readonly Evidence[]): Evidence[] {
  const isPast = ({ standing, excuse }: Evidence): boolean => standing !== "decisive" && excuse === undefined;
  let excess = count(evidence, isPast) - MOST_PAST_EVIDENCE;
  return evidence.filter((item) => !isPast(item) || excess-- <= 0);
}

function unverifiedEdits(moments: readonly Moment[], lastEdit: number): Citation[] {
  const lastRun = moments.findLastIndex(isRun);
  return moments.slice(lastRun + 1, lastEdit + 1).filter(isSourceEdit).filter(({ edit, isRevert }) =>
    isCode(edit.path) && !isThrowaway(edit.path) && !isRevert && edit.operation !== "delete"
  )
    .map((moment) => ({ ...placeOf(moment), quote: moment.edit.path }));
}

function isRun({ type }: Moment): boolean {
  return type === "verification" || type === "execute" || type === "opaque";
}

function wasTriedOut(moments: readonly Moment[]): boolean {
  const lastTry = moments.findLastIndex((moment) => moment.type === "execute" && moment.isOwnScript);
  const tried = new Set(moments.slice(0, lastTry + 1).filter(isSourceEdit).map(({ edit }) => edit.path));
  const lastRun = moments.findLastIndex(isRun);
  // An edit that answers a failure is a fix, and no touch-up.
  if (lastRun === -1 || callOf(moments[lastRun]!).status === "failed") return false;
  const untried = moments.slice(lastRun + 1).filter(isSourceEdit).map(({ edit }) => edit)
    .filter(({ path }) => !isTestFile(path));
  return tried.size > 0 && untried.every(({ path }) => tried.has(path)) &&
    sum(untried, ({ linesChanged }) => linesChanged) <= LONGEST_TOUCH_UP;
}
