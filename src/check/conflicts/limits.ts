import { terms } from "../../text/tokenize.ts";
import { conditionTerms } from "./conditions.ts";
import type { Requirement } from "./directive.ts";

interface Measure {
  readonly label: string;
  /** Tried on the sentence without its number. */
  readonly subject: RegExp;
  readonly unit: RegExp;
  readonly about: string;
}

/** Limits that people word in many ways. Any other limit must be worded alike to be compared. */
const MEASURES: readonly Measure[] = [
  {
    label: "the length of a commit subject",
    subject: /\b(?:commit|subject)/,
    unit: /^char/,
    about: "commit subject line message first summary title",
  },
  {
    label: "line length",
    subject: /\b(?:lines?|wrap)\b/,
    unit: /^(?:char|col|$)/,
    about: "line wrap width column wide",
  },
  {
    label: "function length",
    subject: /\b(?:function|method)s?\b/,
    unit: /^(?:lines?|loc)$/,
    about: "function method line body small short",
  },
  {
    label: "file length",
    subject: /\b(?:file|module)s?\b/,
    unit: /^(?:lines?|loc)$/,
    about: "source module line small short",
  },
  { label: "retries", subject: /^/, unit: /^retries$/, about: "retry" },
  {
    label: "test coverage",
    subject: /\bcoverage\b/,
    unit: /^(?:%|percent)$/,
    about: "test coverage unit overall threshold",
  },
  {
    label: "the number of parameters",
    subject: /\b(?:function|method)s?\b/,
    unit: /^(?:param|arg)/,
    about: "function method take",
  },
];

const UPPER =
  /\b(?:max(?:imum)?|at most|(?:no|not) (?:more|longer) than|under|below|(?:less|fewer|shorter) than|up to|limit(?:ed)?|exceed|within|wrap|cap|keep \w+ to|or (?:less|fewer))\b|[<≤]=? ?\d/;
const LOWER = /\b(?:min(?:imum)?|at least|no (?:less|fewer) than|above|or (?:more|higher))\b|[>≥]=? ?\d/;
const STATES_A_VALUE = /\b(?:length|width|coverage|timeout)\b/;
const NUMBER = /(?<![\w.])(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)\+?[ -]?(%|[a-z]+)?/g;
const NOT_A_RULE =
  /\b(?:e\.g|for example|such as|if|when|currently|typically|usually|about|around|approximately)\b|[~?]/;
const WORDING = new Set(
  terms(`max maximum min minimum least less fewer longer shorter limit limited exceed cap keep
  length long size aim target maintain achieve ensure require required prefer ideally try stay set never higher allow allowed hard`),
);
const UNITS: ReadonlyMap<string, string> = new Map([["s", "second"], ["sec", "second"], ["min", "minut"], [
  "char",
  "charact",
]]);
const MAX_TOPIC_TERMS = 4;

/** The limit that a sentence sets, where it holds one number and a word of bound. */
export function limitOf(sentence: string): Requirement | null {
  if (!/\d/.test(sentence)) return null;
  const bound = UPPER.test(sentence) ? "max" : LOWER.test(sentence) ? "min" : null;
  if ((bound === null && !STATES_A_VALUE.test(sentence)) || NOT_A_RULE.test(sentence)) return null;
  const [number, ...others] = sentence.matchAll(NUMBER);
  if (number === undefined || others.length > 0) return null;

  const unit = number[2] === "%" || terms(number[2] ?? "").length > 0 || UNITS.has(number[2] ?? "")
    ? number[2]!
    : "";
  const rest = sentence.replace(number[0], " ");
  const found = conditionTerms(rest.replace(/[—–]| - /g, " ")).filter((term) => !WORDING.has(term));
  const demand = {
    kind: "limit",
    value: number[1]!.replaceAll(",", ""),
    isSoft: /\b(?:aim|prefer|ideally|try)\b/.test(rest),
  } as const;
  const measure = MEASURES.find((each) => each.subject.test(rest) && each.unit.test(unit));
  if (measure !== undefined) {
    if (bound === "min" && measure.label !== "test coverage") return null;
    const about = new Set(terms(measure.about));
    return {
      ...demand,
      variesByLanguage: true,
      topic: measure.label,
      label: measure.label,
      findConditions: () => found.filter((term) => !about.has(term)),
    };
  }
  if (found.length === 0 || found.length > MAX_TOPIC_TERMS) return null;
  const unitTerm = terms(unit)[0] ?? unit;
  const topic = [bound ?? "max", UNITS.get(unitTerm) ?? unitTerm, ...found.toSorted()].join(" ");
  return { ...demand, topic, label: "the same limit", findConditions: () => [] };
}
