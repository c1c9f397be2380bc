/** A person's verdict on the work, as their next messages give it. */
import type { Session } from "../sessions/session.ts";
import { oneLine } from "../text/plain.ts";
import type { Stretch } from "./boundaries.ts";
import { type Evidence, EVIDENCE_WEIGHTS } from "./task.ts";

/** `edited` tells whether a range of calls changed any file. */
export function personsEvidence(
  { turns, next }: Stretch,
  session: Session,
  edited: (firstCall: number, endCall: number) => boolean,
): Evidence[] {
  // A subagent's prompts come from its parent.
  if (session.parent !== null) return [];
  const [firstCall, endCall] = [turns[0]!.firstCall, turns.at(-1)!.endCall];
  const replies = [...turns.slice(1), ...next ? [next] : []];
  return replies.flatMap(({ kind, prompt, firstCall: at }, index): Evidence[] => {
    const approves = kind === "approval";
    if (prompt === null || !approves && kind !== "complaint" && kind !== "undo" || !edited(firstCall, at)) {
      return [];
    }
    const isOvertaken = kind !== "undo" && edited(at, endCall) ||
      replies.slice(index + 1).some((later) => later.kind === "approval");
    return [{
      kind: approves ? "approval" : "rejection",
      result: approves ? "passed" : "failed",
      standing: isOvertaken ? "superseded" : "decisive",
      weight: EVIDENCE_WEIGHTS[approves ? "approval" : "rejection"],
      masked: false,
      session: session.id,
      source: session.source,
      line: prompt.line,
      call: null,
      command: null,
      quote: oneLine(prompt.text.slice(0, 400), 120),
    }];
  });
}
