import { wordSet } from "../../../base/collections.ts";
import { asObject, asString, type JsonObject } from "../../../base/json.ts";
import { tagged } from "../../../text/bounded.ts";
import { ATTACHMENT, type DraftCall, type DraftRun, type Place, type SessionBuilder } from "../../builder.ts";
import { firstString, objectsIn, textOf, total } from "../../values.ts";
import { promptIn } from "./prompts.ts";
import { backgroundId, claudeReply } from "./results.ts";

const NOT_TYPED = wordSet("task-notification peer coordinator channel auto-continuation observer");

/** One agent's messages in Anthropic's block form, as Claude Code writes them. */
export class Transcript {
  /** Commands in the background, by task id. */
  readonly #background = new Map<string, DraftRun>();
  readonly #subagents = new Set<string>();
  readonly #polled = new Map<DraftCall, string>();
  /** How many calls came before each prompt, by the record that it follows. */
  readonly #promptAfter = new Map<string, number>();
  /** The ids that results give to subagents. */
  readonly delegated = new Map<DraftCall, string>();

  constructor(
    readonly session: SessionBuilder,
    private readonly readPersisted: (path: string) => string | null = () => null,
  ) {}

  assistant(record: JsonObject, at: Place): void {
    const { session } = this;
    const message = asObject(record.message);
    if (message.model === "<synthetic>" || record.isApiErrorMessage === true) {
      const text = textOf(message.content);
      if (record.isApiErrorMessage === true || /^API Error|limit reached/.test(text)) {
        session.event("halt", text, at);
      }
      return;
    }
    session.model = asString(message.model) ?? session.model;
    const { usage } = message;
    session.tokens(
      {
        input: total(usage, "input_tokens"),
        cacheRead: total(usage, "cache_read_input_tokens"),
        cacheWrite: total(usage, "cache_creation_input_tokens"),
        output: total(usage, "output_tokens"),
      },
      at.line,
      asString(message.id),
    );
    if (typeof message.content === "string") session.event("message", message.content, at);
    for (const block of objectsIn(message.content)) {
      if (block.type === "text") session.event("message", textOf(block), at);
      else if (block.type === "tool_use") this.#request(block, at);
    }
    if (message.stop_reason === "end_turn") session.event("hand_back", "", at);
  }

  user(record: JsonObject, at: Place): void {
    const { content } = asObject(record.message);
    const results = objectsIn(content).filter((block) => block.type === "tool_result");
    for (const block of results) {
      this.#reply(block, asObject(record.toolUseResult ?? record.tool_use_result), at);
    }
    const text = textOf(content);
    if (text.startsWith("Stop hook feedback:")) return this.session.event("sent_back", "", at);
    if (record.isMeta === true || record.isCompactSummary === true) return;
    if (text.startsWith("[Request interrupted by user")) this.session.event("interrupt", "", at);
    else if (results.length === 0) this.typed("prompt", content, record, at);
  }

  /** Text in the person's place, which may also be the notice that a background command has ended. */
  typed(kind: "prompt" | "aside", content: unknown, record: JsonObject, at: Place): void {
    const { session } = this;
    const text = textOf(content);
    if (text.trimStart().startsWith("<task-notification>")) return this.#notice(text, at);
    const author = asString(asObject(record.origin).kind) ?? "human";
    if (NOT_TYPED.has(author) && record.isSidechain !== true) return;
    const isAttachment = text.trim() === "" &&
      objectsIn(content).some(({ type }) => type === "image" || type === "document");
    const prompt = isAttachment ? ATTACHMENT : promptIn(text);
    if (prompt === null) return;
    // A second prompt after the same record replaces the first, and all that came of it.
    const after = kind === "prompt" ? asString(record.parentUuid) : null;
    if (after !== null) {
      session.rewind(this.#promptAfter.get(after) ?? Infinity, at);
      this.#promptAfter.set(after, session.calls.length);
    }
    session.event(kind, prompt, at, asString(record.uuid), after ?? undefined);
  }

  #request(block: JsonObject, at: Place): void {
    const id = asString(block.id);
    if (this.session.find(id)) return;
    const call = this.session.request({ id, tool: asString(block.name) ?? "", input: block.input }, at);
    const task = call.role === "poll"
      ? firstString(asObject(block.input), ["task_id", "bash_id", "shell_id"])
      : null;
    if (task !== null) this.#polled.set(call, task);
    const resumes = call.delegation !== null && typeof asObject(block.input).resume === "string";
    if (resumes || task !== null && !this.#hasStarted(task)) this.session.lastStrayLine = at.line;
    if (call.tool === "SubagentHandback") {
      this.session.event("message", textOf(asObject(block.input).message), at);
      this.session.event("hand_back", "", at);
    }
  }

  #reply(block: JsonObject, extra: JsonObject, at: Place): void {
    const call = this.session.find(asString(block.tool_use_id));
    if (call === undefined || call.status !== "unknown") return;
    const text = textOf(block.content);
    const [run] = call.runs;
    this.session.reply(
      call,
      claudeReply(text, block.is_error === true, extra, run ? this.readPersisted : null),
      at,
    );
    if (run?.state === "running") this.#background.set(backgroundId(text, extra) ?? "", run);
    if (call.delegation && typeof extra.agentId === "string") {
      this.delegated.set(call, extra.agentId);
      this.#subagents.add(extra.agentId);
    }
    if (call.delegation && extra.isAsync === true) call.delegation = { ...call.delegation, isAsync: true };
    const polled = this.#background.get(this.#polled.get(call) ?? "");
    if (polled && block.is_error !== true) this.#poll(polled, call.tool, text, at);
  }

  #hasStarted(task: string): boolean {
    return this.#background.has(task) || this.#subagents.has(task);
  }

  #poll(run: DraftRun, tool: string, text: string, at: Place): void {
    if (/^Kill|Stop$/.test(tool)) {
      if (run.state === "running") run.state = "killed";
      return;
    }
    // TaskOutput repeats the output from its start; BashOutput gives only what is new.
    const whole = tagged(text, "output");
    if (whole !== null) run.output = "";
    const output = whole ?? [tagged(text, "stdout"), tagged(text, "stderr")].filter(Boolean).join("\n");
    this.#update(run, output, tagged(text, "status"), tagged(text, "exit_code"), at);
  }

  #notice(text: string, at: Place): void {
    const [task, call] = [tagged(text, "task-id") ?? "", this.session.find(tagged(text, "tool-use-id"))];
    if (call === undefined && !this.#hasStarted(task)) this.session.lastStrayLine = at.line;
    const run = this.#background.get(task) ?? call?.runs[0];
    if (run === undefined) return;
    const code = /exit code:? (\d+)\)?\s{0,4}$/.exec(tagged(text, "summary") ?? "")?.[1] ?? null;
    if (run.state === "running") this.#update(run, "", tagged(text, "status"), code, at);
  }

  #update(run: DraftRun, output: string, status: string | null, code: string | null, at: Place): void {
    const exitCode = code !== null && /^\d+$/.test(code) ? Number(code) : status === "failed" ? 1 : null;
    const ended = exitCode !== null || status === "completed";
    const state = status === "killed" || status === "stopped" ? "killed" : ended ? "finished" : "running";
    this.session.advance(run, { output, exitCode, state }, at);
    // A notice brings no output, and silence must not pass for a clean run.
    run.cut = run.output === "" ? "end" : "none";
  }
}
