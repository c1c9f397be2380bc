import { getOrAdd, increment } from "../base/collections.ts";
import { tryParseJson } from "../base/json.ts";
import { bounded } from "../text/bounded.ts";
import { hashText } from "../text/hash.ts";
import { HOOK_FEEDBACK } from "./hosts/stop_hook.ts";
import { onlyLooks } from "./only_looks.ts";
import { SavedOutputs } from "./saved_output.ts";
import type {
  Call,
  CallStatus,
  EventKind,
  FileEdit,
  ReplyTokens,
  Session,
  SessionEvent,
  ShellRun,
  Tokens,
  Unread,
} from "./session.ts";
import { TextBudget } from "./text_budget.ts";
import { type Intent, intentOf } from "./tools.ts";
import { compact } from "./values.ts";

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
export type DraftRun = Mutable<ShellRun>;
export type DraftCall = Mutable<Omit<Call, "runs">> & { runs: readonly DraftRun[] };

/** Where and when a record stands. */
export interface Place {
  readonly line: number;
  readonly time?: number | null;
}

export interface Request {
  readonly id: string | null;
  readonly tool: string;
  readonly input: unknown;
  /** For a call whose meaning its tool's name does not give. */
  readonly intent?: Intent;
}

/** What a command showed. */
export interface RunResult {
  readonly output: string;
  readonly exitCode: number | null;
  readonly state?: ShellRun["state"];
  readonly cut?: ShellRun["cut"];
}

export interface Reply {
  readonly status: CallStatus;
  readonly output: string;
  /** Default: whether the call failed. */
  readonly markedAsError?: boolean;
  /** Default: the reply itself, with no exit code. Null leaves the call's commands alone. */
  readonly run?: RunResult | null;
}

/** `evidence` leaves out what only `grade` needs: the text, size and hashes of inputs and replies. */
export type Detail = "full" | "evidence";

const LONGEST_NAME = 1_000;
const NONE: readonly never[] = Object.freeze([]);

/** Collects one session as a reader meets its records. */
export class SessionBuilder {
  parent: string | null = null;
  agent: string | null = null;
  host: string | null = null;
  project: string | null = null;
  remote: string | null = null;
  startCommit: string | null = null;
  /** The folder, branch and model in force, which the next calls get. */
  cwd: string | null = null;
  branch: string | null = null;
  model: string | null = null;
  inheritedCalls = 0;
  lastStrayLine = 0;
  readonly calls: DraftCall[] = [];
  readonly events: SessionEvent[] = [];
  readonly #usage: ReplyTokens[] = [];
  readonly #byId = new Map<string, DraftCall>();
  readonly #saved = new SavedOutputs();
  readonly #names = new Map<string, string>();
  /** Where each rewind went back to, by how many calls came before it. */
  readonly #rewinds = new Map<number, number>();
  #lastReplyId: string | null = null;
  #startedAt: number | null = null;
  #endedAt: number | null = null;

  constructor(
    public id: string,
    private readonly detail: Detail,
    private readonly budget: TextBudget = new TextBudget(),
  ) {}

  /** The latest call with this id. */
  find(id: string | null): DraftCall | undefined {
    return id === null ? undefined : this.#byId.get(id);
  }

