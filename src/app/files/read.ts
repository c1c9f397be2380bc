import { isAbsolute, relative, sep } from "node:path";
import { causeOf, MusterError } from "../../base/errors.ts";
import { overLimit } from "../../base/limits.ts";
import { decodeText } from "../../text/decode.ts";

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
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** A path as a person would type it from a folder: relative if it lies inside. */
export function shownPath(cwd: string, path: string): string {
  return isInside(cwd, path) ? relative(cwd, path) || "." : path;
}
