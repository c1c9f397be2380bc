/** Tells outcome tables from logs by their content: both may be named `.jsonl`, or come down a pipe. */
import { resolve } from "node:path";
import { causeOf } from "../../base/errors.ts";
import { decodeText } from "../../text/decode.ts";
import type { Environment } from "../environment.ts";
import { tryStat } from "../files.ts";
import { headOf } from "../logs/families.ts";
import { findInputs, type FoundInputs } from "../logs/find_logs.ts";
import type { LogFile } from "../logs/log_file.ts";
import { importAt } from "../sync_inputs.ts";
import { startsAsTable } from "./read_tables.ts";

/** Standard input, or a named pipe such as `<(command)`. It can be read only once. */
interface Pipe {
  readonly file: LogFile;
  readonly isTable: boolean;
  /** The environment to read it in, whose standard input holds all of it. */
  readonly environment: Environment;
}

interface SortedInputs extends FoundInputs {
  readonly pipes: Pipe[];
}

const PEEK_BYTES = 16 * 1024;
const IMPORT_NAMES = { agentrank: "agentrank's store", export: "an export of a ledger" } as const;

export async function sortInputs(paths: readonly string[], environment: Environment): Promise<SortedInputs> {
  const importKind = (path: string): string | undefined => importAt(resolve(environment.cwd, path))?.kind;
  const found = findInputs(paths.filter((path) => importKind(path) === undefined), environment.cwd);
  const sorted: SortedInputs = { ...found, logs: [], pipes: [] };
  for (const path of paths) {
    const kind = importKind(path);
    if (kind !== "agentrank" && kind !== "export") continue;
    const reason = `it is ${IMPORT_NAMES[kind]}: run muster import ${path}, then read the ledger`;
    sorted.skipped.push({ path, reason });
  }
  for (const file of found.logs) {
    if (!isPipe(file)) {
      (startsAsTable(await headOf(file)) ? sorted.tables : sorted.logs).push(file);
      continue;
    }
    try {
      sorted.pipes.push(await openPipe(file, environment));
    } catch (error) {
      sorted.skipped.push({ path: file.shown, reason: causeOf(error) });
    }
  }
  return sorted;
}

function isPipe({ path, size }: LogFile): boolean {
  return path === "-" || (size === 0 && tryStat(path)?.isFile === false);
}

async function openPipe(file: LogFile, environment: Environment): Promise<Pipe> {
  const stream = file.path === "-" ? environment.stdin() : (await Deno.open(file.path)).readable;
  const { head, whole } = await peek(stream);
  return {
    file: { ...file, path: "-" },
    isTable: startsAsTable(head),
    environment: { ...environment, stdin: () => whole },
  };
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
