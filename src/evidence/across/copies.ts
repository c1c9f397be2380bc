/**
 * Resumed and forked logs repeat their history, and a log is read again as it grows. Of all the copies of a turn,
 * the one that saw most speaks for it.
 */
import { getOrAdd, groupBy, unique } from "../../base/collections.ts";
import { callKey } from "../../sessions/replays.ts";
import type { Session, SessionEvent } from "../../sessions/session.ts";
import { hashText } from "../../text/hash.ts";
import type { SessionAssessment } from "../assessment.ts";
import type { TaskSummary } from "../task.ts";

/** A turn's key, how many calls were seen in it and in the sessions linked to it, and the id of its task. */
type TurnMark = readonly [key: string, seen: number, task: string | null];

/** How far one copy of a history goes. It is stored, and holds no words. */
export interface Trail {
  /** The time of its last record, and how many records it has. */
  readonly reach: readonly [time: number, records: number];
  readonly turns: readonly TurnMark[];
}

/** What a task's copy is told by. */
export interface TrailedSession {
  readonly id: string;
  readonly source: string;
  readonly trail?: Trail;
}

/** A trail must fit in a page of the ledger. Older turns have long been settled. */
export const MOST_TURNS = 500;

/** The trail of each session of a family, in their order. */
export function trailsOf(family: readonly SessionAssessment[]): Trail[] {
  const byId = new Map(family.map(({ session }) => [session.id, session]));
  const reaches = new Map(family.map(({ session }) => [session, reachOf(session)]));
  // A subagent is judged by what its parent did next, so it has seen as far as its furthest parent.
  const parentReaches = new Map<Session, Trail["reach"]>();
  for (const { session } of family) {
    for (const { delegation } of session.calls) {
      const child = delegation && byId.get(delegation.session ?? "");
      const reach = reaches.get(session)!;
      if (child && compare(reach, parentReaches.get(child) ?? [0, 0]) > 0) parentReaches.set(child, reach);
    }
  }
  return family.map(({ session, tasks }) => {
    const { calls, events, inheritedCalls } = session;
    const prompts = new Map(
      events.filter(({ kind }) => kind === "prompt").map((each) => [each.position, each]),
    );
    const starts = unique([
      inheritedCalls,
      ...prompts.keys(),
      ...tasks.map(({ firstCall }) => firstCall),
    ]).filter((start) => start >= inheritedCalls && start < calls.length).sort((a, b) => a - b).slice(
      -MOST_TURNS,
    );
    const [[time, records], parent] = [reaches.get(session)!, parentReaches.get(session)];
    let at = 0;
    const turns = starts.map((start, index): TurnMark => {
      while (tasks[at] !== undefined && tasks[at]!.endCall <= start) at++;
      let seen = Number(parent !== undefined);
      for (const { delegation } of calls.slice(start, starts[index + 1])) {
        seen += 1 + (delegation && byId.get(delegation.session ?? "")?.calls.length || 0);
      }
      const key = turnKey(session, start, prompts.get(start));
      return [key, seen, tasks[at] && tasks[at]!.firstCall <= start ? tasks[at]!.task.id : null];
    });
    return { reach: [Math.max(time, parent?.[0] ?? 0), records + (parent?.[1] ?? 0)], turns };
  });
}

/** The prompt is part of it, since some model servers number their calls from 1 in every session. */
function turnKey(
  { id, capabilities, calls }: Session,
  start: number,
  prompt: SessionEvent | undefined,
): string {
  const place = capabilities.globalIds
    ? `${callKey(calls[start]!)} ${prompt?.id} ${prompt?.text.slice(0, 100)}`
    : `${id} ${start}`;
  return hashText(place).toString(36);
}

function reachOf(session: Session): Trail["reach"] {
  return [session.endedAt ?? 0, recordsIn(session)];
}

export function recordsIn({ calls, events }: Pick<Session, "calls" | "events">): number {
  return calls.reduce((total, { status }) => total + (status === "unknown" ? 1 : 2), events.length);
}

function compare(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((value, index) => value !== b[index]);
  return at === -1 ? 0 : a[at]! - b[at]!;
}

/** A copy of a task, with the trail of the session that it was read from. */
export interface Copy {
  readonly task: TaskSummary;
  readonly trail: Trail | undefined;
}

