/** Tasks by day, week or month, and the moments at which something about the agents changed. */
import { groupBy } from "../../base/collections.ts";
import { DAY_MS } from "../../base/time.ts";
import { type Figures, instructionsOf, type TaskObservation } from "./figures.ts";

export interface TimeBucket {
  /** In epoch milliseconds. `end` is the start of the next. */
  readonly start: number;
  readonly end: number;
  readonly tasks: readonly TaskObservation[];
}

export interface SetupChange {
  readonly time: number;
  readonly kind: "instructions" | "model";
  readonly text: string;
}

const MOST_BARS = 70;
const WEEK_MS = 7 * DAY_MS;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY_MS;
/** A model that was only tried is no change. */
const FEWEST_FOR_A_MODEL = 3;

/** Oldest first, as the tasks are. Buckets without a task are left out. */
export function timeBucketsOf(
  observations: readonly TaskObservation[],
): { unit: "day" | "week" | "month"; buckets: TimeBucket[] } {
  const dated = observations.filter(({ time }) => time !== null);
  const span = (dated.at(-1)?.time ?? 0) - (dated[0]?.time ?? 0);
  const unit = span < MOST_BARS * DAY_MS ? "day" : span < MOST_BARS * WEEK_MS ? "week" : "month";
  const startOf = (time: number, later: number): number => {
    if (unit === "day") return (Math.floor(time / DAY_MS) + later) * DAY_MS;
    if (unit === "week") {
      return (Math.floor((time - FIRST_MONDAY) / WEEK_MS) + later) * WEEK_MS + FIRST_MONDAY;
    }
    const date = new Date(time);
    return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later);
  };
  const groups = groupBy(dated, ({ time }) => startOf(time!, 0));
  return { unit, buckets: [...groups].map(([start, tasks]) => ({ start, end: startOf(start, 1), tasks })) };
}

/** Commits to instruction files, and the first use of a model or of a definition's version. Oldest first. */
export function changesIn(
  figures: Figures,
  buckets: readonly TimeBucket[],
): SetupChange[] {
  const { observations, ranking } = figures;
  const commits = instructionsOf(figures).flatMap(({ changes }) => changes)
    .map(({ path, time }): SetupChange => ({ time, kind: "instructions", text: `${path} changed` }));
  const models = [...groupBy(observations, ({ task }) => task.model)]
    .filter(([model, own]) =>
      model !== null && own.length >= FEWEST_FOR_A_MODEL && (own[0]!.time ?? 0) >= buckets[0]!.end
    )
    .map(([model, [first]]): SetupChange => ({
      time: first!.time!,
      kind: "model",
      text: `first task on ${model}`,
    }));
  const versions = [...ranking("agent").groups].flatMap(([agent, own]) => {
    const versioned = own.filter(({ task, time }) => task.version !== null && time !== null);
    const [, ...later] = groupBy(versioned, ({ task }) => task.version).values();
    const text = `${agent} ran under new instructions`;
    return later.map(([first]): SetupChange => ({ time: first!.time!, kind: "instructions", text }));
  });
  return [...commits, ...models, ...versions].filter(({ time }) =>
    time >= buckets[0]!.start && time < buckets.at(-1)!.end
  )
    .sort((a, b) => a.time - b.time);
}