  /** Whether nothing but its status is needed of a call's reply. */
  isReplySpare(call: DraftCall): boolean {
    const { role, runs: [run, second] } = call;
    if (this.detail === "full" || this.#saved.isLook(call)) return false;
    if (role === "shell") {
      return run !== undefined && second === undefined && onlyLooks(run.command) &&
        !this.budget.needsOutput(run.command);
    }
    return role === "read" || role === "search" || role === "edit" || role === "plan";
  }

  event(kind: EventKind, text: string, at: Place, id: string | null = null, after?: string): void {
    const time = this.#see(at);
    if (kind === "message" && text.trim() === "") return;
    if (kind === "prompt" && HOOK_FEEDBACK.test(text.slice(0, 100))) [kind, text] = ["sent_back", ""];
    const last = this.events.at(-1);
    if (kind === "hand_back" && last?.kind === kind && last.position === this.calls.length) return;
    const ofPrompt = kind === "prompt" && { after, keptBefore: this.budget.keptBefore(at.line) };
    const kept = this.budget.keep(text, "words");
    this.events.push({ kind, id, line: at.line, position: this.calls.length, time, text: kept, ...ofPrompt });
  }

  /** Records a reply's tokens. A repeat of the last reply's id replaces its figures. */
  tokens(tokens: Partial<Tokens>, line: number, replyId: string | null = null): void {
    const { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } = tokens;
    if (input + cacheRead + cacheWrite + output <= 0) return;
    const earlier = replyId !== null && replyId === this.#lastReplyId ? this.#usage.pop() : undefined;
    this.#lastReplyId = replyId;
    const [position, model] = [
      earlier?.position ?? this.calls.length,
      this.model && this.#shared(this.model),
    ];
    this.#usage.push({ line, position, model, input, cacheRead, cacheWrite, output });
  }

  request(request: Request, at: Place): DraftCall {
    const intent = request.intent ?? intentOf(request.tool, request.input);
    const input = this.detail === "full" ? compact(request.input) : "";
    const call: DraftCall = {
      id: request.id ?? `call-${this.calls.length + 1}`,
      line: at.line,
      tool: this.#shared(request.tool),
      role: intent.role,
      status: "unknown",
      markedAsError: false,
      input: this.budget.keep(input, "input"),
      output: "",
      outputSize: 0,
      inputHash: input === "" ? 0 : hashText(input),
      outputHash: 0,
      isStructured: false,
      time: this.#see(at),
      latencyMs: null,
      model: this.model && this.#shared(this.model),
      branch: this.branch && this.#shared(this.branch),
      runs: intent.commands?.map(({ command, cwd }) => this.#run(command, cwd)) ?? NONE,
      edits: intent.edits?.map((edit) => this.#edit(edit)) ?? NONE,
      delegation: intent.delegation ?? null,
    };
    this.calls.push(call);
    this.#byId.set(call.id, call);
    this.#saved.request(call, request.input);
    return call;
  }

  /** Adds a command that a call's request did not show. */
  addRun(call: DraftCall, command: string, cwd: string | null): DraftRun {
    const run = this.#run(command, cwd);
    call.runs = appended(call.runs, run);
    return run;
  }

  addEdits(call: DraftCall, edits: readonly FileEdit[]): void {
    for (const edit of edits) call.edits = appended(call.edits, this.#edit(edit));
  }

  /** The person went back to before this many calls. The later ones stay in their places, as calls that were not run. */
  rewind(position: number, at: Place): void {
    if (position >= this.calls.length) return;
    this.#rewinds.set(
      this.calls.length,
      Math.min(position, this.#rewinds.get(this.calls.length) ?? position),
    );
    this.event("interrupt", "", at);
  }

  reply(call: DraftCall, reply: Reply, at: Place): void {
    const time = this.#see(at);
    call.status = reply.status;
    call.markedAsError = reply.markedAsError ?? reply.status === "failed";
    if (time !== null && call.time !== null && time >= call.time) call.latencyMs = time - call.time;
    if (this.detail === "full") {
      call.output = this.budget.keep(reply.output, "output");
      call.outputSize = reply.output.length;
      call.outputHash = hashText(reply.output);
      call.isStructured = isJson(reply.output);
    }
    if (reply.status === "ok") this.#saved.reply(call, reply.output, (text) => this.budget.keep(text, "run"));
    if (reply.status === "not_run" || reply.run === null) return;
    for (const run of call.runs) this.advance(run, reply.run ?? { output: reply.output, exitCode: null }, at);
  }

  /** Adds to what a command has shown: its result, or a later part of it that a poll or a notice brings. */
  advance(run: DraftRun, result: RunResult, at: Place): void {
    const output = run.output + result.output;
    run.output = this.budget.keepRun(run.command, output);
    if (result.cut !== undefined && result.cut !== "none") run.cut = result.cut;
    else if (run.output.length !== output.length && run.cut === "none") run.cut = "middle";
    run.exitCode = result.exitCode ?? run.exitCode;
    run.state = result.state ?? "finished";
    run.resultLine = at.line;
  }

  build(
    format: Pick<Session, "host" | "capabilities"> & { readonly name: string },
    source: string,
    unread: Unread,
  ): Session {
    for (let end = this.calls.length, from = end; end > 0 && this.#rewinds.size > 0; end--) {
      from = Math.min(from, this.#rewinds.get(end) ?? from);
      if (from < end) this.calls[end - 1]!.status = "not_run";
      else from = end - 1;
    }
    const models = new Map<string, number>();
    for (const { model } of this.calls) if (model !== null) increment(models, model);
    const host = this.host ?? format.host;
    return {
      id: this.id,
      parent: this.parent,
      source,
      format: format.name,
      host,
      agent: this.agent || (this.parent === null ? host : UNNAMED_SUBAGENT),
      project: this.project ?? this.cwd,
      remote: this.remote,
      startCommit: this.startCommit,
      model: [...models].sort((a, b) => b[1] - a[1])[0]?.[0] ?? this.model,
      startedAt: this.#startedAt,
      endedAt: this.#endedAt,
      calls: this.calls,
      inheritedCalls: this.inheritedCalls,
      ...this.lastStrayLine > 0 && { lastStrayLine: this.lastStrayLine },
      events: this.events,
      usage: this.#usage,
      capabilities: format.capabilities,
      unread,
    };
  }

  #run(command: string, cwd: string | null): DraftRun {
    return {
      command: this.budget.keep(command, "command"),
      cwd: cwd ?? this.cwd,
      exitCode: null,
      output: "",
      cut: "none",
      state: "unseen",
      resultLine: null,
    };
  }

  #edit({ path, operation, linesChanged, removed, added }: FileEdit): FileEdit {
    return {
      path: this.#shared(path),
      operation,
      linesChanged,
      removed: this.budget.keep(removed, "edit"),
      added: this.budget.keep(added, "edit"),
    };
  }

  /** One copy of a name that many calls repeat. */
  #shared(whole: string): string {
    const name = bounded(whole, LONGEST_NAME);
    return getOrAdd(this.#names, name, () => name);
  }

  #see({ time = null }: Place): number | null {
    if (time === null) return null;
    this.#startedAt = Math.min(time, this.#startedAt ?? time);
    this.#endedAt = Math.max(time, this.#endedAt ?? time);
    return time;
  }
}

export const UNNAMED_SUBAGENT = "subagent";
/** The text of a prompt that holds nothing but an image or a file. */
export const ATTACHMENT = "[attachment]";

/** In place where it can be, so that a call with many parts stays linear. */
function appended<T>(list: readonly T[], item: T): readonly T[] {
  if (list === NONE) return [item];
  (list as T[]).push(item);
  return list;
}

function isJson(text: string): boolean {
  // A parse that throws is slow, so text that cannot be JSON is turned away by its ends.
  const ends = bounded(text.trim(), 40);
  return /^(?:\{[^]*\}|\[[^]*\]|"[^]*"|-?\d[\d.eE+-]*|true|false|null)$/.test(ends) &&
    tryParseJson(text) !== undefined;
}
