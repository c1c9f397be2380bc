import { increment } from "../base/collections.ts";
import { type Definition, instructionsOf } from "../definitions/definition.ts";
import { scoreDomains } from "../domains/score.ts";
import type { Taxonomy } from "../domains/taxonomy.ts";
import { termOf, terms, words } from "../text/tokenize.ts";
import type { Directive } from "./conflicts/directive.ts";
import { findDirectives } from "./conflicts/extract.ts";
import type { Vector, Vocabulary } from "./similarity/vectors.ts";
import { type LineHolders, TEMPLATE_HOLDERS } from "./text/boilerplate.ts";
import { type Claims, mayDisclaim, splitClaims, withoutExamples } from "./text/claims.ts";
import { specificity } from "./text/common_words.ts";
import { type Line, linesOf } from "./text/lines.ts";

/** A definition, with all that is drawn from its text in one reading. */
export interface Member {
  readonly definition: Definition;
  /** What its description says, or the opening of its prompt where it has none. */
  readonly claims: Claims;
  /** Best first. */
  readonly domains: ReadonlyMap<string, number>;
  readonly wordCount: number;
  /** Whether any line of it turns work away. */
  readonly disclaims: boolean;
  readonly directives: readonly Directive[];
  /** Term counts of its claims; of those and the prompt's opening; and of the whole prompt. */
  readonly counts: { readonly claim: Vector; readonly head: Vector; readonly body: Vector };
}

export interface Surroundings {
  readonly taxonomy: Taxonomy;
  readonly vocabulary: Vocabulary;
  readonly holdersOf: LineHolders;
  withoutTemplate(description: string): string;
}

/** A prompt opens by saying who the agent is. */
const OPENING_TERMS = 25;
const OPENING_WEIGHT = 0.7;
const ASIDE_WEIGHT = 0.3;

/** A prompt longer than this mentions more domains without being about more. */
const TYPICAL_WORDS = 150;

export function readMember(definition: Definition, surroundings: Surroundings): Member {
  const { taxonomy, vocabulary, holdersOf } = surroundings;
  const lines = linesOf(instructionsOf(definition));
  const prompt = readPrompt(lines, holdersOf);
  const { description, declaredDomains, skills } = definition;
  const standIn = [prompt.opening, ...skills.map((skill) => skill.text), ...declaredDomains].join(".\n\n");
  const claims = description === null
    ? { claimed: standIn, disclaimed: prompt.disclaimed }
    : splitClaims(withoutExamples(surroundings.withoutTemplate(description.text)));

  const claim = countLeading(terms(claims.claimed), 1, new Map());
  const head = countLeading(terms(prompt.opening).slice(0, OPENING_TERMS), OPENING_WEIGHT, new Map(claim));
  const scored = scoreDomains(taxonomy, [
    { words: words(definition.name), weight: 1.5 },
    { words: words(claims.claimed), weight: 1 },
    { words: prompt.words, weight: 0.6 * Math.min(1, Math.sqrt(TYPICAL_WORDS / (prompt.words.length || 1))) },
  ]);
  const declared = declaredDomains.map((domain) => [domain, 1] as const);
  return {
    definition,
    claims,
    domains: new Map([...declared, ...scored, ...declared]),
    wordCount: prompt.wordCount,
    disclaims: claims.disclaimed !== "" || prompt.disclaimed !== "",
    directives: findDirectives(lines),
    counts: {
      claim: vocabulary.pack(claim),
      head: vocabulary.pack(head),
      body: vocabulary.pack(prompt.counts),
    },
  };
}

interface Prompt {
  opening: string;
  disclaimed: string;
  wordCount: number;
  /** The words of its prose and headings, less what it disclaims. */
  readonly words: string[];
  readonly counts: Map<string, number>;
}

function readPrompt(lines: readonly Line[], holdersOf: LineHolders): Prompt {
  const prompt: Prompt = { opening: "", disclaimed: "", wordCount: 0, words: [], counts: new Map() };
  let openingTerms = 0;
  for (const { text, role } of lines) {
    const split = role === "prose" && mayDisclaim(text) ? splitClaims(text) : null;
    const claimed = split?.disclaimed ? split.claimed : text;
    if (split?.disclaimed) prompt.disclaimed += `${split.disclaimed}\n`;
    const holders = holdersOf(text);
    const weight = (role === "aside" ? ASIDE_WEIGHT : 1) / holders ** 2;
    const isOpening = openingTerms < OPENING_TERMS && role === "prose" && holders < TEMPLATE_HOLDERS;
    if (isOpening) prompt.opening += `${claimed}\n`;
    const lineWords = words(claimed);
    prompt.wordCount += split?.disclaimed ? words(text).length : lineWords.length;
    for (const word of lineWords) {
      if (role !== "aside") prompt.words.push(word);
      const term = termOf(word);
      if (term === null) continue;
      increment(prompt.counts, term, weight);
      if (isOpening) openingTerms++;
    }
  }
  // Where all of a prompt is shared, it is a copy and no template.
  prompt.opening ||= lines.filter((line) => line.role === "prose").slice(0, 2).map((line) => line.text).join(
    "\n",
  );
  return prompt;
}

/** Adds terms to some counts. The first few count up to double, as they name the subject. */
function countLeading(
  found: readonly string[],
  weight: number,
  counts: Map<string, number>,
): Map<string, number> {
  found.filter((term) => specificity(term) > 0)
    .forEach((term, place) => increment(counts, term, weight * (1 + Math.exp(-place / 6))));
  return counts;
}
