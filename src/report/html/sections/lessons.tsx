/** The mistakes that recur, and the written rules before and since they were written. */
import type { VNode } from "preact";
import type { Compliance } from "../../../lessons/rules/rule_book.ts";
import { wilson } from "../../../stats/wilson.ts";
import { counted } from "../../../text/plain.ts";
import { compliancePhrase, mistakeItem, ruleItem } from "../../lessons.ts";
import { instructionsOf } from "../figures.ts";
import { Folded, IntervalBar, Section, type SectionProps, ToTask, ToTasks, Words } from "../parts.tsx";

const SHOWN = 5;

export function Mistakes({ figures }: SectionProps): VNode | null {
  const items = figures.mistakes().map((lesson, at) => {
    const mistake = figures.explorer.wholeLessonOf(lesson)?.summary;
    const { text, remark = "", advice = "" } = mistakeItem(lesson, false);
    return (
      <li key={at}>
        <p>
          <strong>
            <Words cell={text} />
          </strong>
        </p>
        <p class="note">
          <Words cell={remark} />{" "}
          {mistake !== undefined && (
            <ToTasks view={figures.view} where={{ mistake }}>Tasks of these sessions</ToTasks>
          )}
        </p>
        {lesson.examples.slice(0, 1).map((example) => (
          <Example key="" figures={figures} place={example} quote={example.quote} />
        ))}
        <p>
          <Words cell={advice} />
        </p>
      </li>
    );
  });
  if (items.length === 0) return null;
  return (
    <Section
      id="lessons"
      title="Lessons"
      lead="Mistakes that recur in the sessions of these tasks, the most costly first, each with a line for the agents' instructions."
    >
      <Folded items={items} shown={SHOWN} />
    </Section>
  );
}

export function Rules({ figures }: SectionProps): VNode | null {
  const { instructions = [], uncheckedRules = 0 } = figures.explorer.data.lessons ?? {};
  const all = instructionsOf(figures).flatMap(({ rules }) => rules);
  const applied = all.filter(({ followed, broken }) => followed + broken > 0).sort((a, b) =>
    b.broken - a.broken
  );
  if (applied.length === 0) return null;
  const hidden = [
    all.length > applied.length && `${counted(all.length - applied.length, "rule")} that never applied`,
    uncheckedRules > 0 && `${counted(uncheckedRules, "instruction")} that no log can check`,
  ].filter(Boolean);
  const items = applied.map((rule, at) => (
    <li key={at}>
      <p>
        <Words cell={ruleItem(rule, false, instructions.length > 1).text} />
      </p>
      {rule.before !== null && <Followed when="Before" tone="dim" compliance={rule.before} />}
      <Followed
        when={rule.since === null ? "Not committed" : `Since ${rule.since.slice(0, 10)}`}
        tone="unsettled"
        compliance={rule}
      />
      {rule.examples.slice(0, 1).map((breach) => (
        <Example key="" figures={figures} place={breach} quote={breach.summary} />
      ))}
    </li>
  ));
  return (
    <Section
      id="rules"
      title="Rules"
      lead={`How often each written rule was followed, before it was committed and since.${
        figures.isFiltered ? " These count all of a repository's sessions, whatever the filters." : ""
      }`}
    >
      <Folded items={items} shown={SHOWN} />
      {hidden.length > 0 && <p class="note">Not shown: {hidden.join(", and ")}.</p>}
    </Section>
  );
}

function Followed({ when, tone, compliance }: { when: string; tone: string; compliance: Compliance }): VNode {
  const { followed, broken } = compliance;
  const n = followed + broken;
  return (
    <p class="followed note">
      <span>{when}</span>
      {n > 0
        ? (
          <IntervalBar
            {...wilson(followed, n)}
            rate={followed / n}
            tone={tone}
          />
        )
        : <span />}
      <span>{compliancePhrase(compliance)}</span>
    </p>
  );
}

function Example(
  { figures: { explorer, view }, place, quote }: SectionProps & {
    place: { session: string; line: number };
    quote: string;
  },
): VNode {
  const task = explorer.taskAt(place);
  return <pre>{quote} {task && <ToTask view={view} id={task.id}>Open the task</ToTask>}</pre>;
}
