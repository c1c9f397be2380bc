import type { ComponentChildren, VNode } from "preact";
import { count } from "../../../base/collections.ts";
import { coverageOf } from "../../../rank/coverage.ts";
import { failuresOf } from "../../../rank/failures.ts";
import { notHeldUp, PROSE, PROSE_LABEL } from "../figures.ts";
import { Badge, countPhrase, extent, Section, type SectionProps, ToTasks, Words } from "../parts.tsx";
import type { PageView } from "../view.ts";

interface Bar {
  readonly cause: string;
  readonly label: string;
  readonly count: number;
  readonly detail: ComponentChildren;
}

export function Causes({ figures: { observations, view } }: SectionProps): VNode | null {
  const failed = failuresOf(observations).failures.map(({ direction, ...group }) => ({
    ...group,
    detail: (direction === "increasing" || direction === "decreasing") && (
      <Badge tone={direction === "increasing" ? "bad" : "good"}>{direction}</Badge>
    ),
  }));
  const prose = count(observations, ({ task, share }) => share === null && task.changed === "prose");
  const unknown = [
    ...coverageOf(observations).reasons.map((gap) => ({ ...gap, detail: <Words cell={gap.remedy ?? ""} /> })),
    ...prose === 0
      ? []
      : [{ cause: PROSE, label: PROSE_LABEL, count: prose, detail: "No test could bear it out." }],
  ].sort((a, b) => b.count - a.count);
  if ([...failed, ...unknown].every(({ cause }) => cause === "recorded")) return null;
  return (
    <Section
      id="causes"
      title="Causes"
      lead="Failures count against a pass rate. Tasks without evidence count neither way."
    >
      <div class="halves">
        <Bars
          title="Why tasks did not hold up"
          tone="bad"
          bars={failed}
          outcome={notHeldUp(view)}
          view={view}
        />
        <Bars
          title="Why outcomes are unknown"
          tone="dim"
          bars={unknown}
          outcome={{ outcome: "unknown" }}
          view={view}
        />
      </div>
    </Section>
  );
}

interface BarsProps {
  readonly title: string;
  readonly tone: string;
  readonly bars: readonly Bar[];
  /** The filter for these bars' outcomes. Only the cause `recorded` needs it, since it goes with any. */
  readonly outcome: PageView;
  readonly view: PageView;
}

function Bars({ title, tone, bars, outcome, view }: BarsProps): VNode | null {
  if (bars.length === 0) return null;
  const longest = Math.max(...bars.map(({ count }) => count));
  return (
    <div>
      <h3>{title}</h3>
      <ul class="bars">
        {bars.map(({ cause, label, count, detail }) => (
          <li key={cause}>
            <ToTasks view={view} where={{ cause, ...cause === "recorded" && outcome }}>{label}</ToTasks>
            <span class="number">{countPhrase(count)}</span>
            <svg height="7" aria-hidden="true">
              <rect class={`bar ${tone}`} width={extent(count / longest)} height="7" rx="3" />
            </svg>
            <span class="note">{detail}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
