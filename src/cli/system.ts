import { causeOf, MusterError } from "../base/errors.ts";
import { type ByteSink, writeAll } from "../base/write_all.ts";
import type { Environment } from "../sources/environment.ts";
import { inert, plainText } from "../text/plain.ts";
import type { Terminal } from "./terminal.ts";

const DEFAULT_SIZE = { columns: 110, rows: 40 };

const PIPE_PATIENCE_MS = 500;
/** What `hasPipedInput` took from standard input. */
let firstRead: Promise<Uint8Array> | null = null;

function variable(name: string): string | undefined {
  try {
    return Deno.env.get(name) || undefined;
  } catch (error) {
    if (!(error instanceof Deno.errors.InvalidData)) throw error;
    throw new MusterError(`The environment variable ${name} is not UTF-8`, { cause: error });
  }
}

/** The environment of this process. */
export function systemEnvironment(terminal: Terminal): Environment {
  const homeNames = Deno.build.os === "windows" ? ["USERPROFILE", "HOME"] : ["HOME", "USERPROFILE"];
  return {
    cwd: Deno.cwd(),
    // Read when it is first needed, so that a fault in it is reported as any other is.
    get home(): string | null {
      return homeNames.map(variable).find(Boolean) ?? null;
    },
    variable,
    now: Date.now,
    fetch: (input, init) => fetch(input, init),
    stdin: () => firstRead === null ? Deno.stdin.readable : ReadableStream.from(afterPeek(firstRead)),
    warn: (message) => terminal.err(`warning: ${inert(plainText(message))}\n`),
  };
}

/** The standard streams of this process. */
export function systemTerminal(): Terminal {
  const outIsTerminal = Deno.stdout.isTerminal();
  return {
    out: (text) => print(Deno.stdout, text),
    err: (text) => print(Deno.stderr, text),
    outIsTerminal,
    errIsTerminal: Deno.stderr.isTerminal(),
    hasPipedInput,
    size: () => {
      const size = outIsTerminal ? Deno.consoleSize() : DEFAULT_SIZE;
      return size.columns > 0 ? size : DEFAULT_SIZE;
    },
    page,
  };
}

/** CI runners and agents leave a silent pipe on standard input, so a pipe counts only once it has spoken. */
async function hasPipedInput(): Promise<boolean> {
  if (Deno.stdin.isTerminal()) return false;
  const buffer = new Uint8Array(64 * 1024);
  firstRead = Deno.stdin.read(buffer).then(
    (length) => buffer.subarray(0, length ?? 0),
    () => new Uint8Array(),
  );
  const silence = new Promise<null>((done) => setTimeout(done, PIPE_PATIENCE_MS, null));
  return ((await Promise.race([firstRead, silence]))?.length ?? 0) > 0;
}

async function* afterPeek(peeked: Promise<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await peeked;
  yield* Deno.stdin.readable;
}

/** A reader that has gone (`| head`) is no fault, and must not change the exit code. */
function print(stream: ByteSink, text: string): void {
  try {
    writeAll(stream, new TextEncoder().encode(text));
  } catch (error) {
    // Where errors cannot be written, there is nobody to tell.
    if (error instanceof Deno.errors.BrokenPipe || stream === Deno.stderr) return;
    throw new MusterError(`Cannot write the output: ${causeOf(error)}`, { cause: error });
  }
}

async function page(text: string): Promise<boolean> {
  const [program = "less", ...args] = (variable("PAGER") ?? "less -R -X -F").trim().split(/\s+/);
  let pager: Deno.ChildProcess;
  try {
    const env = { LESS: variable("LESS") ?? "FRX" };
    pager = new Deno.Command(program, { args, env, stdin: "piped" }).spawn();
  } catch {
    return false;
  }
  // Quitting the pager early closes the pipe.
  await new Blob([text]).stream().pipeTo(pager.stdin).catch(() => {});
  await pager.status;
  return true;
}
