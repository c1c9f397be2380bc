/** The first screen: four questions, answered in sentences. */
import type { ComponentChildren, VNode } from "preact";
import { count, tally, unique } from "../../../base/collections.ts";
import { ATTENTION_KINDS } from "../../../rank/attention.ts";
import { summariseCost } from "../../../rank/cost.ts";
import { unevenCoverageOf } from "../../../rank/coverage.ts";
import { UNKNOWN_GROUP } from "../../../rank/groups.ts";
import { keptRateOf } from "../../../rank/kept.ts";
import { isTied, type NamedScore } from "../../../rank/leaderboard.ts";
import type { Grouping } from "../../../rank/scoring.ts";
import { secondsOf } from "../../../rank/habits.ts";
import { trendOf } from "../../../rank/trend.ts";
import { spreadOf } from "../../../stats/quantile.ts";
import { counted, oneLine, withCommas } from "../../../text/plain.ts";
import { dollars, percent } from "../../layout.ts";
import { duration, emptyPhrase, unevenCoveragePhrase } from "../../rank/phrases.ts";
import { ATTENTION_MARKS } from "../../rank/status.ts";
import { ANY, type Figures, notHeldUp } from "../figures.ts";
import {
  ALARM_WORDS,
  Badge,
  countPhrase,
  listed,
  type SectionProps,
  ToTask,
  ToTasks,
  Words,
} from "../parts.tsx";
import { hasEnoughOutcomes, RowName } from "./board.tsx";

const MOST_OPEN = 3;
/** Among many rows, some pair would differ by chance. */
const MOST_COMPARED = 8;

export function Summary({ figures }: SectionProps): VNode {
  if (figures.observations.length === 0) {
    return (
      <section id="summary">
        <p>
          {figures.isFiltered ? "No task matches these filters." : emptyPhrase(figures.explorer.data.basis)}
        </p>
      </section>
    );
  }
  return (
    <div id="summary" class="answers">
      <HowItWent figures={figures} />
      {hasMoreThanTables(figures) && <NeedsAttention figures={figures} />}
      <WhoDiffers figures={figures} />
      <WhatItCost figures={figures} />
    </div>
  );
}

/** An outcome table holds nothing to attend to, and gives every agent the same work. */
function hasMoreThanTables({ observations }: Figures): boolean {
  return observations.some(({ task }) => task.origin !== "table");
}

function Answer(
  { question, answer, children }: {
    question: string;
    answer: ComponentChildren;
    children: ComponentChildren;
  },
): VNode {
  return (
    <section>
      <h2>{question}</h2>
      <p class="answer">{answer}</p>
      {children}
    </section>
  );
}

function HowItWent({ figures: { view, observations, score, picksByResult } }: SectionProps): VNode {
  const { n, passed, unknown } = score;
  const { direction, earlier, later } = trendOf(observations);
  const kept = keptRateOf(observations);
  const hasRate = n > 0 && !picksByResult;
  return (
    <Answer
      question="How did it go?"
      answer={n === 0 ? "No task has a known outcome." : (
        <>
          <ToTasks view={view} where={passed > 0 && { outcome: "passed" }}>
            {countPhrase(passed)} held up
          </ToTasks>{" "}
          and{" "}
          <ToTasks view={view} where={n > passed && notHeldUp(view)}>
            {countPhrase(n - passed)} did not
          </ToTasks>, of {counted(observations.length, "task")}.
        </>
      )}
    >
      <p>
        {hasRate &&
          `Of the ${withCommas(n)} with evidence, ${percent(score.rate)} held up (likely ${
            percent(score.score)
          } to ${percent(score.upper)}). `}
        {unknown > 0 && (
          <>
            For{" "}
            <ToTasks view={view} where={{ outcome: "unknown" }}>{counted(unknown, "task")}</ToTasks>, nothing
            shows whether the work was right.
          </>
        )}
      </p>
      <p>
        {hasRate && direction !== "unknown" && (direction === "stable"
          ? "The rate has not changed beyond chance. "
          : `The rate is ${direction === "improving" ? "rising" : "falling"}: ${
            percent(earlier)
          } in the earlier half, ${percent(later)} in the later. `)}
        {kept.n > 0 && (
          <>
            Git shows that{" "}
            <ToTasks view={view} where={{ fate: "kept" }}>{percent(kept.rate)} shipped and stayed</ToTasks>,
            of the {counted(kept.n, "task")} whose fate is decided.
          </>
        )}
      </p>
    </Answer>
  );
}

