import {
  asArray,
  asNumber,
  asObject,
  asString,
  isObject,
  type JsonObject,
  tryParseJson,
} from "../../../base/json.ts";
import type { DraftCall, DraftRun, Place, RunResult, SessionBuilder } from "../../builder.ts";
import { editInDiff, fileEdit } from "../../edits.ts";
import { commandIn } from "../../tools.ts";
import { compact, idOf, parsedArguments, pathOfUri, textOf } from "../../values.ts";
import { readScript, type Script, scriptResults } from "./code_mode.ts";
import { type CodexReply, codexReply } from "./outputs.ts";

interface Process {
  readonly call: DraftCall;
  readonly run: DraftRun;
}

interface RunningScript {
  readonly call: DraftCall;
  readonly script: Script;
  /** The runs that its text shows, in order. */
  readonly guessed: readonly DraftRun[];
  readonly printed: string[];
  hasRecordedEdits: boolean;
  hasYielded: boolean;
}

/** How far back a command's record looks for the script that started it. */
const RECENT_SCRIPTS = 200;

/**
 * Pairs Codex's calls with their outputs, and joins each poll to the command that it waits for. Where Codex
 * records a command or a patch itself, that is believed over the text of a script and what the script printed.
 */
export class CodexCalls {
  /** Whether this version of Codex records every command that a script runs. */
  recordsCommands = false;
  readonly #processes = new Map<string, Process>();
  readonly #cells = new Map<string, RunningScript>();
  readonly #unanswered = new Map<DraftCall, RunningScript>();
  readonly #recent: RunningScript[] = [];
  readonly #polls = new Map<DraftCall, JsonObject>();
  readonly #recorded = new WeakSet<DraftRun>();
  /** Calls whose failure was recorded before their output, and whether as an error. */
  readonly #failed = new Map<DraftCall, boolean>();
  /** The last command that a script started and that may not have ended. */
  #lastOpen: Process | undefined;

  constructor(private readonly session: SessionBuilder) {}

