/** Many sessions at a glance. */
import { byText, count, groupBy, mean, sum, tally } from "../base/collections.ts";
import { type Outcome, OUTCOMES } from "../evidence/task.ts";
import { isAlarm, type PathologyKind, type SessionDigest } from "./report.ts";

interface HealthPoint {
  /** The day, or the month where the sessions span many. */
  readonly period: string;
  readonly sessions: number;
  readonly health: number;
}

export interface GradeSummary {
  readonly sessions: number;
  readonly calls: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  readonly alarms: Readonly<Partial<Record<PathologyKind, number>>>;
  readonly maskedFailures: number;
  readonly healthOverTime: readonly HealthPoint[];
}

const MOST_DAYS = 31;

export function summarise(sessions: readonly SessionDigest[]): GradeSummary {
  const tasks = sessions.flatMap((session) => session.tasks);
  const outcomes = OUTCOMES.map((outcome) => [outcome, count(tasks, (task) => task.outcome === outcome)]);
  return {
    sessions: sessions.length,
    calls: sum(sessions, ({ callCount }) => callCount),
    outcomes: Object.fromEntries(outcomes),
    alarms: Object.fromEntries(
      tally(sessions.flatMap(({ pathologies }) => pathologies.filter(isAlarm).map(({ kind }) => kind))),
    ),
    maskedFailures: sum(sessions, ({ maskedFailures }) => maskedFailures),
    healthOverTime: healthOverTime(sessions),
  };
}

function healthOverTime(sessions: readonly SessionDigest[]): HealthPoint[] {
  const dated = sessions.filter(({ endedAt, health }) => endedAt !== null && health !== null);
  const byDay = groupBy(dated, ({ endedAt }) => endedAt!.slice(0, "YYYY-MM-DD".length));
  const groups = byDay.size <= MOST_DAYS
    ? byDay
    : groupBy(dated, ({ endedAt }) => endedAt!.slice(0, "YYYY-MM".length));
  return [...groups].sort(([a], [b]) => byText(a, b))
    .map(([period, own]) => ({
      period,
      sessions: own.length,
      health: mean(own.map(({ health }) => health!))!,
    }));
}

export function badTasks({ tasks }: SessionDigest): number {
  return count(tasks, ({ outcome }) => outcome !== "passed" && outcome !== "unknown");
}

/** Work that did not hold up comes first, then poor health. */
export function worstFirst(sessions: readonly SessionDigest[]): SessionDigest[] {
  const isBad = (session: SessionDigest): number => Math.sign(badTasks(session));
  return sessions.toSorted((a, b) =>
    isBad(b) - isBad(a) || (a.health ?? 1) - (b.health ?? 1) || b.callCount - a.callCount
  );
}

/** Whether `--ci` lets the session through. */
export function passesGate({ pathologies, health }: SessionDigest, minHealth: number): boolean {
  return !pathologies.some(isAlarm) && (health ?? minHealth) >= minHealth;
}