function NeedsAttention({ figures: { view, observations, explorer } }: SectionProps): VNode {
  const open = observations.flatMap(({ task }) => task.attention ? [{ id: task.id, ...task.attention }] : [])
    .reverse()
    .sort((a, b) => ATTENTION_KINDS.indexOf(a.kind) - ATTENTION_KINDS.indexOf(b.kind));
  const alarms = observations.map(({ task }) => explorer.alarmsOf(task)).filter((own) => own.length > 0);
  const kinds = new Map(tally(alarms.flatMap((own) => unique(own.map(({ kind }) => kind)))));
  const named = Object.entries(ALARM_WORDS).flatMap(([kind, words]) => {
    const times = kinds.get(kind as keyof typeof ALARM_WORDS);
    return times && [ANY, kind].includes(view.alarm ?? ANY)
      ? [<ToTasks key={kind} view={view} where={{ alarm: kind }}>{words} in {withCommas(times)}</ToTasks>]
      : [];
  });
  return (
    <Answer
      question="What needs attention?"
      answer={open.length === 0 ? "Nothing is left open." : (
        <>
          <ToTasks view={view} where={{ attention: ANY, sort: "gravity" }}>
            {counted(open.length, "task")}
          </ToTasks>{" "}
          that nothing has put right since.
        </>
      )}
    >
      {open.length === 0 && (
        <p>
          Nothing was reverted, shipped untested or left red without later work putting it right. Work that a
          person rejected is not counted here, since they know of it.
        </p>
      )}
      <ul class="open">
        {open.slice(0, MOST_OPEN).map(({ id, kind, summary }) => (
          <li key={id}>
            <Badge tone={ATTENTION_MARKS[kind].tone}>{ATTENTION_MARKS[kind].text}</Badge>
            <ToTask view={view} id={id}>{oneLine(summary, 160)}</ToTask>
          </li>
        ))}
      </ul>
      {alarms.length > 0 && (
        <p>
          <ToTasks view={view} where={{ alarm: view.alarm ?? ANY, sort: "gravity" }}>
            {counted(alarms.length, "task")}
          </ToTasks>{" "}
          raised an alarm: {listed(named)}.
        </p>
      )}
    </Answer>
  );
}

interface Gaps {
  readonly by: Grouping;
  /** Best first. */
  readonly compared: readonly NamedScore[];
  /** Whether rows with fewer outcomes were left out. */
  readonly isCut: boolean;
  /** The best row that is ahead of some others beyond chance, and then those. Empty where none is. */
  readonly apart: readonly NamedScore[];
}

function gapsIn(figures: Figures, by: Grouping): Gaps {
  const { rows, groups } = figures.ranking(by);
  const enough = rows.filter((row) => hasEnoughOutcomes(row) && row.agent !== UNKNOWN_GROUP);
  const busiest = new Set(enough.toSorted((a, b) => b.n - a.n).slice(0, MOST_COMPARED));
  const compared = enough.filter((row) => busiest.has(row));
  const none = { by, compared, isCut: enough.length > compared.length, apart: [] };
  for (const row of compared) {
    const behind = compared.filter((other) => other.rate! < row.rate! && !isTied(row, other, groups));
    if (behind.length > 0) return { ...none, apart: [row, ...behind] };
  }
  return none;
}

