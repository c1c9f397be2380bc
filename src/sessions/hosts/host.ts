/** All that is true of one program that runs agents. Nothing here loads a reader, or touches a file. */
import type { JsonObject } from "../../base/json.ts";
import type { LogFormat, ReadBeside } from "../format.ts";
import type { StopHook } from "./stop_hook.ts";

/** What a host needs to know of the user to say where its logs are. */
export interface User {
  readonly home: string | null;
  variable(name: string): string | undefined;
}

/** A log as discovery sees it, before any reader does. */
export interface LogStart {
  readonly path: string;
  /** Its first text. */
  readonly head: string;
  readonly readBeside: ReadBeside;
}

interface SubagentLogs {
  /** From the folder of the session's log. */
  readonly folder: string;
  /** Whether a log there is one of them. Default: every one is. */
  holds?(path: string, head: () => string): boolean;
}

/** The rows that a statement gives. */
export type Query = (sql: string, ...values: unknown[]) => JsonObject[];

/** A SQLite file that holds the sessions of every project. */
export interface Database {
  /** Matches its path. */
  readonly name: RegExp;
  /** Its sessions, as records of one of the host's formats. */
  records(query: Query): Promise<Iterable<JsonObject>>;
}

export interface Host {
  /** As `Session.host` gives it. */
  readonly name: string;
  readonly title: string;
  /** The folders or files in which it keeps logs. A part that is `*` stands for every folder there. */
  logPaths(user: User): string[];
  readonly database?: Database;
  /** Whether a file is one of those that it keeps beside its logs. It is asked of every file in a folder. */
  isNoLog?(path: string): boolean;
  /** The folder in which a log's session worked, where its start or a file beside it says. */
  projectOf?(log: LogStart): string | null;
  /** The names that it gives to the folder for a project's logs. They serve where `projectOf` finds nothing. */
  folderNames?(project: string): string[];
  /**
   * Names that a log's place and start give it. Logs that share one are a family: a session with its subagents
   * and its resumed copies. It is asked of every log, whichever host wrote it.
   */
  familyNames?(log: Omit<LogStart, "readBeside">): (string | null | undefined)[];
  /** Where the logs of a session's subagents are, for a log that is named alone. It is asked of every such log. */
  subagentsOf?(log: Omit<LogStart, "readBeside">): SubagentLogs | null;
  /** The command that goes on with a session, up to the session's id. */
  readonly resume?: string;
  /** Where a project or the home folder defines its subagents, and the file that instructs its own agent. */
  readonly definitions?: { readonly folders: readonly string[]; readonly instructions: string };
  readonly hook?: StopHook;
  /** Whether its late turns read the same without those between them and the log's start. */
  readonly readsFromAnyTurn?: boolean;
  /** Why muster does not use a stop hook that it has. */
  readonly whyNoHook?: string;
  /** Loads its readers, the more specific first. */
  formats(): Promise<LogFormat[]>;
}
