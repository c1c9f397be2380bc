import type { Session, SessionEvent } from "../sessions/session.ts";
import type { Ending } from "./assessment.ts";
import type { Turn } from "./boundaries.ts";

export interface TurnEnd {
  readonly ending: Ending;
  /** The agent's closing words, or the notice of a limit or a crash. */
  readonly closing: SessionEvent | null;
}

/** How a turn ended, from what stands after its last call. */
export function endOf(turn: Turn, session: Session): TurnEnd {
  const after = turn.events.filter(({ position, kind }) => position >= turn.endCall && kind !== "aside");
  const words = after.findLast(({ kind }) => kind === "message") ?? null;
  // Claude Code marks the end of a turn even where an error or the person ended it.
  const last = after.findLast(({ kind }) => kind !== "hand_back");
  if (last?.kind === "interrupt") return { ending: "interrupted", closing: null };
  if (last?.kind === "halt") return { ending: "halted", closing: last };
  if (after.some(({ kind }) => kind === "hand_back")) return { ending: "handed_back", closing: words };
  if (words !== null && !announcesNextStep(words.text)) return { ending: "handed_back", closing: words };
  const lastCall = session.calls[turn.endCall - 1];
  if (turn.endCall > turn.firstCall && lastCall?.status === "not_run") {
    return { ending: "interrupted", closing: null };
  }
  // A parent's copy of a subagent leaves out its last message.
  const showsEndings = session.capabilities.handBacks &&
    (session.parent === null || session.events.some(({ kind }) => kind === "message"));
  return { ending: showsEndings ? "mid_work" : "unrecorded", closing: null };
}

function announcesNextStep(text: string): boolean {
  return text.length < 300 &&
    (text.trimEnd().endsWith(":") ||
      /^(?:Now,? |Next,? )?(?:let me (?!know)|I'll now )[^.\n]{0,200}\.?$/i.test(text.trim()));
}
