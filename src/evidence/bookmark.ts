/**
 * New lines can change only the last few tasks of a session. So a log that has grown is judged from a bookmark: its
 * open tasks, with the few before them as their background. Whatever reaches further back calls for a whole reading.
 */
import { linkFamily } from "../sessions/family.ts";
import type { Session, SessionEvent } from "../sessions/session.ts";
import type { KeptBefore } from "../sessions/text_budget.ts";
import { hashText } from "../text/hash.ts";
import { recordsIn } from "./across/copies.ts";
import type { SessionAssessment, TaskAssessment } from "./assessment.ts";
import { type AssessedSession, assessLinked, type JudgingOptions, summarised } from "./evaluate.ts";
import type { Stretch } from "./person/boundaries.ts";
import { REACH } from "./person/defect_signs.ts";
import type { Turn } from "./person/turns.ts";
import { promptsOf, spendingOf, type SpendingStart, spendingStart } from "./work/spending.ts";

/** Plain data. Of the log's text it holds only the names of models. */
export interface Bookmark {
  /** The prompt at which the background starts. Times are epoch milliseconds, or 0. */
  readonly background: KeptBefore & { readonly time: number };
  /** The prompt at which the open tasks start, with what comes before it in the whole log. */
  readonly open: Counts & Omit<SpendingStart, "prompt"> & { readonly line: number; readonly time: number };
  /** A hash of all in the background that later lines could change. */
  readonly backgroundHash: number;
  /** The keys of the prompts before the open tasks. */
  readonly prompts: readonly number[];
  /** How far the log went. */
  readonly end: { readonly line: number; readonly time: number };
}

interface Counts {
  readonly calls: number;
  readonly records: number;
}

/** What the end of a log shows, with its subagents. Stored values count from the log's start. */
export interface LogEnd {
  /** The main session first. Its calls before the open tasks count as inherited. */
  readonly family: AssessedSession[];
  /** How many of the main session's calls were not read. */
  readonly unreadCalls: number;
}

/** One more than a message reaches back: the last task's own message counts too, while its fix is being written. */
const OPEN_TASKS = REACH.messages + 1;
/** A bookmark must fit in one value of the store. */
const MOST_KEYS = 2_000;

/** Null unless the family is one long session with its subagents. `earlier` is the bookmark that it was judged from. */
export function bookmarkOf(family: readonly SessionAssessment[], earlier?: Bookmark): Bookmark | null {
  const main = mainOf(family);
  if (main === undefined) return null;
  const { session } = main;
  const prompts = promptsOf(session);
  const [background, open] = startsIn(main.stretches);
  if (!background || !open || open.line <= (earlier?.open.line ?? 0)) return earlier ?? null;
  const start = earlier &&
    { ...earlier.open, prompt: prompts.find(({ line }) => line === earlier.open.line)! };
  const [unread, read] = [start && unreadBefore(session, start), countsBefore(session, open)];
  const { turns, begun } = spendingStart(session, open, start);
  const newlySettled = prompts.filter(({ line }) => line >= (start?.line ?? 0) && line < open.line);
  return {
    background: { line: background.line, kept: background.keptBefore ?? 0, time: background.time ?? 0 },
    open: {
      line: open.line,
      time: open.time ?? 0,
      calls: read.calls + (unread?.calls ?? 0),
      records: read.records + (unread?.records ?? 0),
      turns,
      begun,
    },
    backgroundHash: hashOfBackground(main, background, open),
    prompts: [...earlier?.prompts ?? [], ...newlySettled.flatMap(keysOf)].slice(-MOST_KEYS),
    end: { line: lastLineOf(session), time: session.endedAt ?? 0 },
  };
}

/**
 * Judges sessions whose main log was read from a bookmark. `changed` are the other logs that have changed since.
 * Null where the new lines bear on anything before the open tasks.
 */
export function assessLogEnd(
  sessions: readonly Session[],
  bookmark: Bookmark,
  changed: ReadonlySet<string>,
  options: JudgingOptions,
): LogEnd | null {
  const { background, open, end } = bookmark;
  const linked = linkFamily(sessions.map((session) =>
    session.parent !== null ? session : {
      ...session,
      events: session.events.filter(({ line }) => line >= background.line),
      endedAt: Math.max(session.endedAt ?? 0, end.time) || null,
    }
  ));
  const assessed = assessLinked(linked, { ...options, fromLine: open.line });
  const main = mainOf(assessed);
  const first = main?.stretches.find((each) => promptOf(each)?.line === open.line);
  // A bare answer takes its goal from the last request in words.
  const prompt = first?.context && promptOf(first);
  if (!main || !prompt || reachesBack(main, prompt, bookmark)) return null;

  const { session } = main;
  const [delegated, ofOpenTasks] = [0, prompt.position].map((from) => subagentsOf(session, from, linked));
  const isOpen = (each: Session): boolean =>
    ofOpenTasks!.has(each) ||
    !delegated!.has(each) && each.source !== session.source && (each.startedAt ?? 0) > open.time;
  const hasNews = (each: Session): boolean =>
    each.source === session.source ? lastLineOf(each) > end.line : changed.has(each.source);
  const subagents = assessed.filter((each) => each !== main);
  if (subagents.some(({ session }) => !isOpen(session) && hasNews(session))) return null;

  const start = { ...open, prompt };
  const unread = unreadBefore(session, start);
  const family = summarised([
    { ...main, session: { ...session, inheritedCalls: prompt.position } },
    ...subagents.filter(({ session }) => isOpen(session)),
  ]).map((each, index): AssessedSession => {
    const { summary } = each;
    const { reach: [time, records], turns } = summary.trail!;
    // A subagent's reach includes its parent's.
    const hasMainReach = index === 0 || ofOpenTasks!.has(each.session) && each.session.parent === session.id;
    return {
      ...each,
      tasks: each.tasks.map((task) => renumbered(task, session.id, unread.calls)),
      summary: {
        ...summary,
        ...index === 0 && { calls: summary.calls + unread.calls, spending: spendingOf(session, start) },
        trail: { reach: [time, records + (hasMainReach ? unread.records : 0)], turns },
      },
    };
  });
  return { family, unreadCalls: unread.calls };
}