/** Which copy speaks for each turn. Of two that saw the same, it is the later to be added. */
export class TurnOwners {
  readonly #best = new Map<string, { mark: TurnMark; trail: Trail }>();
  readonly #marks = new Map<Trail, Map<string | null, TurnMark[]>>();

  constructor(readonly trails: readonly Trail[]) {
    for (const trail of trails) {
      for (const mark of trail.turns) {
        const best = this.#best.get(mark[0]);
        if (!best || (mark[1] - best.mark[1] || compare(trail.reach, best.trail.reach)) >= 0) {
          this.#best.set(mark[0], { mark, trail });
        }
      }
    }
  }

  /** The tasks that no turn is part of any more, each with the task that now holds its first turns, if any. */
  replaced(): Map<string, string | null> {
    const standing = new Set(this.#best.values().map(({ mark }) => mark[2]));
    const replaced = new Map<string, string | null>();
    for (const [key, , task] of this.trails.flatMap(({ turns }) => turns)) {
      if (task === null || standing.has(task)) continue;
      replaced.set(task, replaced.get(task) ?? this.#best.get(key)!.mark[2]);
    }
    return replaced;
  }

  /** Of one task's copies, the one that counts. Undefined where other logs speak for all of its turns. */
  choose<C extends Copy>(copies: readonly C[]): C | undefined {
    let [chosen, lead]: [C | undefined, number[]] = [undefined, []];
    for (const copy of copies) {
      const { task, trail } = copy;
      const marks = trail &&
        getOrAdd(this.#marks, trail, () => groupBy(trail.turns, (mark) => mark[2])).get(task.id);
      if (marks?.every(([key]) => this.#best.get(key)!.trail !== trail)) continue;
      const isWhole = marks?.every(([key, seen]) => seen === this.#best.get(key)!.mark[1]) ?? true;
      const rank = [Number(isWhole), ...fullness(task), ...trail?.reach ?? [0, 0]];
      if (chosen === undefined || compare(rank, lead) >= 0) [chosen, lead] = [copy, rank];
    }
    return chosen;
  }
}

function fullness({ work, cause }: TaskSummary): number[] {
  return [work?.calls ?? 0, Number(cause !== "in_progress" && cause !== "stopped_mid_work")];
}

/** For copies that have no trail to be told by. */
export function isFullerCopy(candidate: TaskSummary, held: TaskSummary): boolean {
  return compare(fullness(candidate), fullness(held)) > 0;
}

/** Whether two copies differ only in where and when they were logged. */
export function saysTheSame(a: TaskSummary, b: TaskSummary): boolean {
  const gist = (task: TaskSummary): string =>
    JSON.stringify([task.reason, task.agent, task.work, task.follows, task.alarms?.map(({ kind }) => kind)]);
  return a.cause === b.cause && gist(a) === gist(b);
}

/** Finds the trail of the session that a task was read from. */
export function trailFinder(sessions: readonly TrailedSession[]): (task: TaskSummary) => Trail | undefined {
  const trails = new Map(sessions.map(({ id, source, trail }) => [`${id}\n${source}`, trail]));
  return ({ session, source }) => trails.get(`${session}\n${source}`);
}

/** Each task once, in order of first sight. It is cited from the earliest log that tells all of it. */
export function withoutCopies<T extends TaskSummary>(
  tasks: readonly T[],
  sessions: readonly TrailedSession[],
): T[] {
  const turns = new TurnOwners(sessions.flatMap(({ trail }) => trail ?? []));
  const trailOf = trailFinder(sessions);
  return [...groupBy(tasks, ({ id }) => id).values()].flatMap((own) => {
    const copies = own.map((task) => ({ task, trail: trailOf(task) }));
    const chosen = turns.choose(copies);
    return chosen === undefined ? [] : earliestLike(chosen, copies).task;
  });
}

export function earliestLike<C extends Copy>(chosen: C, copies: readonly C[]): C {
  return copies.filter((copy) => copy === chosen || saysTheSame(copy.task, chosen.task))
    .reduce((a, b) => compare(b.trail?.reach ?? [0, 0], a.trail?.reach ?? [0, 0]) < 0 ? b : a);
}
