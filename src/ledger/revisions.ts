/** What a fresh reading changes in the ledger: which tasks are new, which are revised and which are withdrawn. */
import { groupBy } from "../base/collections.ts";
import {
  type Copy,
  earliestLike,
  isFullerCopy,
  MOST_TURNS,
  saysTheSame,
  type Trail,
  trailFinder,
  TurnOwners,
} from "../evidence/across/copies.ts";
import type { SessionSummary } from "../evidence/evaluate.ts";
import { RULES_VERSION, type TaskSummary } from "../evidence/task.ts";
import { joinedSpending } from "../evidence/work/spending.ts";
import { type Contents, overlap } from "./contents.ts";
import { type Draft, draftsOf, type SessionEntry, type TaskEntry } from "./entry.ts";
import { fitsAPage } from "./page.ts";
import type { Privacy } from "./privacy.ts";

interface RevisionOptions {
  readonly privacy: Privacy;
  /** Whether a log is known to be no longer at its path. Hosts move and compress old logs. */
  isGone?(source: string): boolean;
}

/** Of concealed drafts, those that say something new, each once and under its revision number. */
export function newDrafts(drafts: readonly Draft[], contents: Contents, options: RevisionOptions): Draft[] {
  const sessions = draftsOf("session", drafts);
  const reviser = new Reviser(sessions.map(({ entry }) => entry.session), contents, options);
  const copies = groupBy(draftsOf("task", drafts), ({ entry }) => entry.task.id);
  return [
    ...[...copies.values()].flatMap((own) => reviser.revision(own) ?? []),
    ...reviser.withdrawals(copies),
    ...draftsOf("definition", drafts).filter(({ entry }) => contents.isNewMeasure(entry)),
    ...draftsOf("fact", drafts).filter(({ entry }) => contents.isNewFact(entry.fact)),
    // Last, since a run that is killed before them must find the same tasks to withdraw the next time.
    ...sessions.flatMap((draft) => reviser.session(draft) ?? []),
  ];
}

class Reviser {
  readonly #turns: TurnOwners;
  readonly #trailOf: (task: TaskSummary) => Trail | undefined;
  /** The fresh sessions by id, which several logs may share. */
  readonly #copies: Map<string, SessionSummary[]>;
  /** The held trails that `#turns` knows, by session. */
  readonly #heldTrails = new Map<string | null, Trail>();
  /** The held sessions that were read again with nothing missing. */
  readonly #whole = new Set<string | null>();
  /** The held sessions that were read again without a subagent's or a parent's file. */
  readonly #orphaned = new Set<string | null>();

