/** Tasks by day, week or month, and the moments at which something about the agents changed. */
import { groupBy } from "../../base/collections.ts";
import { DAY_MS } from "../../base/time.ts";
import { type Counted, type Figures, projectsOf } from "./figures.ts";

export interface TimeBucket {
  /** In epoch milliseconds. `end` is the start of the next. */
  readonly start: number;
  readonly end: number;
  readonly tasks: readonly Counted[];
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

/** Oldest first, as the tasks are. Stretches without a task are left out. */
export function stretchesOf(
  counted: readonly Counted[],
): { unit: "day" | "week" | "month"; stretches: TimeBucket[] } {
  const dated = counted.filter(({ time }) => time !== null);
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
  return { unit, stretches: [...groups].map(([start, tasks]) => ({ start, end: startOf(start, 1), tasks })) };
}

/** Commits to instruction files, and the first use of a model or of a definition's version. Oldest first. */
export function changesIn(
  { counted, explorer, ranking }: Figures,
  stretches: readonly TimeBucket[],
): SetupChange[] {
  const projects = projectsOf(counted);
  const commits = (explorer.data.lessons?.instructions ?? [])
    .filter((each) => each.projects.some((project) => projects.has(project))).flatMap(({ changes }) =>
      changes
    )
    .map(({ path, time }): SetupChange => ({ time, kind: "instructions", text: `${path} changed` }));
  const models = [...groupBy(counted, ({ task }) => task.model)]
    .filter(([model, own]) =>
      model !== null && own.length >= FEWEST_FOR_A_MODEL && (own[0]!.time ?? 0) >= stretches[0]!.end
    )
    .map(([model, [first]]): SetupChange => ({
      time: first!.time!,
      kind: "model",
      text: `first task on ${model}`,
    }));
  const versions = [...ranking("agent").groups].flatMap(([agent, own]) =>
    [
      ...groupBy(own.filter(({ task, time }) => task.version !== null && time !== null), ({ task }) =>
        task.version).values(),
    ].slice(1)
      .map(([first]): SetupChange => ({
        time: first!.time!,
        kind: "instructions",
        text: `${agent} ran under new instructions`,
      }))
  );
  return [...commits, ...models, ...versions].filter(({ time }) =>
    time >= stretches[0]!.start && time < stretches.at(-1)!.end
  )
    .sort((a, b) => a.time - b.time);
}
