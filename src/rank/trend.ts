import { sum } from "../base/collections.ts";
import { type Slope, slopeOf, type TimedValue } from "../stats/trend.ts";
import { type Decided, isDecided, type Observation } from "./observations.ts";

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
  readonly end: string;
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

/** The record in about `stretches` runs of equally many tasks. Tasks of one moment stay together. */
export function historyOf(observations: readonly Observation[], stretches: number): HistoryPoint[] {
  const points = series(observations, ({ share }) => share);
  let stretch = 0;
  const runs = Map.groupBy(points, ({ time }, index) => {
    if (time !== points[index - 1]?.time) stretch = Math.floor(index * stretches / points.length);
    return stretch;
  });
  return [...runs.values()].map((own) => ({
    start: new Date(own[0]!.time).toISOString(),
    end: new Date(own.at(-1)!.time).toISOString(),
    passed: sum(own, ({ value }) => value),
    n: own.length,
  }));
}
