/** What the ledger records. These shapes are stored: keys may be added, and never changed or removed. */
import type { PrivacyMode } from "../base/privacy_mode.ts";
import type { SessionSummary } from "../evidence/evaluate.ts";
import type { Fact } from "../evidence/facts.ts";
import {
  type Evidence,
  type Outcome,
  RULES_VERSION,
  type Task,
  type TaskDetail,
  type TaskSummary,
} from "../evidence/task.ts";
import type { SessionDetail, SessionLessons } from "../lessons/records.ts";
import { hashText } from "../text/hash.ts";

/** What its log shows of a task, before any fact. A later revision supersedes it and never replaces it. */
export interface TaskEntry {
  readonly kind: "task";
  /** From 1. */
  readonly revision: number;
  /** The version of the rules that judged it. Null where a person or another tool did. */
  readonly rules: number | null;
  /** The SHA-256 of the log that it was derived from, or the hash of its last proof. Null for a log's end alone. */
  readonly digest: string | null;
  /** A hash of the places and results in its evidence and detail, which can change while the task stays the same. */
  readonly outline?: number;
  readonly privacy: PrivacyMode;
  readonly task: TaskSummary;
  /** Set where a fuller reading, or newer rules, show that it is no task. */
  readonly withdrawn?: true;
  /** Of a withdrawn task: the one that now holds its work, and takes over its reviews. */
  readonly replacedBy?: string;
  /** A hash of the proof chain session that it rests on, by which the same work is told in two sources. */
  readonly proofSession?: string;
  /** What an agent said of its own work, and the task whose evidence it cited. */
  readonly claim?: { readonly outcome: Outcome; readonly cites: string | null };
  /** The id of the key that signed it before it was imported. */
  readonly importedFrom?: string;
}

export interface StoredSession extends SessionSummary, SessionLessons {}

/** A session as it comes from its log, with the detail that is stored apart. */
export interface FreshSession extends StoredSession {
  readonly detail?: SessionDetail;
}

export interface SessionEntry {
  readonly kind: "session";
  /** The version of the rules that read it. Format 1 has none. */
  readonly rules?: number;
  readonly privacy: PrivacyMode;
  readonly session: StoredSession;
  /** Set where its log has moved, and is now held under another id. */
  readonly withdrawn?: true;
}

interface FactEntry {
  readonly kind: "fact";
  readonly privacy: PrivacyMode;
  readonly fact: Fact;
}

interface LiveScore {
  readonly score: number;
  readonly low: number;
  readonly high: number;
  readonly n: number;
}

/** What `check` and `test` measured on one version of a definition. */
export interface DefinitionScores {
  readonly name: string;
  readonly digest: string;
  readonly source: string;
  readonly static: Readonly<Record<string, number | null>>;
  /** By the name of the measure. Null where no probes were run. */
  readonly live: Readonly<Record<string, LiveScore | null>> | null;
}

export interface DefinitionEntry {
  readonly kind: "definition";
  readonly privacy: PrivacyMode;
  readonly measuredAt: string;
  readonly scores: DefinitionScores;
}

export type Entry = TaskEntry | SessionEntry | DefinitionEntry | FactEntry;

export type StoredDetail = TaskDetail | SessionDetail;

/** An entry with its evidence and its detail, which are stored apart so that scoring need not read them. */
export interface Draft<E extends Entry = Entry> {
  readonly entry: E;
  readonly evidence: readonly Evidence[];
  readonly detail?: StoredDetail | undefined;
}

export function draftsOf<Kind extends Entry["kind"]>(
  kind: Kind,
  drafts: readonly Draft[],
): Draft<Extract<Entry, { kind: Kind }>>[] {
  return drafts.filter((draft): draft is Draft<Extract<Entry, { kind: Kind }>> => draft.entry.kind === kind);
}

/** A task as muster's rules judged it, with the digest of what they read. */
export function evaluationDraft(
  { evidence, detail, ...task }: Task,
  digest: string | null,
): Draft<TaskEntry> {
  const outline = hashText(JSON.stringify([
    evidence.map(({ line, result, standing }) => [line, result, standing]),
    detail && [detail.events.length, detail.omittedEvents, detail.commits.length],
  ])) % 2 ** 32;
  return {
    entry: { kind: "task", revision: 1, rules: RULES_VERSION, digest, outline, privacy: "full", task },
    evidence,
    detail,
  };
}

export function sessionDraft({ detail, ...session }: FreshSession): Draft<SessionEntry> {
  return { entry: { kind: "session", rules: RULES_VERSION, privacy: "full", session }, evidence: [], detail };
}

export function factDraft(fact: Fact): Draft<FactEntry> {
  return { entry: { kind: "fact", privacy: "full", fact }, evidence: [] };
}

type StatedTask = Pick<
  TaskSummary,
  "id" | "origin" | "agent" | "goal" | "domain" | "outcome" | "cause" | "reason" | "confidence"
>;

/** A task that somebody told of, with no log behind it. */
export function statedEntry(task: StatedTask & Partial<TaskSummary>, now: number): TaskEntry {
  const time = new Date(now).toISOString();
  const unknown = { host: null, model: null, version: null, project: null, session: null, parentTask: null };
  const unmeasured = {
    source: null,
    line: null,
    startedAt: null,
    endedAt: time,
    difficulty: null,
    work: null,
  };
  return {
    kind: "task",
    revision: 1,
    rules: null,
    digest: null,
    privacy: "full",
    task: { ...task, ...unknown, ...unmeasured, ...task },
  };
}
