/** The normal form of a log. Every format is read into it, and nothing downstream knows the format. */

/** `not_run` is a refusal, a hook's denial or a cancellation. `unknown` is a call with no result in the log. */
export type CallStatus = "ok" | "failed" | "not_run" | "unknown";

/** What a tool does, whatever its host calls it. */
export type ToolRole = "shell" | "edit" | "read" | "search" | "delegate" | "poll" | "plan" | "other";

/** One shell command line, with any polls and background notices joined to it. */
export interface ShellRun {
  readonly command: string;
  /** The folder it started in, where the log says. */
  readonly cwd: string | null;
  /** The whole line's exit code. A log that shows only success or failure gives 0 or 1. Null: not known. */
  readonly exitCode: number | null;
  /** Standard output and error, without the host's wrapping. */
  readonly output: string;
  /** The part of the output that is missing: cut by the host, or by the reader to bound memory. */
  readonly cut: "none" | "start" | "middle" | "end";
  /** `running` was never seen to end. `killed` timed out or was stopped. `unseen` has no result in the log. */
  readonly state: "finished" | "running" | "killed" | "unseen";
  /** The log line that holds its final result. */
  readonly resultLine: number | null;
  /** What later calls showed of a file that took its output. */
  readonly shownLater?: readonly LaterOutput[];
}

/** A look at the file that holds a command's output. */
export interface LaterOutput {
  readonly file: string;
  /** Null for a tool that reads files. */
  readonly command: string | null;
  readonly output: string;
}

/** One change to one file. */
export interface FileEdit {
  readonly path: string;
  /** `write` replaces or creates the whole file. */
  readonly operation: "write" | "update" | "delete";
  /** The text taken out and put in, bounded in length. Either may include unchanged context. */
  readonly removed: string;
  readonly added: string;
  readonly linesChanged: number;
}

/** Work handed to a subagent. */
export interface Delegation {
  readonly agent: string | null;
  /** The `Session.id` of the subagent, where the log names it. */
  readonly session: string | null;
  /** The start of its instructions, by which a subagent that the log does not name is found. */
  readonly brief: string;
  /** The parent goes on while the subagent works. */
  readonly isAsync?: boolean;
}

/** One tool call with its result. */
export interface Call {
  readonly id: string;
  /** The line of the request, from 1. In a one-document log, the line on which its entry starts. */
  readonly line: number;
  readonly tool: string;
  readonly role: ToolRole;
  readonly status: CallStatus;
  /** Whether the log itself marks the call as an error. Some hosts mark refusals too. */
  readonly markedAsError: boolean;
  /** The arguments as compact JSON, or as raw text where the log has that. Bounded in length. */
  readonly input: string;
  /** The reply, or the error's text for a failed call. A long one keeps its start and its end. */
  readonly output: string;
  /** The length of the whole reply, in UTF-16 code units. */
  readonly outputSize: number;
  /** Hashes of the whole input and reply, so that repeats can be told although the text is bounded. */
  readonly inputHash: number;
  readonly outputHash: number;
  /** Whether the whole reply is JSON. */
  readonly isStructured: boolean;
  /** When the call was made, in epoch milliseconds. */
  readonly time: number | null;
  readonly latencyMs: number | null;
  readonly model: string | null;
  /** The git branch that was checked out, where the log says. */
  readonly branch: string | null;
  /** The commands it ran: one for a shell call, any number for a script. */
  readonly runs: readonly ShellRun[];
  /** The changes it asked for. They took effect unless the call failed or was not run. */
  readonly edits: readonly FileEdit[];
  readonly delegation: Delegation | null;
  /** Fields of a plain tool-call record that the report gives back as they came. */
  readonly echo?: { readonly agent?: unknown; readonly timestamp?: unknown; readonly error?: unknown };
}

/**
 * - `prompt`: what a person typed, or the brief of a subagent. Never injected context or a compaction summary.
 * - `aside`: what a person typed while the agent was at work. It starts no task.
 * - `message`: the agent's own words to the person. Never its reasoning, nor the harness's text.
 * - `hand_back`: the log's own mark that the agent ended its turn by choice (a stop reason, a submit, a finish).
 * - `sent_back`: a stop hook made the agent go on.
 * - `interrupt`: the person stopped the agent.
 * - `halt`: the run hit a limit or crashed; `text` says which.
 */
