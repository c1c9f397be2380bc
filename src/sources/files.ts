import { isAbsolute, join, relative, sep } from "node:path";
import { byText } from "../base/collections.ts";
import { causeOf, MusterError, type Skipped } from "../base/errors.ts";
import { overLimit } from "../base/limits.ts";
import { decodeText } from "../text/decode.ts";

/** A whole file as text, however it was saved. Throws with the cause alone, for the caller to name the file. */
export function readText(path: string, limitBytes: number): string {
  const { size, isDirectory } = Deno.statSync(path);
  if (isDirectory) throw new MusterError("it is a folder");
  if (size > limitBytes) throw new MusterError(overLimit("it", limitBytes));
  return decodeText(Deno.readFileSync(path));
}

/** `readText` for a file that the user named, without which the command cannot go on. */
export function readNamedText(path: string, limitBytes: number, what: string): string {
  try {
    return readText(path, limitBytes);
  } catch (error) {
    throw new MusterError(`Cannot read ${what} ${path}: ${causeOf(error)}`, { cause: error });
  }
}

/** A file as text that gives the same bytes when it is written back. Null unless it is saved as UTF-8. */
export function readExactText(path: string): string | null {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path));
  return /[\0\ufffd]/.test(text) ? null : text;
}

/** Up to `length` bytes from the start of a file, or from its end. */
export function readPart(path: string, length: number, end: "start" | "end" = "start"): Uint8Array {
  const file = Deno.openSync(path);
  try {
    if (end === "end") file.seekSync(Math.max(0, file.statSync().size - length), Deno.SeekMode.Start);
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, file.readSync(bytes) ?? 0);
  } finally {
    file.close();
  }
}

export function isInside(folder: string, path: string): boolean {
  return leadsInside(relative(folder, path));
}

/** `isInside` after links are followed. Throws if either does not exist. */
export function isReallyInside(folder: string, path: string): boolean {
  return isInside(Deno.realPathSync(folder), Deno.realPathSync(path));
}

function leadsInside(route: string): boolean {
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** A path as a person would type it from a folder: relative if it lies inside. */
export function shownPath(cwd: string, path: string): string {
  const route = relative(cwd, path);
  return leadsInside(route) ? route || "." : path;
}

interface WalkOptions {
  /** Whether to go into a folder, or to list a file. */
  admits(path: string, name: string, isFolder: boolean, isLink: boolean): boolean;
  skip(skipped: Skipped): void;
}

/** The regular files under a folder, in name order. Links are followed, and no folder is entered twice. */
export function* walk(
  root: string,
  options: WalkOptions,
  entered: Set<string> = new Set(),
): Generator<string> {
  yield* walkFolder(root, null, options, entered);
}

/** `real` is the folder's real path, where its parent's shows it without a call to the system. */
function* walkFolder(
  root: string,
  real: string | null,
  options: WalkOptions,
  entered: Set<string>,
): Generator<string> {
  let entries: Deno.DirEntry[];
  try {
    real ??= Deno.realPathSync(root);
    if (entered.has(real)) return;
    entered.add(real);
    entries = [...Deno.readDirSync(root)].sort((a, b) => byText(a.name, b.name));
  } catch (error) {
    return options.skip({ path: root, reason: causeOf(error) });
  }
  const folders: [path: string, real: string | null][] = [];
  for (const entry of entries) {
    const path = join(root, entry.name);
    const kind = entry.isSymlink ? tryStat(path) : entry;
    if (!options.admits(path, entry.name, kind?.isDirectory ?? false, entry.isSymlink)) continue;
    if (kind === null) options.skip({ path, reason: "it is a link that leads nowhere" });
    else if (kind.isDirectory) folders.push([path, entry.isSymlink ? null : join(real, entry.name)]);
    else if (kind.isFile) yield path;
  }
  for (const [path, realPath] of folders) yield* walkFolder(path, realPath, options, entered);
}

export function tryStat(path: string): Deno.FileInfo | null {
  try {
    return Deno.statSync(path);
  } catch {
    return null;
  }
}
