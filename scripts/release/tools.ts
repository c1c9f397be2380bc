import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { causeOf, MusterError } from "../../src/base/errors.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program to its end. If it fails, the error holds what it said. */
export async function runTool(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<void> {
  let output: Deno.CommandOutput;
  try {
    const env = { NO_COLOR: "1", ...options.env };
    output = await new Deno.Command(program, { cwd: ROOT, ...options, args, env }).output();
  } catch (error) {
    throw new MusterError(`Cannot run ${program}: ${causeOf(error)}`, { cause: error });
  }
  if (output.success) return;
  throw new MusterError(`${program} ${args[0]} failed:\n${new TextDecoder().decode(output.stderr).trim()}`);
}

export async function withScratchFolder(
  work: (folder: string) => Promise<void>,
  parent?: string,
): Promise<void> {
  const folder = Deno.makeTempDirSync({ prefix: "muster-build-", dir: parent });
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Replaces a folder with one that `fill` has finished. If that fails, the old one stays as it was. */
export async function replaceFolder(folder: string, fill: (empty: string) => Promise<void>): Promise<void> {
  Deno.mkdirSync(dirname(folder), { recursive: true });
  await withScratchFolder(async (scratch) => {
    const draft = join(scratch, "draft");
    Deno.mkdirSync(draft);
    await fill(draft);
    rmSync(folder, { recursive: true, force: true });
    Deno.renameSync(draft, folder);
  }, dirname(folder));
}

/** Runs a script's work, and shows a fault that the user can put right without a stack trace. */
export async function runScript(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const isUsage = error instanceof Error && "code" in error &&
      String(error.code).startsWith("ERR_PARSE_ARGS");
    if (!(error instanceof MusterError || isUsage)) throw error;
    console.error(`error: ${causeOf(error)}`);
    Deno.exitCode = 1;
  }
}