export type EventKind = "prompt" | "aside" | "message" | "hand_back" | "sent_back" | "interrupt" | "halt";

/** Something that happened between calls. */
export interface SessionEvent {
  readonly kind: EventKind;
  /** The record's own id where it survives a resume or a fork, else null. */
  readonly id: string | null;
  readonly line: number;
  /** How many calls come before it. */
  readonly position: number;
  readonly time: number | null;
  /** Bounded in length: a long text keeps its start and its end. */
  readonly text: string;
  /**
   * Of a prompt: the id of the record that it follows, where a second prompt there would replace it.
   * @internal
   */
  readonly after?: string | undefined;
  /**
   * Of a prompt: how many characters were kept of the log before it, on which the bounds of later texts depend.
   * @internal
   */
  readonly keptBefore?: number;
}

/** Tokens in four classes that do not overlap. */
export interface Tokens {
  /** Input that was neither read from the cache nor written to it. */
  readonly input: number;
  /** Input that was read from the cache. */
  readonly cacheRead: number;
  /** Input that was written to the cache. */
  readonly cacheWrite: number;
  /** Output, with reasoning. */
  readonly output: number;
}

/** Tokens spent on one model reply. */
export interface ReplyTokens extends Tokens {
  /** The line that reports them. */
  readonly line: number;
  /** How many calls come before the reply. */
  readonly position: number;
  readonly model: string | null;
}

/** What a format is able to show. The absence of something that it cannot show means nothing. */
export interface Capabilities {
  /** Calls have results. */
  readonly results: boolean;
  /** The agent's words and the end of its turn are recorded. */
  readonly handBacks: boolean;
  /** Call ids are unique across files, so a repeated id is a replayed call. */
  readonly globalIds: boolean;
  /** An edit names its file, and never shows the change. */
  readonly hidesEdits?: boolean;
}

/** What could not be used in a log. */
export interface Unread {
  /** Lines that do not parse, or that are past a limit. */
  readonly badLines: number;
  /** Records of a type that muster does not know, counted by type. */
  readonly unknownRecords: ReadonlyMap<string, number>;
  /** Some of them look like calls or results, so the log is probably of a format that muster does not know. */
  readonly onlyResembles?: boolean;
}

/** One agent's run. A subagent has its own. */
export interface Session {
  /** Unique across logs, and the same each time that the log is read. */
  readonly id: string;
  /** The id of the session that delegated to this one. */
  readonly parent: string | null;
  /** The path of the log, or "-" for standard input. */
  readonly source: string;
  readonly format: string;
  /** The program that ran the agent, such as `claude-code`. */
  readonly host: string;
  /** A subagent's name, else the host's. */
  readonly agent: string;
  /** The working folder. */
  readonly project: string | null;
  /** The address of the repository's remote, and the commit that was checked out at the start, where the log says. */
  readonly remote: string | null;
  readonly startCommit: string | null;
  /** Who ran it, where a checkpoint says. */
  readonly person?: string | undefined;
  /** Whether the log is a copy that was stored in git while the session went on. */
  readonly isCheckpoint?: boolean;
  /** The name of the repository that holds that copy. */
  readonly storedIn?: string | undefined;
  /** The model that made most of the calls. */
  readonly model: string | null;
  /** The earliest and latest times in the log, in epoch milliseconds. */
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly calls: readonly Call[];
  /** How many calls at the start of a subagent's log replay its parent's history. */
  readonly inheritedCalls: number;
  /** How many of its first calls, and of its first `usage`, an earlier log holds too. */
  readonly replayedCalls?: number;
  readonly replayedReplies?: number;
  /**
   * The last line that goes on with a command or a subagent whose start was not read.
   * @internal
   */
  readonly lastStrayLine?: number;
  /** In log order. */
  readonly events: readonly SessionEvent[];
  readonly usage: readonly ReplyTokens[];
  readonly capabilities: Capabilities;
  readonly unread: Unread;
}
