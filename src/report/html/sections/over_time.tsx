/** Outcomes, kept work and dollars on one time axis. */
import type { VNode } from "preact";
import { groupBy, sum, unique } from "../../../base/collections.ts";
import { DAY_MS } from "../../../base/time.ts";
import type { FateState } from "../../../evidence/task.ts";
import { counted } from "../../../text/plain.ts";
import { dollars } from "../../layout.ts";
import { notHeldUp, type TaskObservation } from "../figures.ts";
import { countPhrase, dayOf, extent, GridLine, Section, type SectionProps, ToTasks } from "../parts.tsx";
import { changesIn, type SetupChange, type TimeBucket, timeBucketsOf } from "../time_buckets.ts";
import { addressOf, type PageView } from "../view.ts";

interface Layer {
  readonly name: string;
  readonly tone: string;
  /** The filter that picks its tasks among those of a view. */
  where(view: PageView): PageView;
  valueOf(each: TaskObservation): number;
}

interface Panel {
  readonly title: string;
  readonly layers: readonly Layer[];
  format(value: number): string;
}

const fate = (state: FateState, name: string, tone: string): Layer => ({
  name,
  tone,
  where: () => ({ fate: state }),
  valueOf: ({ task }) => Number(task.fate?.state === state),
});

const PANELS: readonly Panel[] = [{
  title: "Outcomes",
  format: countPhrase,
  layers: [
    {
      name: "did not hold up",
      tone: "bad",
      where: notHeldUp,
      valueOf: ({ share }) => 1 - (share ?? 1),
    },
    {
      name: "held up",
      tone: "good",
      where: () => ({ outcome: "passed" }),
      valueOf: ({ share }) => share ?? 0,
    },
    {
      name: "unknown",
      tone: "dim",
      where: () => ({ outcome: "unknown" }),
      valueOf: ({ share }) => Number(share === null),
    },
  ],
}, {
  title: "What became of the code",
  format: countPhrase,
  layers: [
    fate("reverted", "reverted", "bad"),
    fate("reworked", "rewritten", "warn"),
    fate("kept", "kept", "good"),
    fate("shipped", "just shipped", "accent"),
    fate("dropped", "never shipped", "dark"),
    fate("pending", "not shipped yet", "dim"),
  ],
}, {
  title: "Dollars",
  format: dollars,
  layers: [{
    name: "at list prices",
    tone: "accent",
    where: () => ({ sort: "cost" }),
    valueOf: ({ cost }) => cost ?? 0,
  }],
}];

const PLOT = { height: 138, top: 14, bottom: 116 } as const;

function datesFilter({ start, end }: TimeBucket, { from = "", to = "9999" }: PageView): PageView {
  const [first, last] = [dayOf(start), dayOf(end - DAY_MS)];
  return { from: first > from ? first : from, to: last < to ? last : to };
}