  request(item: JsonObject, at: Place): void {
    const id = asString(item.call_id) ?? asString(item.id);
    if (this.session.find(id)) return;
    const tool = asString(item.name) ?? "local_shell";
    const input = item.input ?? item.action ?? parsedArguments(item.arguments);
    const script = tool === "exec" && typeof input === "string" ? readScript(input) : undefined;
    const call = this.session.request({ id, tool, input, intent: script?.intent }, at);
    if (script !== undefined) {
      const running = {
        call,
        script,
        guessed: [...call.runs],
        printed: [],
        hasRecordedEdits: false,
        hasYielded: false,
      };
      this.#unanswered.set(call, running);
      if (this.#recent.push(running) > RECENT_SCRIPTS) this.#recent.shift();
    } else if (call.role === "poll") this.#polls.set(call, asObject(input));
  }

  reply(item: JsonObject, at: Place): void {
    const call = this.session.find(asString(item.call_id));
    if (call === undefined || call.status !== "unknown") return;
    const text = asString(asObject(item.output).content) ??
      (textOf(item.output) || (isObject(item.output) ? compact(item.output) : ""));
    const reply = codexReply(text);
    const poll = this.#polls.get(call) ?? {};
    const script = this.#unanswered.get(call) ?? this.#cells.get(compact(poll.cell_id));
    this.#polls.delete(call);
    this.#unanswered.delete(call);
    const isSettled = script !== undefined || call.runs.some((run) => this.#isSettled(run));
    this.session.reply(call, isSettled ? { ...reply, run: null } : reply, at);
    if (this.#failed.has(call)) this.#fail(call, this.#failed.get(call));
    if (reply.status === "not_run") return;
    if (script !== undefined) {
      const [, ...pieces] = asArray(item.output).map(textOf);
      for (const piece of pieces.length > 0 ? pieces : [reply.output].filter(Boolean)) {
        script.printed.push(piece);
      }
      return this.#scriptReply(script, reply, at);
    }

    const polled = this.#processes.get(compact(poll.session_id));
    if (polled === undefined && poll.session_id !== undefined) this.session.lastStrayLine = at.line;
    if (polled && reply.run && reply.run.state !== "unseen") {
      this.#advance(polled.run, reply.run, compact(poll.chars).includes("\x03"), at);
      // The command failed, not the poll that brought the news.
      if (reply.status === "failed") [polled.call.status, call.status] = ["failed", "ok"];
    } else if (reply.continuesAs !== undefined && call.runs[0]) {
      this.#processes.set(reply.continuesAs, { call, run: call.runs[0] });
    }
    if (call.delegation) this.recordSubagent(call.id, asString(asObject(tryParseJson(text)).agent_id));
  }

  recordSubagent(id: string | null, session: string | null): void {
    const call = this.session.find(id);
    if (call?.delegation && session !== null) call.delegation = { ...call.delegation, session };
  }

  /** An MCP tool's failure comes as an event, before or after the output. */
  recordFailure(id: string | null): void {
    const call = this.session.find(id) ?? this.#recent.at(-1)?.call;
    if (call !== undefined) this.#fail(call, true);
  }

  /** A command has ended, perhaps long after the call that started it. */
  recordCommand(id: string | null, record: JsonObject, startedAt: number | null, at: Place): void {
    const exitCode = asNumber(record.exit_code);
    const isOwn = record.source !== "user_shell" && record.source !== "unified_exec_interaction";
    if (exitCode === null || !isOwn || record.status === "declined") return;
    const direct = this.session.find(id);
    const { call, run } = direct
      ? { call: direct, run: direct.runs[0] }
      : this.#scriptedRun(record, startedAt);
    if (call === undefined || run === undefined) return;
    if (exitCode > 0) this.#fail(call);
    const output = compact(record.aggregated_output);
    if (output !== "") [run.output, run.cut] = ["", "none"];
    // Codex gives -1 for what it stopped itself, and 124 for a timeout.
    const isKilled = exitCode < 0 || run.state === "killed" || exitCode === 124 && record.source === "agent";
    this.session.advance(
      run,
      isKilled ? { output, exitCode: null, state: "killed" } : { output, exitCode },
      at,
    );
    this.#recorded.add(run);
  }

  /** A patch that a script applied. A direct call's own text says as much. */
  recordPatch(id: string | null, record: JsonObject): void {
    const script = this.#recent.at(-1);
    if (script === undefined || this.session.find(id)) return;
    if (!script.hasRecordedEdits) [script.call.edits, script.hasRecordedEdits] = [[], true];
    if (record.success === false || record.status === "failed" || record.status === "declined") return;
    const edits = Object.entries(asObject(record.changes)).map(([path, value]) => {
      const { type, content, unified_diff } = asObject(value);
      if (type === "add") return fileEdit(path, "write", "", compact(content));
      return type === "delete" ? fileEdit(path, "delete") : editInDiff(path, compact(unified_diff));
    });
    this.session.addEdits(script.call, edits);
  }

  #fail(call: DraftCall, markedAsError: boolean = false): void {
    if (call.status === "unknown") {
      return void this.#failed.set(call, markedAsError || this.#failed.get(call) === true);
    }
    call.markedAsError ||= markedAsError;
    // The edits of a failed call count as never made.
    if (call.status === "ok" && call.edits.length === 0) call.status = "failed";
  }

  #scriptedRun(record: JsonObject, startedAt: number | null): Partial<Process> {
    this.recordsCommands = true;
    const command = commandIn(record);
    const script = this.#recent.findLast(({ call }) => (call.time ?? 0) <= (startedAt ?? Infinity));
    if (command === null || script === undefined) return {};
    const { call, guessed } = script;
    const known = this.#processes.get(idOf(record.process_id) ?? "")?.run;
    const run = [...known ? [known] : [], ...guessed].find((each) =>
      each.command === command && !this.#recorded.has(each)
    );
    if (run === undefined) return { call, run: this.session.addRun(call, command, pathOfUri(record.cwd)) };
    run.cwd = pathOfUri(record.cwd) ?? run.cwd;
    if (run !== known && !call.runs.includes(run)) call.runs = [...call.runs, run];
    return { call, run };
  }

  #scriptReply(running: RunningScript, reply: CodexReply, at: Place): void {
    const { call, script, guessed, printed } = running;
    if (reply.continuesAs !== undefined) {
      for (const run of guessed) if (!this.#recorded.has(run)) run.state = "running";
      running.hasYielded = true;
      return void this.#cells.set(reply.continuesAs, running);
    }
    if (reply.status === "failed" && running.hasRecordedEdits) call.status = "ok";
    // A wait tells only how long it waited itself.
    const elapsed = running.hasYielded ? (at.time ?? Infinity) - (call.time ?? 0) : reply.wallMs ?? Infinity;
    const hasEnded = script.tellsOfRunning || elapsed < script.yieldMs * 0.9;
    const results = scriptResults(printed.splice(0), script.steps.length, hasEnded);
    const neverRan = new Set<DraftRun>();
    let next = 0;
    for (const [index, step] of script.steps.entries()) {
      const isPoll = "process" in step;
      const target = isPoll
        ? this.#processes.get(step.process) ?? this.#lastOpen
        : { call, run: guessed[next++]! };
      if (target === undefined) continue;
      const [{ run }, result] = [target, results[index]!];
      const isShown = result.exitCode !== null ||
        results.length === 1 && result.output !== "" && reply.status === "ok";
      if (this.recordsCommands && !isPoll && !isShown && !this.#recorded.has(run)) {
        // With no record, it is either still running or in a branch that was not taken.
        if (hasEnded && result.process === null || run.command.includes("${")) neverRan.add(run);
        this.#advance(run, { output: result.output, exitCode: null, state: "running" }, false, at);
      } else this.#advance(run, result, isPoll && step.interrupts, at);
      const process = isPoll ? step.process : result.process;
      if (process !== null) this.#processes.set(process, target);
      if (run.state === "running" || run.cut === "end") this.#lastOpen = target;
      else if (this.#lastOpen?.run === run) this.#lastOpen = undefined;
    }
    if (neverRan.size > 0) call.runs = call.runs.filter((run) => !neverRan.has(run));
  }

  #advance(run: DraftRun, result: RunResult, isInterrupted: boolean, at: Place): void {
    if (!this.#isSettled(run) && !(this.#recorded.has(run) && result.exitCode === null)) {
      if (run.cut === "end") run.cut = "none";
      this.session.advance(run, result, at);
    }
    if (isInterrupted && run.exitCode !== 0) [run.state, run.exitCode] = ["killed", null];
  }

  /** Some versions record a command without its output, which the reply then brings. */
  #isSettled(run: DraftRun): boolean {
    return this.#recorded.has(run) && run.output !== "";
  }
}
