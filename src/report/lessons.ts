import type { Lesson, Lessons } from "../app/lessons.ts";
import { shortName } from "../evidence/across/repository.ts";
import { sentenceOf } from "../lessons/rules/rule.ts";
import type { Compliance } from "../lessons/rules/rule_book.ts";
import { wilson } from "../stats/wilson.ts";
import { counted } from "../text/plain.ts";
import { type Block, type Item, list, type Span, text, title, toned } from "./document.ts";
import { percent } from "./layout.ts";

const ON_SCREEN = { mistakes: 5, rules: 8 };
const CHECKABLE_FORMS = "A rule can be checked if it has no condition and a form such as " +
  '"Run `make lint` before committing", "Never run `git stash`", "Use `pnpm`, not `npm`", "Never edit `gen/`".';

type LessonRule = Lessons["rules"][number];

export function lessonsReport(result: Lessons, isFull: boolean): Block[] {
  const { mistakes, rules, unchecked, basis } = result;
  const scope = `${basis.repository === null ? "" : ` of ${shortName(basis.repository)}`}${
    basis.periodDays === null ? "" : ` in the ${counted(basis.periodDays, "day")} to ${dayOf(basis.asOf)}`
  }`;
  const older = basis.olderSessions === 0
    ? null
    : `--period all adds ${counted(basis.olderSessions, "older session")}.`;
  if (basis.sessions === 0) return [title("Lessons"), text(`There is no session${scope}.`, older)];

  const shownMistakes = mistakes.slice(0, isFull ? undefined : ON_SCREEN.mistakes);
  const shownRules = isFull
    ? rules
    : rules.filter((rule) => rule.followed + rule.broken > 0).slice(0, ON_SCREEN.rules);
  const hidden = [
    mistakes.length > shownMistakes.length
      ? counted(mistakes.length - shownMistakes.length, "more mistake")
      : [],
    rules.length > shownRules.length ? counted(rules.length - shownRules.length, "more rule") : [],
    !isFull && unchecked.length > 0 ? `the ${unchecked.length} that cannot be checked` : [],
  ].flat();
  const hasManyRepositories = new Set([...rules, ...unchecked].map(({ repository }) => repository)).size > 1;
  return [
    title("Lessons"),
    text(
      `${counted(basis.sessions, "session")}${scope}.${mistakes.length === 0 ? " No mistake recurs." : ""}`,
    ),
    list(
      "Mistakes that recur, the most costly first",
      shownMistakes.map((each) => mistakeItem(each, isFull)),
    ),
    list(
      "Written rules, the most broken first",
      shownRules.map((each) => ruleItem(each, isFull, hasManyRepositories)),
    ),
    list(
      "Rules that no log can check",
      (isFull ? unchecked : []).map((each) => ({ text: [each.quote, placeOf(each, hasManyRepositories)] })),
    ),
    text(...[
      basis.instructionFiles.length === 0
        ? basis.repository === null
          ? "No instruction file was found for these sessions. --repo DIR names their repository."
          : "No instruction file, such as AGENTS.md or CLAUDE.md, was found in this repository."
        : `${counted(rules.length, "rule")} in ${basis.instructionFiles.slice(0, 3).join(", ")}${
          basis.instructionFiles.length > 3 ? " and others" : ""
        } can be checked against a log, and ${unchecked.length} cannot.`,
      unchecked.length > 0 && (isFull || rules.length === 0) ? CHECKABLE_FORMS : null,
      unrecordedPhrase(basis),
      hidden.length === 0 ? null : `--full lists ${hidden.join(" and ")}.`,
      older,
    ].map((line) => line === null ? null : toned(line, "dim"))),
  ];
}

export function mistakeItem(mistake: Lesson, isFull: boolean): Item {
  const { summary, count, sessions, cost, stopped, lastSeen, examples, suggestion, written, causedBy } =
    mistake;
  const costs = [
    cost.calls > 0 ? counted(cost.calls, "call") : [],
    cost.prompts > 0 ? `${counted(cost.prompts, "message")} from a person` : [],
  ].flat();
  const state = stopped
    ? ` It has stopped: not seen in the ${stopped.sessionsSince} sessions since ${dayOf(lastSeen)}.`
    : lastSeen === null
    ? ""
    : ` Last on ${dayOf(lastSeen)}.`;
  return {
    text: summary,
    remark: `${counted(count, "time")} in ${counted(sessions, "session")}, costing ${
      costs.join(" and ")
    }.${state}`,
    details: examples.slice(0, isFull ? undefined : 1).map(({ source, line, quote }) => ({
      place: `${source}:${line}`,
      quote,
    })),
    advice: written === null
      ? `${causedBy ? `${causedBy.path}:${causedBy.line} asks for this form. ` : ""}Add: ${suggestion}`
      : writtenPhrase(written, suggestion),
  };
}

function writtenPhrase(
  { path, line, since, countSince }: NonNullable<Lesson["written"]>,
  suggestion: string,
): string {
  const place = `${path}:${line}`;
  if (countSince === null) return `${place} already says this, in a line that is not committed.`;
  if (countSince === 0) return `${place} has said this since ${dayOf(since)}, and it has not happened since.`;
  return `${place} already says this, and it is not working: ${counted(countSince, "time")} since ${
    dayOf(since)
  }. ` +
    `Enforce it with a hook, or try: ${suggestion}`;
}

export function ruleItem(rule: LessonRule, isFull: boolean, withRepository: boolean): Item {
  const { quote, demand, since, before, broken, examples } = rule;
  // A line of a code block says nothing by itself.
  const words = demand.kind === "run_before" || !/[a-z] `|` [a-z]/i.test(quote) ? sentenceOf(demand) : quote;
  return {
    mark: broken === 0 ? toned("✓", "good") : toned("✗", "bad"),
    text: [words, placeOf(rule, withRepository)],
    remark: `${since === null ? "Not committed, so all sessions count" : `Since ${dayOf(since)}`}: ${
      compliancePhrase(rule)
    }.${before === null ? "" : ` Before: ${compliancePhrase(before)}.`}`,
    details: examples.slice(0, isFull ? undefined : 1).map(({ source, line, summary }) => ({
      place: `${source}:${line}`,
      quote: summary,
    })),
  };
}

function placeOf({ repository, path, line }: Lessons["unchecked"][number], withRepository: boolean): Span {
  return toned(` (${withRepository ? `${repository}/` : ""}${path}:${line})`, "dim");
}

export function compliancePhrase({ followed, broken }: Compliance): string {
  const applied = followed + broken;
  if (applied === 0) return "it has not applied";
  if (broken === 0) return `never broken, in the ${counted(applied, "time")} that it applied`;
  const { low, high } = wilson(followed, applied);
  return `followed ${counted(followed, "time")} and broken ${counted(broken, "time")} (${percent(low)} to ${
    percent(high)
  } followed)`;
}

function unrecordedPhrase({ unrecordedSessions, privacyMode }: Lessons["basis"]): string | null {
  if (privacyMode !== "full") {
    return `Privacy mode ${privacyMode} keeps no commands, so there is nothing to learn from.`;
  }
  return unrecordedSessions === 0
    ? null
    : `${counted(unrecordedSessions, "session")} could not be used: they were stored without their commands.`;
}

function dayOf(time: string | null): string {
  return time?.slice(0, 10) ?? "then";
}