export function OverTime({ figures }: SectionProps): VNode | null {
  const { view } = figures;
  const { unit, buckets } = timeBucketsOf(figures.observations);
  if (buckets.length < 2) return null;
  const changes = changesIn(figures, buckets);
  const panels = PANELS.map((panel) => ({
    ...panel,
    layers: panel.layers.map((layer) => ({
      ...layer,
      values: buckets.map(({ tasks }) => sum(tasks, layer.valueOf)),
    }))
      .filter(({ values }) => values.some(Boolean)),
  })).filter(({ layers }) => layers.length > 0);
  // The legend counts only what is in a bar, so it must not lead to tasks without a date.
  const dates = figures.observations.some(({ time }) => time === null)
    ? { from: dayOf(buckets[0]!.start) }
    : {};
  const days = [...groupBy(changes, ({ time }) => dayOf(time))];
  const columns = panels.flatMap(({ layers, format }) => layers.map((layer) => ({ ...layer, format })));
  return (
    <Section
      id="time"
      title="Over time"
      lead={`A bar is the tasks that ended in one ${unit}, and leads to them.${
        changes.length > 0 ? " ▼ marks a change of instructions, and ◆ a new model." : ""
      }`}
    >
      {panels.map((panel) => (
        <Chart
          key={panel.title}
          panel={panel}
          buckets={buckets}
          changes={changes}
          view={{ ...view, ...dates }}
        />
      ))}
      {days.length > 0 && (
        <details open={days.length <= 4}>
          <summary>{counted(days.length, "day")} with a change</summary>
          <ul>
            {days.map(([day, own]) => (
              <li key={day}>
                <ToTasks view={view} where={{ from: day }}>{day}</ToTasks>{" "}
                {unique(own.map(({ text }) => text)).join("; ")}
              </li>
            ))}
          </ul>
        </details>
      )}
      <details>
        <summary>The same as a table</summary>
        <div class="scroller" role="region" aria-label="Figures over time" tabindex={0}>
          <table>
            <thead>
              <tr>
                <th scope="col">{unit}</th>
                {columns.map(({ name }) => <th key={name} scope="col" class="number">{name}</th>)}
              </tr>
            </thead>
            <tbody>
              {buckets.map((bucket, at) => (
                <tr key={bucket.start}>
                  <th scope="row" class="ended">
                    <ToTasks view={view} where={datesFilter(bucket, view)}>{dayOf(bucket.start)}</ToTasks>
                  </th>
                  {columns.map(({ name, values, format }) => (
                    <td key={name} class="number">{format(values[at]!)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </details>
    </Section>
  );
}

interface ChartProps {
  readonly panel: Omit<Panel, "layers"> & {
    readonly layers: readonly (Layer & { readonly values: readonly number[] })[];
  };
  readonly buckets: readonly TimeBucket[];
  readonly changes: readonly SetupChange[];
  readonly view: PageView;
}

/** The keyboard and screen readers have the table, so the bars take no stop of their own. */
function Chart({ panel: { title, layers, format }, buckets, changes, view }: ChartProps): VNode {
  const [start, end] = [buckets[0]!.start, buckets.at(-1)!.end];
  const x = (time: number): number => (time - start) / (end - start);
  const stacked = (at: number, upTo: number): number =>
    sum(layers.slice(0, upTo), ({ values }) => values[at]!);
  const most = Math.max(...buckets.map((_, at) => stacked(at, layers.length)));
  const y = (value: number): number => PLOT.bottom - value / most * (PLOT.bottom - PLOT.top);
  return (
    <figure>
      <figcaption>
        <h3>{title}</h3>
        <ul class="legend">
          {layers.map(({ name, tone, where, values }) => (
            <li key={name} class={tone}>
              <ToTasks view={view} where={where(view)}>
                {format(sum(values, (value) => value))} {name}
              </ToTasks>
            </li>
          ))}
        </ul>
      </figcaption>
      <svg class="plot" height={PLOT.height} aria-hidden="true">
        <GridLine y={y(0)} label="0" />
        <GridLine y={y(most)} label={format(most)} />
        {buckets.map((bucket, at) => {
          const width = x(bucket.end) - x(bucket.start);
          return layers.map(({ name, tone, where, values }, layer) =>
            values[at]! > 0 && (
              <a
                key={`${at} ${name}`}
                href={addressOf(view, { ...where(view), ...datesFilter(bucket, view), at: "tasks" })}
                tabindex={-1}
              >
                <rect
                  class={`bar ${tone}`}
                  x={extent(x(bucket.start) + 0.1 * width)}
                  width={extent(Math.max(0.002, 0.8 * width))}
                  y={y(stacked(at, layer + 1))}
                  height={PLOT.bottom - y(values[at]!)}
                >
                  <title>{dayOf(bucket.start)}: {format(values[at]!)} {name}</title>
                </rect>
              </a>
            )
          );
        })}
        {changes.map(({ time, kind, text }, at) => (
          <g key={at} class={`change ${kind}`}>
            <title>{dayOf(time)}: {text}</title>
            {(kind === "model" || changes.length <= 12) && (
              <line x1={extent(x(time))} x2={extent(x(time))} y1={PLOT.top - 4} y2={PLOT.bottom} />
            )}
            <text x={extent(x(time))} y={PLOT.top - 4} text-anchor="middle">
              {kind === "model" ? "◆" : "▼"}
            </text>
          </g>
        ))}
        {[start, (start + end) / 2, end - 1].map((time, at) => (
          <text key={at} x={extent(at / 2)} y={PLOT.height - 6} text-anchor={["start", "middle", "end"][at]}>
            {dayOf(time)}
          </text>
        ))}
      </svg>
    </figure>
  );
}
