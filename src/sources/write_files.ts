/** Writes the user's files. muster's own go through `ledger/safe_files.ts`. */
import { dirname } from "node:path";
import { causeOf, MusterError } from "../base/errors.ts";
import { removeIfPresent } from "../ledger/safe_files.ts";
import { tryStat } from "./files.ts";

/** Writes a file, making its folder. Throws with the cause alone, for the caller to name the file. */
export function writeText(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}

/** For its owner alone. A file of that name may be the only backup, so it is replaced only by a whole one. */
export async function writeLines(given: string, lines: AsyncIterable<string>): Promise<void> {
  const existing = tryStat(given);
  const isDevice = existing?.isFile === false;
  // A link is written through, not replaced.
  const path = existing?.isFile ? Deno.realPathSync(given) : given;
  const draft = isDevice ? path : `${path}.${Deno.pid}.tmp`;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    await Deno.writeTextFile(draft, ReadableStream.from(lines), isDevice ? {} : { mode: 0o600 });
    if (!isDevice) Deno.renameSync(draft, path);
  } catch (error) {
    if (!isDevice && tryStat(draft) !== null) removeIfPresent(draft);
    if (error instanceof MusterError) throw error;
    throw new MusterError(`Cannot write ${path}: ${causeOf(error)}`, { cause: error });
  }
}