function WhoDiffers({ figures }: SectionProps): VNode {
  const question = "Who does better?";
  if (figures.picksByResult) {
    return (
      <Answer question={question} answer="These tasks cannot show that.">
        <p>The filters pick them by how they went, so their pass rates mean nothing.</p>
      </Answer>
    );
  }
  const all = unique<Grouping>(["agent", "model", figures.by]).map((by) => gapsIn(figures, by))
    .filter(({ compared }) => compared.length > 0).sort((a, b) => b.apart.length - a.apart.length);
  const { basis } = figures.explorer.data;
  const differing = all.filter(({ apart }) => apart.length > 0).map(({ by }) => plural(by));
  const answer = differing.length === 0
    ? "No agent or model can be told apart."
    : <>Some {listed(differing)} can be told apart.</>;
  return (
    <Answer question={question} answer={answer}>
      {all.length === 0 && <p>None has enough known outcomes.</p>}
      {all.map((gaps) => <GapsSentence key={gaps.by} figures={figures} gaps={gaps} />)}
      <p class="note">
        {all.some(({ compared }) => compared.length > 1) && (basis.useDifficulty || basis.decayLambda > 0) &&
          "These rates are weighted, as on the leaderboard. "}
        {differing.length > 0 && hasMoreThanTables(figures) &&
          "One may have been given easier work."}
      </p>
    </Answer>
  );
}

function GapsSentence(
  { figures, gaps: { by, compared, isCut, apart } }: SectionProps & { gaps: Gaps },
): VNode {
  const name = (row: NamedScore): VNode => (
    <>
      <RowName figures={figures} by={by} name={row.agent} /> ({percent(row.rate)})
    </>
  );
  if (compared.length === 1) {
    return (
      <p>
        Only one {by} has enough known outcomes:{" "}
        <RowName figures={figures} by={by} name={compared[0]!.agent} />.
      </p>
    );
  }
  const among = isCut ? `Of the ${compared.length} busiest ${plural(by)}` : `Among ${plural(by)}`;
  const [best, ...behind] = apart;
  if (best === undefined) {
    const byRate = compared.toSorted((a, b) => b.rate! - a.rate!);
    return <p>{among}, chance could explain every gap, from {name(byRate[0]!)} to {name(byRate.at(-1)!)}.</p>;
  }
  const uneven = unevenCoverageOf(apart.map(({ agent }) => [agent, figures.ranking(by).groups.get(agent)!]));
  return (
    <p>
      {among}, {name(best)} held up more often than {listed(behind.map(name))}.{" "}
      <Words cell={unevenCoveragePhrase(uneven) ?? ""} />
    </p>
  );
}

function plural(by: Grouping): string {
  return by === "person" ? "people" : by === "repository" ? "repositories" : `${by}s`;
}

function WhatItCost(
  { figures: { view, observations, explorer: { data }, isFiltered } }: SectionProps,
): VNode | null {
  const { total, perPassedTask, onFailedTasks } = summariseCost(observations);
  const seconds = spreadOf(observations.map(secondsOf).filter((each) => each !== null));
  if (total === null && seconds === null) return null;
  const unpriced = count(observations, ({ cost }) => cost === null);
  const models = data.basis.unpricedModels;
  return (
    <Answer
      question="What did it cost?"
      answer={total === null ? "No price is known." : (
        <>
          <ToTasks view={view} where={{ sort: "cost" }}>{dollars(total)}</ToTasks> at list prices.
        </>
      )}
    >
      <p>
        {perPassedTask !== null && `That is ${dollars(perPassedTask)} for each task that held up. `}
        {Boolean(onFailedTasks) && (
          <>
            <ToTasks view={view} where={{ ...notHeldUp(view), sort: "cost" }}>
              {dollars(onFailedTasks)}
            </ToTasks>{" "}
            went on tasks that did not hold up.{" "}
          </>
        )}
        {seconds !== null && `The median task took ${duration(seconds.median)}.`}
      </p>
      <p class="note">
        {!isFiltered && data.sessionsCost !== null && dollars(data.sessionsCost) !== dollars(total) &&
          `With questions and other turns that are no task, the sessions cost ${
            dollars(data.sessionsCost)
          }. `}
        {unpriced > 0 &&
          `${counted(unpriced, "task has", "tasks have")} no known cost${
            models.length > 0 ? ` (no price for ${models.join(", ")})` : ""
          }.`}
      </p>
    </Answer>
  );
}