  constructor(
    sessions: readonly SessionSummary[],
    private readonly contents: Contents,
    private readonly options: RevisionOptions,
  ) {
    this.#copies = groupBy(sessions, ({ id }) => id);
    const fresh = new Map(sessions.map((session) => [session.id, session]));
    const keys = new Set(sessions.flatMap(({ trail }) => trail?.turns.map(([key]) => key) ?? []));
    for (const { entry: { session, rules } } of sessions.length === 0 ? [] : contents.sessions.values()) {
      const { id, parent, trail } = session;
      const again = fresh.get(id);
      if (trail && rules === RULES_VERSION && (again || keys.has(trail.turns[0]?.[0] ?? ""))) {
        this.#heldTrails.set(id, trail);
      }
      if (again && (again.calls >= session.calls || (again.endedAt ?? "") > (session.endedAt ?? ""))) {
        this.#whole.add(id);
      }
      if (parent !== null && contents.sessions.has(parent) && fresh.has(parent) !== fresh.has(id)) {
        this.#orphaned.add(again ? id : parent);
      }
    }
    this.#turns = new TurnOwners([
      ...this.#heldTrails.values(),
      ...sessions.flatMap(({ trail }) => trail ?? []),
    ]);
    this.#trailOf = trailFinder(sessions);
  }

  /** The revision that one task's fresh copies make, if any. */
  revision(drafts: readonly Draft<TaskEntry>[]): Draft<TaskEntry> | null {
    const held = this.contents.tasks.get(drafts[0]!.entry.task.id)?.entry;
    const copies = drafts.map((draft) => ({
      draft,
      task: draft.entry.task,
      trail: this.#trailOf(draft.entry.task),
    }));
    const chosen = this.#turns.choose(copies);
    if (chosen === undefined) return null;
    const { draft } = earliestLike(chosen, copies);
    const { task } = draft.entry;
    // These are facts of the past, which a later sync may no longer be able to find.
    const kept = held &&
      { version: task.version ?? held.task.version, person: held.task.person ?? task.person };
    const entry = { ...draft.entry, task: { ...task, ...kept }, revision: (held?.revision ?? 0) + 1 };
    return held === undefined || this.#supersedes(entry, chosen, held) ? { ...draft, entry } : null;
  }

  #supersedes(entry: TaskEntry, copy: Copy, held: TaskEntry): boolean {
    if (held.withdrawn) return (entry.rules ?? 0) >= (held.rules ?? 0);
    if ((entry.rules ?? 0) > (held.rules ?? 0)) {
      return this.#wasReadWhole(held, entry.digest === held.digest || !hasShrunk(entry.task, held.task));
    }
    // A teammate's older muster has something to say only of work that is new.
    if (entry.rules !== held.rules) return isFullerCopy(entry.task, held.task);
    const trail = this.#heldTrails.get(held.task.session);
    // A cut log, a lost file or a slower process that read the log earlier must not undo what is known.
    const isBehind = trail === undefined
      ? hasShrunk(entry.task, held.task)
      : this.#turns.choose([{ task: held.task, trail }, copy]) !== copy;
    if (isBehind) return false;
    if (this.#isSameSource(entry.task, held.task)) {
      // A task that was judged from the end of a log gets its digest at the next whole reading.
      return held.digest === null && entry.digest !== null ||
        entry.outline !== (held.outline ?? entry.outline) ||
        JSON.stringify(entry.task) !== JSON.stringify(held.task);
    }
    return !saysTheSame(entry.task, held.task) || this.#isGone(held.task);
  }

  /** Held tasks that the fresh reading shows to be none, or to go by another id. One that was cut from its log stays. */
  withdrawals(fresh: ReadonlyMap<string, readonly Draft<TaskEntry>[]>): Draft[] {
    if (this.#turns.trails.length === 0) return [];
    const replaced = this.#turns.replaced();
    const entries = [...fresh.values()].flat().map(({ entry }) => entry);
    const [bySession, byDigest] = [
      groupBy(entries, ({ task }) => task.session),
      groupBy(entries, ({ digest }) => digest),
    ];
    const drafts: Draft[] = [];
    for (const { entry } of this.contents.tasks.values()) {
      const { task, digest, rules, withdrawn } = entry;
      if (withdrawn || task.origin !== "log" || (rules ?? 0) > RULES_VERSION) continue;
      const twins = digest === null || fresh.has(task.id) ? undefined : byDigest.get(digest);
      // A log that names no session gets its ids from its path.
      const hasMoved = twins !== undefined && !bySession.has(task.session) && this.#isGone(task);
      const isOutdated = rules !== RULES_VERSION && !fresh.has(task.id) &&
        this.#wasReadWhole(entry, twins?.some((twin) => this.#isSameSource(twin.task, task)) ?? false);
      // A prompt that was edited gives its task another id.
      const isRenamed = !fresh.has(task.id) && this.#whole.has(task.session) &&
        bySession.get(task.session)?.some((other) =>
          other.task.line === task.line && other.task.startedAt === task.startedAt &&
          this.#isSameSource(other.task, task)
        );
      if (!replaced.has(task.id) && !hasMoved && !isOutdated && !isRenamed) continue;
      const replacedBy = replaced.has(task.id) ? replaced.get(task.id) : successorOf(
        task,
        bySession.get(task.session) ?? twins?.filter((twin) => isPeer(twin.task, task)) ?? [],
      );
      // What a person has judged stays, unless another task takes the review over.
      if (!replacedBy && this.contents.isReviewed(task.id)) continue;
      drafts.push(withdrawal(entry, replacedBy));
      const session = hasMoved ? this.contents.sessions.get(task.session ?? "")?.entry : undefined;
      if (session) drafts.push({ entry: { ...session, withdrawn: true }, evidence: [] });
    }
    return drafts;
  }

  /** The session if it is new, with what an earlier reading saw and this one did not. */
  session(draft: Draft<SessionEntry>): Draft<SessionEntry> | null {
    const [{ session }, held] = [draft.entry, this.#heldTrails.get(draft.entry.session.id)];
    const trail = held && session.trail && { ...session.trail, turns: mergedTurns(held, session.trail) };
    const spending = session.spending && joinedSpending(session, [
      ...this.#copies.get(session.id) ?? [],
      ...[this.contents.sessions.get(session.id)?.entry.session ?? []].flat(),
    ]);
    const entry = fittedSession({
      ...draft.entry,
      session: { ...session, ...trail && { trail }, ...spending && { spending } },
    });
    return this.contents.isNewSession(entry) ? { ...draft, entry } : null;
  }

  #wasReadWhole({ task }: TaskEntry, looksWhole: boolean): boolean {
    return !this.#orphaned.has(task.session) && (looksWhole || this.#whole.has(task.session));
  }

  #isGone({ source }: TaskSummary): boolean {
    return source !== null && (this.options.isGone?.(source) ?? false);
  }

  /** Either may have been stored as a hash, under an earlier privacy mode. */
  #isSameSource({ source: a }: TaskSummary, { source: b }: TaskSummary): boolean {
    const { privacy } = this.options;
    return a === b || (a !== null && b !== null && privacy.hashed(a) === privacy.hashed(b));
  }
}

