/** What an agent's own program is reduced to, when it stands in for an API. */
import { oneLine } from "../../text/plain.ts";
import type { Attempt, CallFailure, ModelPrompt } from "./provider.ts";

/** One start of a program, in an empty folder of its own. */
export interface ProgramStart {
  /** Given the path at which each of `files` lies. */
  args(pathOf: (file: string) => string): string[];
  /** Texts by file name. They travel in files and on standard input, where none can be taken for an option. */
  readonly files?: Readonly<Record<string, string>>;
  readonly input?: string;
  /** Laid over the user's own environment, which holds the login. */
  readonly variables?: Readonly<Record<string, string>>;
}

export interface ProgramOutput {
  readonly code: number;
  readonly out: string;
  readonly err: string;
}

interface ProgramSession {
  invocationFor(prompt: ModelPrompt): ProgramStart;
  read(output: ProgramOutput): Attempt;
}

/** Gets ready to ask a model. `query` runs a subcommand that calls no model, and gives what it printed. */
export type ProgramWire = (
  model: string,
  query: (...args: string[]) => Promise<string>,
) => Promise<ProgramSession>;

const TOO_LONG = /too long|context (?:length|window)/i;
const SPENT = /usage limit|hit your .{0,24}limit|limit reached|quota|credit balance/i;
const PASSING =
  /overloaded|high demand|at capacity|timed out|connect|stream (?:closed|ended)|error sending request/i;

/** What a program's error means for the run. `status` is that of the HTTP reply behind it, if there was one. */
export function programFailure(name: string, said: string, status: number | null): CallFailure {
  const message = `${name}: ${oneLine(said.slice(0, 2000), 300)}`;
  if (TOO_LONG.test(said)) return { kind: "rejected", message };
  const isPassing = status === null ? PASSING.test(said) : [408, 409, 429].includes(status) || status >= 500;
  return isPassing && !SPENT.test(said)
    ? { kind: "transient", message, waitMs: null }
    : { kind: "fatal", message };
}

/** For a program that ended without a result, as one too old to know a flag does. */
export function complaintOf({ code, err }: ProgramOutput): string {
  const lines = err.split("\n").filter((line) => line.trim() !== "");
  return lines.find((line) => /^error/i.test(line)) ?? lines.at(-1) ??
    `it gave no reply, and exited with ${code}`;
}
