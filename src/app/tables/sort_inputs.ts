/** Tells outcome tables from logs by their content: both may be named `.jsonl`, or come down a pipe. */
import { decodeText } from "../../text/decode.ts";
import type { Environment } from "../environment.ts";
import { headOf } from "../logs/families.ts";
import { findInputs, type FoundInputs } from "../logs/find_logs.ts";
import { startsAsTable } from "./read_tables.ts";

export interface SortedInputs extends FoundInputs {
  /** The environment to read them in: its standard input still holds what was looked at. */
  readonly environment: Environment;
}

const PEEK_BYTES = 16 * 1024;

export async function sortInputs(paths: readonly string[], environment: Environment): Promise<SortedInputs> {
  const found = findInputs(paths, environment.cwd);
  const piped = paths.includes("-") ? await peek(environment.stdin()) : null;
  const sorted: SortedInputs = {
    ...found,
    logs: [],
    environment: piped === null ? environment : { ...environment, stdin: () => piped.whole },
  };
  for (const file of found.logs) {
    const head = file.path === "-" ? piped?.head ?? "" : await headOf(file);
    (startsAsTable(head) ? sorted.tables : sorted.logs).push(file);
  }
  return sorted;
}

async function peek(stream: ReadableStream<Uint8Array>): Promise<{ head: string; whole: typeof stream }> {
  const reader = stream.getReader();
  const seen: Uint8Array<ArrayBuffer>[] = [];
  for (let length = 0; length < PEEK_BYTES;) {
    const { value } = await reader.read();
    if (value === undefined) break;
    seen.push(new Uint8Array(value));
    length += value.length;
  }
  reader.releaseLock();
  const whole = ReadableStream.from((async function* (): AsyncGenerator<Uint8Array> {
    yield* seen;
    yield* stream;
  })());
  return { head: decodeText(await new Blob(seen).slice(0, PEEK_BYTES).bytes()), whole };
}
