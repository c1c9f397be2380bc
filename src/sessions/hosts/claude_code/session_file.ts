/** Claude Code's session files, with subagents in any of its four layouts. */
import { getOrAdd, wordSet } from "../../../base/collections.ts";
import { asObject, asString, isObject, type JsonObject, tryParseJson } from "../../../base/json.ts";
import type { LogFormat, Reading, RecordReader } from "../../format.ts";
import { textOf, timeOf } from "../../values.ts";
import { stemOf } from "../places.ts";
import { holdsNothing, skimResult } from "./skim.ts";
import { Transcript } from "./transcript.ts";

const BOOKKEEPING = wordSet(
  `summary file-history-snapshot queue-operation permission-mode last-prompt mode pr-link
  ai-title custom-title agent-name agent-color agent-setting tag worktree-state attribution-snapshot
  api-request api-request-route api-request-shape api-request-blob atis-latch tools-used call-started cost-state
  declined-call repl-mode memory-mode bridge-session fork-context-ref content-replacement file-history-delta`,
);

export const claudeCode: LogFormat = {
  name: "claude-code",
  host: "claude-code",
  capabilities: { results: true, handBacks: true, globalIds: true },
  isUnmistakable: true,
  recognises: (records) =>
    records.some((record) =>
      typeof record.type === "string" && "sessionId" in record &&
        ("uuid" in record || isObject(record.message) || record.type === "queue-operation") &&
        // Qwen Code chains its records in the same way.
        !("systemPayload" in record || "parts" in asObject(record.message)) ||
      "leafUuid" in record || record.type === "file-history-snapshot"
    ),
  open: (reading) => new ClaudeCodeReader(reading),
};

class ClaudeCodeReader implements RecordReader {
  readonly #main: Transcript;
  /** By agent id or, for inline side chains that have none, by the id of their first record. */
  readonly #subagents = new Map<string, Transcript>();
  readonly #chainOf = new Map<string, string>();
  readonly #seen = new Set<string>();
  readonly #fileName: string;
  #sessionId: string | null = null;
  #last: Transcript;

  constructor(private readonly reading: Reading) {
    this.#fileName = stemOf(reading.source);
    this.#last = this.#main = this.#transcript();
  }

  skim(text: string, line: number): boolean {
    if (!text.endsWith("}")) return false;
    return holdsNothing(text) || skimResult(this.#last.session, text, line);
  }

  accept(record: JsonObject, line: number): void {
    const { type } = record;
    if (type === "progress") return this.#progress(record, line);
    if (type !== "user" && type !== "assistant" && type !== "system" && type !== "attachment") {
      return BOOKKEEPING.has(asString(type) ?? "") ? undefined : this.reading.unknown(type);
    }
    // A resumed file starts with records of the session that it continues.
    if (this.#sessionId !== this.#fileName) this.#sessionId = asString(record.sessionId) ?? this.#sessionId;
    this.#route(record.isSidechain === true ? this.#sideChain(record) : this.#main, record, record, line);
  }

  finish(): void {
    const main = this.#main.session;
    main.id = this.#sessionId ?? main.id;
    for (const [agentId, { session }] of this.#subagents) {
      session.id = `${main.id}/${agentId}`;
      session.parent = main.id;
      if (this.#fileName === `agent-${agentId}`) {
        const meta = tryParseJson(this.reading.readBeside(`${this.#fileName}.meta.json`) ?? "");
        session.agent = asString(asObject(meta).agentType);
      }
    }
    for (const { delegated } of [this.#main, ...this.#subagents.values()]) {
      for (const [call, agentId] of delegated) {
        call.delegation &&= { ...call.delegation, session: `${main.id}/${agentId}` };
      }
    }
  }

  #route(transcript: Transcript, record: JsonObject, envelope: JsonObject, line: number): void {
    const { session } = this.#last = transcript;
    const at = { line, time: timeOf(record.timestamp ?? envelope.timestamp) };
    if (typeof envelope.cwd === "string" && envelope.cwd !== session.cwd) session.cwd = envelope.cwd;
    session.project ??= session.cwd;
    // A detached head has no branch.
    if (typeof envelope.gitBranch === "string") {
      session.branch = envelope.gitBranch.replace(/^HEAD$/, "") || null;
    }
    if (record.type === "assistant") return transcript.assistant(record, at);
    if (record.type === "user") {
      return this.#isRepeatedPrompt(record) ? undefined : transcript.user(record, at);
    }
    if (record.subtype === "turn_duration" || record.subtype === "stop_hook_summary") {
      return session.event("hand_back", "", at);
    }
    const attachment = asObject(record.attachment);
    if (attachment.type === "queued_command") transcript.typed("aside", attachment.prompt, attachment, at);
  }

  #isRepeatedPrompt({ uuid, message }: JsonObject): boolean {
    const { content } = asObject(message);
    const text = textOf(content);
    if (typeof uuid !== "string" || text === "") return false;
    const key = `${uuid} ${text.length}`;
    return this.#seen.has(key) || !this.#seen.add(key);
  }

  #progress(record: JsonObject, line: number): void {
    const data = asObject(record.data);
    const agentId = asString(data.agentId) ?? asString(record.parentToolUseID);
    if (data.type !== "agent_progress" || agentId === null) return;
    const call = this.#main.session.find(asString(record.parentToolUseID));
    if (call?.delegation) this.#main.delegated.set(call, agentId);
    this.#route(this.#subagent(agentId), asObject(data.message), record, line);
  }

  #sideChain(record: JsonObject): Transcript {
    if (typeof record.agentId === "string") return this.#subagent(record.agentId);
    const uuid = asString(record.uuid) ?? "";
    const startsChain = record.type === "user" && textOf(asObject(record.message).content) !== "";
    const chain = this.#chainOf.get(asString(record.parentUuid) ?? "") ??
      (startsChain ? undefined : [...this.#subagents.keys()].at(-1)) ?? uuid;
    this.#chainOf.set(uuid, chain);
    return this.#subagent(chain);
  }

  #subagent(agentId: string): Transcript {
    return getOrAdd(this.#subagents, agentId, () => this.#transcript());
  }

  /** A log may name any path as its saved output, so only the session's own folder is looked in. */
  #transcript(): Transcript {
    return new Transcript(this.reading.session(), (path) => {
      const saved = `tool-results/${path.trim().split(/[\\/]/).at(-1)}`;
      const folder = this.#fileName.startsWith("agent-") ? ".." : this.#fileName;
      return this.reading.readBeside(`${folder}/${saved}`);
    });
  }
}
