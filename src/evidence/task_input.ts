import type { Session } from "../sessions/session.ts";
import type { Stretch } from "./boundaries.ts";
import type { Moment } from "./moments.ts";

/** All that one task is judged from. */
export interface TaskInput {
  readonly session: Session;
  readonly stretch: Stretch;
  readonly moments: readonly Moment[];
  readonly edited: (firstCall: number, endCall: number) => boolean;
  readonly tokens: number | null;
  readonly parentTask: string | null;
  /** The parent took the subagent's answer, so the subagent did hand back, whatever its own log shows. */
  readonly wasAnswered: boolean;
  readonly now: number;
  readonly timeoutMs: number;
  readonly domainOf: (work: { goal: string; files: string[]; commands: string[] }) => string | null;
}