function mainOf(family: readonly SessionAssessment[]): SessionAssessment | undefined {
  const mains = family.filter(({ session }) => session.parent === null);
  return mains.length === 1 ? mains[0] : undefined;
}

function promptOf({ turns }: Stretch): SessionEvent | null {
  return turns[0]!.prompt;
}

/** The prompts at which the background and the open tasks start. */
function startsIn(stretches: readonly Stretch[]): (SessionEvent | null | undefined)[] {
  const tasks = stretches.filter(({ own }) => own.some(({ changes }) => changes.length > 0));
  // "Run the tests" does not count as a message that came between.
  const open = tasks.filter(({ turns }) => turns[0]!.kind !== "check").at(-OPEN_TASKS);
  return open ? [tasks[tasks.indexOf(open) - REACH.tasks], open].map((each) => each && promptOf(each)) : [];
}

function reachesBack(main: SessionAssessment, open: SessionEvent, bookmark: Bookmark): boolean {
  const { session, stretches } = main;
  const earlier = new Set(bookmark.prompts);
  const turns = stretches.flatMap(({ turns }) => turns).filter(({ prompt }) =>
    (prompt?.line ?? 0) >= open.line
  );
  const repeats = ({ prompt, firstCall, endCall }: Turn): boolean =>
    keysOf(prompt!).some((key) => earlier.has(key)) ||
    // Calls that are written again without their prompt keep their times.
    session.calls.slice(firstCall, endCall).some(({ time }) =>
      time !== null && time < Math.min(prompt!.time ?? 0, bookmark.open.time)
    );
  return (session.lastStrayLine ?? 0) >= open.line || turns.some(repeats) ||
    hashOfBackground(main, bookmark.background, open) !== bookmark.backgroundHash;
}

/** A prompt with the key of an earlier one repeats it, or takes the session back to it. */
function keysOf({ after, id }: SessionEvent): number[] {
  return [id, after && `after ${after}`].flatMap((key) => key ? hashText(key) % 2 ** 32 : []);
}

/** A late result or a rewind changes a call, and any later run lifts the alarm about work that was never run. */
function hashOfBackground(
  { session, verifications }: SessionAssessment,
  background: { readonly line: number },
  open: SessionEvent,
): number {
  const calls = session.calls.slice(0, open.position).filter(({ line }) => line >= background.line);
  const states = calls.map(({ id, status, edits, delegation, runs }) => [
    id,
    status,
    edits.length,
    delegation?.session,
    runs.map((
      { state, exitCode, resultLine, shownLater },
    ) => [state, exitCode, resultLine, shownLater?.length]),
  ]);
  const hasRunSince = verifications.slice(open.position).some(({ length }) => length > 0);
  // A log may name its model only where it changes.
  return hashText(JSON.stringify([states, hasRunSince, calls.at(-1)?.model]));
}

function countsBefore({ calls, events }: Session, prompt: SessionEvent): Counts {
  const before = { calls: calls.slice(0, prompt.position), events: events.slice(0, events.indexOf(prompt)) };
  return { calls: prompt.position, records: recordsIn(before) };
}

function unreadBefore(session: Session, open: Counts & { readonly prompt: SessionEvent }): Counts {
  const read = countsBefore(session, open.prompt);
  return { calls: open.calls - read.calls, records: open.records - read.records };
}

function lastLineOf({ calls, events }: Session): number {
  return calls.reduce(
    (last, { line, runs }) => Math.max(last, line, ...runs.map(({ resultLine }) => resultLine ?? 0)),
    events.at(-1)?.line ?? 0,
  );
}

/** Those that a session started from one call on, and theirs. */
function subagentsOf(session: Session, firstCall: number, family: readonly Session[]): Set<Session> {
  const byId = new Map(family.map((each) => [each.id, each]));
  const startedBy = ({ calls }: Session, from: number): Session[] =>
    calls.slice(from).flatMap(({ delegation }) => byId.get(delegation?.session ?? "") ?? []);
  const found = new Set(startedBy(session, firstCall));
  for (const each of found) for (const child of startedBy(each, each.inheritedCalls)) found.add(child);
  return found;
}

/** Evidence cites calls by their place in the whole session. */
function renumbered(assessment: TaskAssessment, session: string, unreadCalls: number): TaskAssessment {
  const evidence = assessment.task.evidence.map((item) =>
    item.session === session && item.call !== null ? { ...item, call: item.call + unreadCalls } : item
  );
  return { ...assessment, task: { ...assessment.task, evidence } };
}
