import type { Outcome } from "../evidence/task.ts";
import type { Observation } from "./observations.ts";
import { dateOf } from "./profiles.ts";

/** Enough of a task to know it again and to open its log. */
export interface CitedTask {
  readonly id: string;
  readonly agent: string;
  readonly goal: string;
  readonly outcome: Outcome;
  readonly reason: string;
  readonly source: string | null;
  readonly line: number | null;
  readonly endedAt: string | null;
}

export function cite(observation: Observation): CitedTask {
  const { id, agent, goal, outcome, reason, source, line } = observation.task;
  return { id, agent, goal, outcome, reason, source, line, endedAt: dateOf(observation) };
}
