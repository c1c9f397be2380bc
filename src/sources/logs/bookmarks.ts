/** Where in its file a bookmark stands, so that the next reading of a long log can skip to it. */
import { MB } from "../../base/limits.ts";
import { sha256 } from "../../crypto/digest.ts";
import type { Bookmark } from "../../evidence/bookmark.ts";
import { HOSTS } from "../../sessions/hosts/hosts.ts";
import type { Session } from "../../sessions/session.ts";
import { readPart } from "../files.ts";
import type { FileBookmark, LogFile, UnreadLines } from "./log_file.ts";
import { fileChunks, lineEnds } from "./read_bytes.ts";

/** Less than this is read in no time. */
const SHORTEST_GAP = MB;
const CHECKED_BYTES = 4096;
const BRACE = 0x7b;

/** Whether the later turns of a session read the same without the earlier ones. */
export function readsFromAnyTurn({ format }: Session): boolean {
  return HOSTS.some((host) => host.readsFromAnyTurn && host.name === format);
}

/** Nothing where there is too little to skip, or the file is not plain JSON Lines. `earlier` is what it was read from. */
export function fileBookmark(
  bookmark: Bookmark,
  file: LogFile,
  session: Session,
  earlier?: FileBookmark,
): FileBookmark | undefined {
  const { path, size, checkpoint } = file;
  if (checkpoint || size < SHORTEST_GAP || !readsFromAnyTurn(session)) return undefined;
  try {
    // A compressed log has no offsets to skip to.
    if (readPart(path, 1)[0] !== BRACE) return undefined;
    // The lines up to the first request name the session and its project.
    const lastOfStart = Math.min(session.events[0]?.line ?? Infinity, session.calls[0]?.line ?? Infinity);
    const lastLine = bookmark.background.line - 1;
    const start = earlier?.gap.start ?? endOfLines(path, 0, lastOfStart);
    const from = earlier?.gap ?? { end: start, lines: 0, lastLine: lastOfStart };
    const more = lastLine - from.lastLine;
    const gap = { start, end: endOfLines(path, from.end, more), lines: from.lines + more, lastLine };
    return gap.end - gap.start >= SHORTEST_GAP
      ? { ...bookmark, gap, size, edgeHash: edgeHashOf(path, gap) }
      : undefined;
  } catch {
    // It has gone or was cut since it was read, and the next sync will see that.
    return undefined;
  }
}

/** Whether a file still has the bookmark in its place. An edit that adds or removes a byte before it moves it. */
export function isInPlace({ gap, edgeHash }: FileBookmark, { path }: LogFile): boolean {
  try {
    return edgeHashOf(path, gap) === edgeHash;
  } catch {
    return false;
  }
}

function edgeHashOf(path: string, { start, end }: UnreadLines): string {
  const [after] = fileChunks(path, end - CHECKED_BYTES).map((chunk) =>
    sha256(chunk.subarray(0, CHECKED_BYTES))
  );
  return sha256(`${sha256(readPart(path, start))} ${after}`);
}

function endOfLines(path: string, from: number, lines: number): number {
  const end = lines <= 0 ? from : lineEnds(path, from).drop(lines - 1).find(() => true);
  if (end === undefined) throw new RangeError(`${path} has too few lines`);
  return end;
}
