import { sum } from "../base/collections.ts";
import { type Slope, slopeOf, type TimedValue } from "../stats/trend.ts";
import { type Decided, isDecided, type Observation } from "./observations.ts";
import { DAY_MS } from "./scoring.ts";

/** `stable`: no change beyond chance. `unknown`: too few dated tasks to tell. */
export type Direction = "improving" | "degrading" | "stable" | "unknown";

export interface Trend {
  readonly direction: Direction;
  /** The pass rates of the earlier and the later half of the tasks. */
  readonly earlier: number | null;
  readonly later: number | null;
  readonly n: number;
}

/** The decided tasks of a stretch of time. */
export interface HistoryPoint {
  readonly start: string;
  readonly passed: number;
  readonly n: number;
}

const DIRECTIONS: Readonly<Record<Slope, Direction>> = {
  rising: "improving",
  falling: "degrading",
  flat: "stable",
  unknown: "unknown",
};

/** One value for each decided task that has a date, oldest first. */
export function series(
  observations: readonly Observation[],
  valueOf: (each: Decided) => number,
): TimedValue[] {
  const points: TimedValue[] = [];
  for (const each of observations) {
    if (each.time !== null && isDecided(each)) points.push({ time: each.time, value: valueOf(each) });
  }
  return points;
}

export function trendOf(observations: readonly Observation[]): Trend {
  const points = series(observations, ({ share }) => share);
  const direction = DIRECTIONS[slopeOf(points)];
  const mean = (half: readonly TimedValue[]): number | null =>
    direction === "unknown" ? null : sum(half, ({ value }) => value) / half.length;
  const middle = points.length >> 1;
  return {
    direction,
    earlier: mean(points.slice(0, middle)),
    later: mean(points.slice(middle)),
    n: points.length,
  };
}

/** The record in at most `maxPoints` equal stretches of whole days. Stretches without tasks are left out. */
export function historyOf(observations: readonly Observation[], maxPoints: number): HistoryPoint[] {
  const points = series(observations, ({ share }) => share);
  if (points.length === 0) return [];
  const origin = Math.floor(points[0]!.time / DAY_MS) * DAY_MS;
  const step = Math.ceil((points.at(-1)!.time + 1 - origin) / DAY_MS / maxPoints) * DAY_MS;
  const stretches = Map.groupBy(points, ({ time }) => origin + Math.floor((time - origin) / step) * step);
  return [...stretches].map(([start, own]) => ({
    start: new Date(start).toISOString(),
    passed: sum(own, ({ value }) => value),
    n: own.length,
  }));
}
