/** For the stop hook, which judges only the last task: reads no more of a long log than that takes. */
import { MB } from "../../base/limits.ts";
import { classifyPrompt } from "../../evidence/person/prompts.ts";
import type { Session, SessionEvent } from "../../sessions/session.ts";
import { readsFromAnyTurn } from "./bookmarks.ts";
import type { LogFile, UnreadLines } from "./log_file.ts";
import { lineEnds } from "./read_bytes.ts";
import { type Family, type FamilyOptions, readFamily } from "./read_family.ts";

interface LastWorkOptions extends FamilyOptions {
  /** Whether lines keep their numbers, which takes a pass over the whole file. */
  readonly countsLines: boolean;
}

interface LastWork extends Family {
  readonly hasTrueLines: boolean;
}

/** The start names the session and its project. */
const START_BYTES = MB / 4;
const END_BYTES = { first: MB, growth: 4 };
/** A file's time and the times in a log may come from different clocks. */
const CLOCK_SLACK_MS = 3_600_000;

/** The last request but one, which is early enough for all of the last task to follow it. */
function startOfLastWork({ events, parent }: Session): SessionEvent | undefined {
  let requests = 0;
  return parent !== null
    ? undefined
    : events.findLast(({ kind, text }) =>
      kind === "prompt" && classifyPrompt(text) === "request" && ++requests === 2
    );
}

/** The session from the start of its last work. */
export function lastWorkOf(session: Session): Session {
  const from = startOfLastWork(session);
  if (from === undefined) return session;
  // Evidence cites calls by index, so the earlier ones stay, emptied.
  const calls = session.calls.map((call, index) =>
    index < from.position ? { ...call, runs: [], edits: [], delegation: null } : call
  );
  return { ...session, calls, inheritedCalls: from.position };
}

/** A log and its subagents' logs. What comes before its last work may be missing. */
export async function readLastWork(files: readonly LogFile[], options: LastWorkOptions): Promise<LastWork> {
  const [log, ...subagents] = files;
  for (let bytes = END_BYTES.first; log && 3 * bytes < log.size; bytes *= END_BYTES.growth) {
    const gap = gapIn(log, bytes, options.countsLines);
    if (gap === null) continue;
    const end = await readFamily([{ ...log, gap }], options);
    const [own] = end.sessions;
    if (!own || !readsFromAnyTurn(own)) break;
    const from = startOfLastWork(own);
    // Until a turn has ended, a reader cannot tell a new request from words that steer the work.
    const firstEnd = own.events.find(({ kind, line }) => kind === "hand_back" && line > gap.lastLine);
    if (!from || !firstEnd || from.line < firstEnd.line) continue;
    const since = (from.time ?? 0) - CLOCK_SLACK_MS;
    const rest = await readFamily(subagents.filter(({ modifiedAt }) => modifiedAt >= since), options);
    return { ...rest, sessions: [...end.sessions, ...rest.sessions], hasTrueLines: options.countsLines };
  }
  return { ...await readFamily(files, options), hasTrueLines: true };
}

/** The whole lines between a file's start and its last bytes. Null if there are none, or it cannot be read. */
function gapIn({ path, size }: LogFile, endBytes: number, countsLines: boolean): UnreadLines | null {
  try {
    let [start, linesBefore] = [0, 0];
    for (const next of lineEnds(path)) {
      if (start > 0 && next > START_BYTES) break;
      [start, linesBefore] = [next, linesBefore + 1];
    }
    const [end = size] = lineEnds(path, size - endBytes);
    if (end <= start || end >= size) return null;
    let lines = 0;
    for (const next of countsLines ? lineEnds(path, start) : []) {
      if (next > end) break;
      lines++;
    }
    return { start, end, lines, lastLine: linesBefore + lines };
  } catch {
    // The whole reading will say why.
    return null;
  }
}
