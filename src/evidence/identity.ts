/** What a task is known by. */
import type { Session, SessionEvent } from "../sessions/session.ts";
import { shortId } from "../text/hash.ts";
import { oneLine } from "../text/plain.ts";
import type { Turn } from "./boundaries.ts";

const GOAL_LENGTH = 200;

/** A resumed or forked log repeats the first call and its prompt, and may change everything else. */
export function taskId(session: Session, firstCall: number, { prompt }: Turn): string {
  const call = session.calls[firstCall];
  const origin = session.capabilities.globalIds && call ? prompt?.id : `${session.id} ${firstCall}`;
  const subject = call?.runs[0]?.command.slice(0, 100) ?? call?.edits[0]?.path;
  return shortId(
    [session.agent === session.host, origin, prompt?.text.slice(0, 100), call?.id, call?.tool, subject].join(
      "\n",
    ),
  );
}

export function goalOf(prompt: SessionEvent | null): string {
  const text = prompt?.text.replace(
    /^Implement the following plan:\s*#*|^<uploaded_files>[^<]{0,400}<\/uploaded_files>/,
    "",
  ) ?? "";
  return oneLine(text.slice(0, 4 * GOAL_LENGTH), GOAL_LENGTH) || "(no request in the log)";
}
