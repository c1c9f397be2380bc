import { wordSet } from "../../base/collections.ts";
import { sentences } from "../../text/sentences.ts";
import type { Line } from "../text/lines.ts";
import { choicesOf, namesAnOption } from "./choices.ts";
import { clausesOf, isKnownVerb } from "./clauses.ts";
import { conditionTerms } from "./conditions.ts";
import type { Directive, HeldValue, Requirement } from "./directive.ts";
import { limitOf } from "./limits.ts";
import { type OutlineItem, statementsOf } from "./outline.ts";
import { stanceOfChoice, stancesOf } from "./stances.ts";

/** Longer sentences explain more than they order. */
const MAX_SENTENCE_LENGTH = 240;
const MARKER = /^(?:(?:[-*+•]|\d+[.)]|\[[ x]\]|\/\/) ?){0,3}/;
const QUOTATION = /"[^"]*"|“[^“”]*”|(?<!\w)'[^']*'(?!\w)/g;
const ILLUSTRATION = / \((?:e\.g|like |such as |for example)[^()]*\)/g;
const LEADS_TO_CASES =
  /\b(?:when|whenever|if|for|unless|where|cases|following|these \w+)[*_]{0,2}:[*_]{0,2}$/i;
/** One that `normalise` has nothing to take from. */
const PLAIN_SENTENCE = /^[a-z0-9](?: ?[a-z0-9,()/`&-])*$/;
const FEW_WORDS = /^[^ ]*(?: [^ ]*){0,2}$/;
const LABEL = /^([^:`]{2,40}): (?=\S)/;
const EMPHATIC_LABEL =
  /^(?:important|critical|note|rule(?: \d+)?|remember|warning|mandatory|required|do|always|style)$/;
const SAMPLE_LABEL =
  /\b(?:examples?|bad|wrong|incorrect|good|before|after|user|assistant|q|a|anti-pattern|fix|solution|option)\b/;
