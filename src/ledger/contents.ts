/** What the ledger says now: the latest of each thing that it records. */
import { groupBy } from "../base/collections.ts";
import { isFullerCopy } from "../evidence/copies.ts";
import type { TaskSummary } from "../evidence/task.ts";
import {
  type DefinitionEntry,
  type DefinitionScores,
  isReviewed,
  type SessionEntry,
  type StoredSession,
  type TaskEntry,
} from "./entry.ts";
import type { Page } from "./page.ts";

/** A verified page, as far as it is needed to find and check its evidence. */
export interface PagePlace extends Pick<Page, "sequence" | "evidenceHash"> {
  readonly evaluator: string;
}

export interface HeldTask {
  readonly entry: TaskEntry;
  readonly page: PagePlace;
  readonly index: number;
}

export class Contents {
  readonly tasks: Map<string, HeldTask> = new Map();
  readonly sessions: Map<string, SessionEntry> = new Map();
  readonly definitions: Map<string, DefinitionEntry> = new Map();
  readonly pages: PagePlace[] = [];
  /** How many entries were added, superseded ones included. */
  entries = 0;

  /** Takes in a page's entries. A kind that only a later version knows is passed over. */
  add(page: PagePlace, entries: Page["entries"]): void {
    this.pages.push(page);
    this.entries += entries.length;
    entries.forEach((entry, index) => {
      if (entry.kind === "task") {
        const held = this.tasks.get(entry.task.id);
        if (held === undefined || outranks(entry, held.entry)) {
          this.tasks.set(entry.task.id, { entry, page, index });
        }
      } else if (entry.kind === "session") {
        if (this.isNewSession(entry.session)) this.sessions.set(entry.session.id, entry);
      } else if (entry.kind === "definition") {
        if (this.isNewMeasure(entry)) this.definitions.set(definitionKey(entry.scores), entry);
      }
    });
  }

  /** Whether a session is unknown here, or has grown. */
  isNewSession(session: StoredSession): boolean {
    const held = this.sessions.get(session.id)?.session;
    if (held === undefined) return true;
    return session.calls === held.calls
      ? (session.endedAt ?? "") > (held.endedAt ?? "")
      : session.calls > held.calls;
  }

  isNewMeasure({ scores, measuredAt }: DefinitionEntry): boolean {
    const held = this.definitions.get(definitionKey(scores));
    if (held?.measuredAt === measuredAt) return JSON.stringify(scores) !== JSON.stringify(held.scores);
    return held === undefined || measuredAt > held.measuredAt;
  }

  /** The tasks that count: each piece of work once, however many sources tell of it. */
  standingTasks(): TaskEntry[] {
    const entries: TaskEntry[] = [];
    for (const { entry } of this.tasks.values()) {
      if (!entry.withdrawn && !this.tasks.has(entry.claim?.cites ?? "")) entries.push(entry);
    }
    const proven = groupBy(
      entries.filter(({ task }) => task.origin === "chain"),
      (entry) => entry.proofSession,
    );
    // agentrank made its tasks from proof chains. Where the chain itself was read, its verdict stands.
    return entries.filter(({ task, proofSession }) =>
      task.origin !== "agentrank" || !proven.get(proofSession)?.some((other) => overlap(task, other.task))
    );
  }
}

function definitionKey({ name, digest }: DefinitionScores): string {
  return `${digest} ${name}`;
}

/** Two evaluators can write the same revision at once. A person's verdict wins then, and next the fuller copy. */
export function outranks(entry: TaskEntry, held: TaskEntry): boolean {
  if (entry.revision !== held.revision) return entry.revision > held.revision;
  if (isReviewed(entry.task) !== isReviewed(held.task)) return isReviewed(entry.task);
  return isFullerCopy(entry.task, held.task);
}

function overlap(a: TaskSummary, b: TaskSummary): boolean {
  return (a.startedAt ?? "") <= (b.endedAt ?? "") && (b.startedAt ?? "") <= (a.endedAt ?? "");
}
