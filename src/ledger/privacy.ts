/** What each privacy mode keeps of an entry. Concealing is idempotent, so it applies on reading as on writing. */
import { getOrAdd } from "../base/collections.ts";
import { PRIVACY_MODES, type PrivacyMode } from "../base/privacy_mode.ts";
import type { SaltedHash } from "../crypto/digest.ts";
import type { Evidence, TaskSummary } from "../evidence/task.ts";
import { plainText } from "../text/plain.ts";
import type { DefinitionScores, Draft, Entry, StoredSession } from "./entry.ts";
import { withoutSecrets, withoutTokens } from "./secrets.ts";

const REDACTED = "[redacted]";

const TEXT_LENGTH = 500;
const NAME_LENGTH = 1000;
/** Together they keep a session's entry within a page. */
const MAX_DELEGATES = 50;
const DELEGATE_LENGTH = 100;
/** Paths and names repeat from task to task. */
const REMEMBERED_NAMES = 4096;

export function isHashed(text: string): boolean {
  return /^hash:[0-9a-f]{24}$/.test(text);
}

export class Privacy {
  readonly #names = new Map<string, string>();

  constructor(readonly mode: PrivacyMode, private readonly salted: SaltedHash) {}

  /** Whether this mode hides more than another did. */
  exceeds(other: PrivacyMode): boolean {
    return PRIVACY_MODES.indexOf(this.mode) > PRIVACY_MODES.indexOf(other);
  }

  /** What `hashes_only` stores in place of a text. */
  hashed(text: string): string {
    return isHashed(text) ? text : `hash:${this.salted(text)}`;
  }

  draft<E extends Entry>({ entry, evidence }: Draft<E>): Draft<E> {
    return { entry: this.entry(entry), evidence: evidence.map((item) => this.evidence(item)) };
  }

  entry<E extends Entry>(entry: E): E {
    const privacy = this.exceeds(entry.privacy) ? this.mode : entry.privacy;
    if (entry.kind === "task") return { ...entry, privacy, task: this.task(entry.task) };
    if (entry.kind === "session") return { ...entry, privacy, session: this.session(entry.session) };
    return { ...entry, privacy, scores: this.definition(entry.scores) };
  }

  definition(scores: DefinitionScores): DefinitionScores {
    return { ...scores, name: this.#name(scores.name), source: this.#place(scores.source) };
  }

  task(task: TaskSummary): TaskSummary {
    const plainReason = `${task.outcome} (${task.cause.replaceAll("_", " ")})`;
    return {
      ...task,
      agent: this.#name(task.agent),
      host: task.host && this.#name(task.host),
      model: task.model && this.#name(task.model),
      domain: task.domain && this.#name(task.domain),
      project: task.project && this.#place(task.project),
      session: task.session && this.#place(task.session),
      source: task.source && this.#place(task.source),
      goal: this.#words(task.goal),
      // A reason may quote a command or its output.
      reason: this.mode === "full" ? this.#words(task.reason) : `The task is recorded as ${plainReason}.`,
    };
  }

  evidence(item: Evidence): Evidence {
    return {
      ...item,
      session: item.session && this.#place(item.session),
      source: this.#place(item.source),
      command: item.command && this.#words(item.command),
      quote: this.#words(item.quote),
    };
  }

  session(session: StoredSession): StoredSession {
    return {
      ...session,
      id: this.#place(session.id),
      parent: session.parent && this.#place(session.parent),
      agent: this.#name(session.agent),
      host: this.#name(session.host),
      project: session.project && this.#place(session.project),
      source: this.#place(session.source),
      ...session.delegatedTo &&
        {
          delegatedTo: session.delegatedTo.slice(0, MAX_DELEGATES).map((name) =>
            this.#name(name).slice(0, DELEGATE_LENGTH)
          ),
        },
    };
  }

  /** What a person or an agent wrote, or a command printed. */
  #words(text: string): string {
    if (text === "" || text === REDACTED || isHashed(text)) return text;
    if (this.mode === "hashes_only") return this.hashed(text);
    if (this.mode === "redacted") return REDACTED;
    // Secrets go before the cut, which could leave a part of one that no pattern knows.
    const clean = withoutSecrets(plainText(text.slice(0, TEXT_LENGTH * 8)));
    return clean.length > TEXT_LENGTH ? `${clean.slice(0, TEXT_LENGTH - 1).toWellFormed()}…` : clean;
  }

  /** A path or a session's id. */
  #place(text: string): string {
    return this.mode === "hashes_only" ? this.hashed(text) : this.#name(text);
  }

  #name(text: string): string {
    if (this.#names.size > REMEMBERED_NAMES) this.#names.clear();
    return getOrAdd(this.#names, text, () => withoutTokens(plainText(text)).slice(0, NAME_LENGTH));
  }
}