const BANNING_LABEL = /^(?:don't|do not|never|avoid)$/;

const CUES = wordSet(
  `always never not t cannot no must should shall avoid refrain omit uses stop stick ensure required mandatory forbidden
  prohibited banned nunca siempre sempre utilise utilisez verwende usar spaces quotes`,
);

/** Whether a word could be part of a demand. A line that has no such word makes none. */
export function isCue(word: string): boolean {
  return CUES.has(word) || isKnownVerb(word) || /^\d|[^ -~]/.test(word) || namesAnOption(word);
}

/** Every demand that the prose of a definition makes. Only statements with a line that `isCued` are parsed. */
export function findPositions(lines: readonly Line[], isCued: (index: number) => boolean): HeldValue[] {
  const positions: HeldValue[] = [];
  for (const statement of statementsOf(lines, isCued)) {
    for (const { demands } of sentencesOf(statement)) {
      for (const { topic, value } of demands) positions.push({ topic, value, start: statement.start });
    }
  }
  return positions;
}

/** The demands of the statements that start at some places, in full. */
export function findDirectives(lines: readonly Line[], starts: ReadonlySet<number>): Directive[] {
  return statementsOf(lines, (index) => starts.has(index)).flatMap(directivesOf);
}

function directivesOf(statement: OutlineItem): Directive[] {
  const { lines, section: { above, conditions } } = statement;
  const isShortLine = lines.length === 1 && textOf(lines).length <= MAX_SENTENCE_LENGTH;
  const directives: Directive[] = [];
  // What follows "If the build fails, ..." in a paragraph still depends on it.
  let carried: string[] = [];
  for (const { written, plain, demands } of sentencesOf(statement)) {
    if (demands.length > 0) {
      const holder = lines.find((line) => line.text.includes(written.slice(0, 20))) ?? lines[0]!;
      const location = { path: holder.path, line: holder.line, quote: isShortLine ? holder.text : written };
      // "Use partials when:" has its conditions in the list below.
      const listed = LEADS_TO_CASES.test(written) ? [`when ${holder.line}`] : [];
      const cases = [...conditions, ...carried, ...listed];
      for (const demand of demands) directives.push({ demand, location, sentence: written, above, cases });
    }
    if (/^(?:if|when|unless|otherwise)\b/.test(plain)) carried = [plain];
  }
  return directives;
}

interface ParsedSentence {
  readonly written: string;
  readonly plain: string;
  readonly demands: readonly Requirement[];
}

function sentencesOf({ lines, section }: OutlineItem): ParsedSentence[] {
  const text = textOf(lines);
  const parsed: ParsedSentence[] = [];
  for (const written of /[.!] |。/.test(text) ? sentences(text) : [text]) {
    const bare = written.includes("(") ? written.replace(ILLUSTRATION, "") : written;
    if (bare.length > MAX_SENTENCE_LENGTH) continue;
    const plain = normalise(bare);
    parsed.push({
      written,
      plain,
      demands: demandsOf(plain, section.isBanned || /^(?:❌|🚫)/.test(written)),
    });
  }
  return parsed;
}

/** Without the marker of its list, and without quoted sentences. */
function textOf(lines: readonly Line[]): string {
  const whole = lines.length === 1 ? lines[0]!.text : lines.map((line) => line.text).join(" ");
  const text = whole.replace(MARKER, "");
  return text.includes(". ")
    ? text.replace(QUOTATION, (quoted) => quoted.includes(". ") ? "`…`" : quoted)
    : text;
}

/** Lower case without emphasis, and without what it only quotes. A quoted word or two is a name. */
function normalise(written: string): string {
  const lower = written.toLowerCase();
  if (PLAIN_SENTENCE.test(lower)) return lower;
  return lower.replace(/\*\*|__|^<[^<>]*>|<\/\w{1,40}>$/g, "").replaceAll("’", "'")
    .replace(QUOTATION, (quoted) => quoted.split(" ").length > 2 ? "`…`" : `\`${quoted.slice(1, -1)}\``)
    .replace(/^[^\p{L}\p{N}`<>]+|[.!:]$/gu, "").replace(/\s{2,}|[^\S ]/g, " ");
}

function demandsOf(sentence: string, isBanned: boolean): Requirement[] {
  if (sentence.includes("`…`") || sentence.endsWith("?")) return [];
  const label = LABEL.exec(sentence)?.[1] ?? "";
  const body = label === "" ? sentence : sentence.slice(`${label}: `.length);
  const isBanLabel = label !== "" && BANNING_LABEL.test(label);
  const limit = isBanned ? null : limitOf(sentence);
  const clauses = clausesOf(body, isBanned || isBanLabel);
  // "Package manager: pnpm" chooses without a verb.
  const mayChoose = clauses.length === 0 && label !== "" && !isBanned && FEW_WORDS.test(body);
  if ((limit === null && clauses.length === 0 && !mayChoose) || SAMPLE_LABEL.test(label)) return [];

  const narrowing = isBanLabel || EMPHATIC_LABEL.test(label) ? "" : label;
  const choosing = mayChoose && narrowing !== ""
    ? [{ isBan: false, isSoft: false, verb: "use", text: body, condition: "" }]
    : clauses;
  const demands = limit === null ? [] : [limit];
  for (const clause of clauses) {
    for (const stance of stancesOf(clause)) demands.push(withLabel(stance, narrowing));
  }
  const choices: Requirement[] = [];
  for (const clause of choosing) choices.push(...choicesOf(clause, narrowing, sentence));
  return choices.length === 0 ? demands : [...demands, ...choices, ...choices.flatMap(stanceOfChoice)];
}

/** A label narrows an order ("Tests: use mocks"), unless it only repeats its subject. */
function withLabel(stance: Requirement, label: string): Requirement {
  if (label === "") return stance;
  function findConditions(): readonly string[] {
    const extra = conditionTerms(label);
    const repeats = extra.some((term) => stance.topic.split(" ").includes(term));
    return [...stance.findConditions(), ...repeats ? [] : extra];
  }
  return { ...stance, findConditions };
}
