/** `import` and `export`. */
import { resolve } from "node:path";
import { MusterError } from "../../base/errors.ts";
import { archiveLines } from "../../ledger/archive.ts";
import type { Context } from "../../sources/context.ts";
import { tryStat } from "../../sources/files.ts";
import { givenKey } from "../../sources/ledger/keys.ts";
import type { StoreOptions } from "../../sources/ledger/location.ts";
import { NO_LEDGER, reading, writing } from "../../sources/ledger/open.ts";
import { importAt } from "../../sources/sync_inputs.ts";
import { writeLines } from "../../sources/write_files.ts";
import { storeSignedSource } from "./signed_sources.ts";
import { emptyResult, type SyncResult } from "./sync_result.ts";

interface ImportOptions extends StoreOptions {
  /** The key that must have signed it, or a file that holds that key. */
  readonly key?: string | undefined;
}

/** Imports an export of a ledger, or an agentrank data folder. */
export function importInto(path: string, context: Context, options: ImportOptions = {}): Promise<SyncResult> {
  const whole = resolve(context.environment.cwd, path);
  const source = importAt(whole);
  if (source === null) {
    const cause = tryStat(whole) === null
      ? "no such file or folder"
      : "it is neither an export of a ledger nor an agentrank data folder. Logs and proof chains go to muster sync";
    throw new MusterError(`Cannot import ${path}: ${cause}`);
  }
  const key = givenKey(options.key, context);
  return writing(context, options, async (writer) => {
    const result = { ...emptyResult(1, []), read: 1 };
    await storeSignedSource(source, { context, writer, result, rebuild: false }, key);
    return result;
  });
}

export function requireImported({ unusable }: SyncResult, path: string): void {
  if (unusable > 0) throw new MusterError(`Nothing was imported from ${path}`);
}

/** Writes the verified ledger to a file, or gives each line to a function. Gives the number of tasks. */
export async function exportLedger(
  context: Context,
  options: StoreOptions,
  target: string | ((line: string) => void),
): Promise<number> {
  const tasks = await reading(context, options, async (ledger) => {
    await ledger.verifyEvidence();
    if (typeof target === "string") {
      await writeLines(resolve(context.environment.cwd, target), archiveLines(ledger));
    } else for await (const line of archiveLines(ledger)) target(line);
    return ledger.contents.standingTasks().length;
  });
  if (tasks === null) throw new MusterError(NO_LEDGER);
  return tasks;
}
