/** Splits a session into stretches that each hold one request and its follow-ups. */
import type { Session, SessionEvent } from "../sessions/session.ts";
import { asksForMore, classifyPrompt, type PromptKind } from "./prompts.ts";

/** One prompt and all that follows it, up to the next. */
export interface Turn {
  /** Null for calls that come before any prompt. */
  readonly prompt: SessionEvent | null;
  readonly kind: PromptKind;
  readonly firstCall: number;
  readonly endCall: number;
  readonly events: readonly SessionEvent[];
}

export interface Stretch {
  readonly turns: readonly Turn[];
  /** The turn that ended it, which may also judge it. */
  readonly next: Turn | null;
}

/** `edited` tells whether a range of calls changed any file. */
export function stretchesOf(
  session: Session,
  edited: (firstCall: number, endCall: number) => boolean,
): Stretch[] {
  const stretches: { turns: Turn[]; next: Turn | null }[] = [];
  for (const turn of turnsOf(session)) {
    const current = stretches.at(-1);
    const previous = current?.turns.at(-1);
    if (
      current && previous &&
      continues(turn, previous, session, edited(current.turns[0]!.firstCall, previous.endCall))
    ) {
      current.turns.push(turn);
      continue;
    }
    if (current) current.next = turn;
    stretches.push({ turns: [turn], next: null });
  }
  return stretches;
}

function continues(turn: Turn, previous: Turn, session: Session, hasEdits: boolean): boolean {
  const text = turn.prompt?.text ?? "";
  if (turn.kind === "approval" || turn.kind === "housekeeping") return !asksForMore(text);
  if (turn.kind !== "request" && turn.kind !== "question" && turn.kind !== "review") return true;
  // A subagent has one brief, and later messages steer it.
  if (session.parent !== null) return true;
  const closing = previous.events.findLast(({ kind }) => kind !== "hand_back");
  // People stop an agent and send the same request again with more detail.
  if (closing?.kind === "interrupt" && text.startsWith(previous.prompt?.text.slice(0, 40) ?? "\0")) {
    return true;
  }
  const wasAsked = closing?.kind === "message" && closing.position === previous.endCall &&
    /[?？]\W{0,4}$/.test(closing.text.slice(-8));
  return wasAsked && !hasEdits && previous.kind === "request";
}

function turnsOf(session: Session): Turn[] {
  const start = session.inheritedCalls;
  const turns: {
    prompt: SessionEvent | null;
    kind: PromptKind;
    firstCall: number;
    endCall: number;
    events: SessionEvent[];
  }[] = [];
  const open = (prompt: SessionEvent | null, firstCall: number): void => {
    const last = turns.at(-1);
    if (last) last.endCall = firstCall;
    if (last?.prompt === null && last.firstCall === firstCall) turns.pop();
    const kind = prompt === null ? "request" : classifyPrompt(prompt.text);
    turns.push({ prompt, kind, firstCall, endCall: session.calls.length, events: [] });
  };
  open(null, start);
  for (const event of session.events) {
    if (event.position < start) continue;
    if (event.kind === "prompt") open(event, event.position);
    else turns.at(-1)!.events.push(event);
  }
  return turns;
}
