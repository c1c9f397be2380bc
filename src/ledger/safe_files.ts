/** Small files that are never seen half written, whatever stops the process. */
import { dirname } from "node:path";

/** Puts the text in a file's place. */
export function replaceFile(path: string, text: string): void {
  withDraft(path, text, false, (draft) => Deno.renameSync(draft, path));
}

/** Makes the file and flushes it to disk, unless it exists. Of several processes, exactly one gets true. */
export function createFileOnce(path: string, text: string): boolean {
  try {
    withDraft(path, text, true, (draft) => linkOrCopy(draft, path, text));
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return false;
    throw error;
  }
}

/** A file's bytes, or null where there is no such file. Any other failure is thrown. */
export function readIfPresent(path: string): Uint8Array | null {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    throw error;
  }
}

export function removeIfPresent(path: string): void {
  try {
    Deno.removeSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

function linkOrCopy(draft: string, path: string, text: string): void {
  try {
    Deno.linkSync(draft, path);
  } catch {
    // FAT and some network drives have no hard links. This fails too if the file exists.
    Deno.writeTextFileSync(path, text, { createNew: true, mode: 0o600 });
  }
}

function withDraft(path: string, text: string, flush: boolean, publish: (draft: string) => void): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    Deno.writeTextFileSync(draft, text, { createNew: true, mode: 0o600 });
    if (flush) {
      using file = Deno.openSync(draft, { write: true });
      file.syncSync();
    }
    publish(draft);
  } finally {
    removeIfPresent(draft);
  }
}