function hasShrunk(task: TaskSummary, held: TaskSummary): boolean {
  return (task.work?.calls ?? 0) < (held.work?.calls ?? 0) || (task.endedAt ?? "") < (held.endedAt ?? "");
}

export function withdrawal(entry: TaskEntry, replacedBy: string | null | undefined): Draft<TaskEntry> {
  const revision = entry.revision + 1;
  return {
    entry: { ...entry, revision, rules: RULES_VERSION, withdrawn: true, ...replacedBy && { replacedBy } },
    evidence: [],
  };
}

/** One log may tell of several agents at work together, and a review of one says nothing of the others. */
function isPeer(other: TaskSummary, task: TaskSummary): boolean {
  return task.parentTask === null ? other.parentTask === null : other.line === task.line;
}

/** The task that starts where another did, else the first that was at work at the same time. */
export function successorOf(task: TaskSummary, entries: readonly TaskEntry[]): string | undefined {
  const tasks = entries.map((entry) => entry.task);
  return (tasks.find(({ line }) => line === task.line) ??
    tasks.find((other) => task.endedAt !== null && overlap(task, other)))?.id;
}

/** A very long session gives up the older part of its lists, its tokens last, so that it cannot stop a sync. */
function fittedSession(entry: SessionEntry): SessionEntry {
  if (fitsAPage(entry)) return entry;
  const { greenChecks = [], slips = [], trail, spending = [] } = entry.session;
  const laterHalf = <T>(items: readonly T[]): T[] => items.slice(Math.ceil(items.length / 2));
  const less = greenChecks.length + slips.length > 0
    ? { greenChecks: laterHalf(greenChecks), slips: laterHalf(slips) }
    : trail?.turns.length
    ? { trail: { ...trail, turns: laterHalf(trail.turns) } }
    : spending.length > 0 && { spending: laterHalf(spending) };
  return less ? fittedSession({ ...entry, session: { ...entry.session, ...less } }) : entry;
}

function mergedTurns(held: Trail, fresh: Trail): Trail["turns"] {
  const marks = new Map(held.turns.map((mark) => [mark[0], mark]));
  for (const mark of fresh.turns) {
    const known = marks.get(mark[0]) ?? mark;
    // In the fresh order, since it is the oldest that are let go.
    marks.delete(mark[0]);
    marks.set(mark[0], mark[1] >= known[1] ? mark : known);
  }
  return [...marks.values()].slice(-MOST_TURNS);
}
