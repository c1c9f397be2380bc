import { languagesIn } from "../../domains/technologies.ts";
import { sentences } from "../../text/sentences.ts";
import { words } from "../../text/tokenize.ts";
import type { Line } from "../text/lines.ts";
import { choicesOf } from "./choices.ts";
import { clausesOf } from "./clauses.ts";
import { conditionTerms } from "./conditions.ts";
import type { Demand, Directive } from "./directive.ts";
import { limitOf } from "./limits.ts";
import { type Statement, statementsOf } from "./outline.ts";
import { stancesOf } from "./stances.ts";

/** Longer sentences explain more than they order. */
const MAX_SENTENCE_LENGTH = 240;
const MARKER = /^(?:(?:[-*+•]|\d+[.)]|\[[ x]\]|\/\/) ?){0,3}/;
const QUOTATION = /"[^"]*"|“[^“”]*”|(?<!\w)'[^']*'(?!\w)/g;
const LABEL = /^([^:`]{2,40}): (?=\S)/;
const EMPHATIC_LABEL =
  /^(?:important|critical|note|rule(?: \d+)?|remember|warning|mandatory|required|do|always|style)$/;
const SAMPLE_LABEL =
  /\b(?:examples?|bad|wrong|incorrect|good|before|after|user|assistant|q|a|anti-pattern|fix|solution|option)\b/;
const BANNING_LABEL = /^(?:don't|do not|never|avoid)$/;
const NO_LANGUAGES: ReadonlySet<string> = new Set();

/** Every demand that the prose of a definition makes. */
export function findDirectives(lines: readonly Line[]): Directive[] {
  const directives: Directive[] = [];
  for (const statement of statementsOf(lines)) {
    const [first] = statement.lines;
    const text = statement.lines.map((line) => line.text).join(" ").replace(MARKER, "")
      .replace(QUOTATION, (quoted) => quoted.includes(". ") ? "`…`" : quoted);
    // What follows "If the build fails, ..." in a paragraph still depends on it.
    let carried = "";
    for (const written of /[.!] |。/.test(text) ? sentences(text) : [text]) {
      if (written.length > MAX_SENTENCE_LENGTH) continue;
      const sentence = normalise(written);
      const demands = demandsOf(sentence, statement.isBanned || /^(?:❌|🚫)/.test(written));
      if (demands.length > 0) {
        const holder = statement.lines.find((line) => line.text.includes(written.slice(0, 20))) ?? first!;
        const quote = statement.lines.length === 1 && text.length <= MAX_SENTENCE_LENGTH
          ? holder.text
          : written;
        const location = { path: holder.path, line: holder.line, quote };
        directives.push(
          ...demands.map((demand) => situate(demand, { location, written, carried }, statement)),
        );
      }
      if (/^(?:if|when|unless|otherwise)\b/.test(sentence)) carried = sentence;
    }
  }
  return directives;
}

/** Lower case without emphasis, and without what it only quotes. A quoted word or two is a name. */
function normalise(written: string): string {
  return written.toLowerCase().replace(/\*\*|__|^<[^<>]*>|<\/\w{1,40}>$/g, "").replaceAll("’", "'")
    .replace(QUOTATION, (quoted) => quoted.split(" ").length > 2 ? "`…`" : `\`${quoted.slice(1, -1)}\``)
    .replace(/^[^\p{L}\p{N}`<>]+|[.!:]$/gu, "").replace(/\s+/g, " ");
}

function demandsOf(sentence: string, isBanned: boolean): Demand[] {
  if (sentence.includes("`…`") || sentence.endsWith("?")) return [];
  const [prefix = "", label = ""] = LABEL.exec(sentence) ?? [];
  if (SAMPLE_LABEL.test(label)) return [];
  const isBanLabel = BANNING_LABEL.test(label);
  const body = sentence.slice(prefix.length);
  const limit = isBanned ? null : limitOf(sentence);
  const clauses = clausesOf(body, isBanned || isBanLabel);
  const narrowing = isBanLabel || EMPHATIC_LABEL.test(label) ? "" : label;
  // "Package manager: pnpm" chooses without a verb.
  const labelled = clauses.length === 0 && narrowing !== "" && !isBanned && body.split(" ").length <= 3
    ? [{ isBan: false, isSoft: false, verb: "use", text: body, condition: "" }]
    : [];
  return [
    ...limit === null ? [] : [limit],
    ...clauses.flatMap(stancesOf).map((stance) => withLabel(stance, narrowing)),
    ...[...clauses, ...labelled].flatMap((clause) =>
      choicesOf({ ...clause, condition: `${narrowing} ${clause.condition}` }, sentence)
    ),
  ];
}

/** A label narrows an order ("Tests: use mocks"), unless it only repeats its subject. */
function withLabel(stance: Demand, label: string): Demand {
  const extra = conditionTerms(label);
  const repeats = extra.some((term) => stance.topic.split(" ").includes(term));
  return repeats || extra.length === 0 ? stance : { ...stance, conditions: [...stance.conditions, ...extra] };
}

/** "Phase 1" and "Phase 2" are different cases. */
function caseTerms(text: string): string[] {
  return [
    ...conditionTerms(text.toLowerCase()),
    ...words(text).filter((word) => /^\d+$|^(?:no|not|otherwise)$/.test(word)),
  ];
}

interface Setting {
  readonly location: Directive["location"];
  readonly written: string;
  readonly carried: string;
}

function situate(demand: Demand, { location, written, carried }: Setting, statement: Statement): Directive {
  const outer = [...statement.conditions, carried].flatMap(caseTerms);
  const languages = [written, ...statement.above.toReversed()]
    .map((text) => languagesIn(words(text), /\bGo\b(?! to)|\.go\b/.test(text)))
    .find((found) => found.size > 0);
  return {
    ...demand,
    conditions: outer.length === 0 ? demand.conditions : [...demand.conditions, ...outer],
    location,
    sentence: written,
    section: statement.above.join("\n"),
    languages: languages ?? NO_LANGUAGES,
  };
}
