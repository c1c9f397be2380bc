import { promptOf } from "../definitions/definition.ts";
import { terms } from "../text/tokenize.ts";
import type { Member } from "./member.ts";
import { specificity } from "./text/common_words.ts";

/** How well one definition says where its work begins and ends. */
export interface Traits {
  /** From 0 to 1. High for a description with specific words and few strong domains. */
  readonly scopeClarity: number;
  readonly claimsEverything: boolean;
  readonly strongDomains: readonly string[];
  readonly weakDomains: readonly string[];
  readonly hasBoundary: boolean;
  readonly hasUncertaintyGuidance: boolean;
}

export const STRONG_SCORE = 0.5;
export const WEAK_SCORE = 0.2;
const CLEAR_TERMS = 4;
const FOCUSED_DOMAINS = 4;

const EVERYTHING =
  /\b(?:(?:with|for|do|does|handles?|about) (?:anything|everything)(?! (?:related|that|about|from|in|under|involving|to do))|(?:any|all|every)(?: kinds? of| types? of)? (?:tasks?|questions?|topics?|requests?)(?: and \w+)?(?:[.,]|$))/im;

/** Patterns that each start a word. A single test of the word's edge is much quicker than one for each. */
function atWordStart(...patterns: string[]): string {
  return `\\b(?:${patterns.join("|")})`;
}

const BOUNDARY = new RegExp(
  [
    atWordStart(
      "(?:out of|outside|beyond|not in|within) (?:of )?(?:your |my |the |its |this )?(?:scope|expertise|domain|remit|area)",
      "(?:do not|don['’]t|never|must not) (?:modify|edit|change|implement|write|fix|make changes|attempt)",
      "you only|only (?:handle|work on|answer|review|edit|modify)|focus (?:only|solely|exclusively)|limited to|read-only",
      "hand (?:it |this |them )?(?:off|over|back)|defer to|delegate to|escalate to|stay (?:within|in)|not responsible",
    ),
    "^#+ (?:boundaries|scope|limitations|non-goals|constraints|when not to|what you (?:do not|don['’]t))",
    "不要|不负责|范围之外|하지 마|하지 않|範囲外|しないで",
  ].join("|"),
  "im",
);

const UNCERTAINTY = new RegExp(
  [
    atWordStart(
      "unsure|uncertain|not (?:sure|certain|confident)|in doubt|(?:do not|don['’]t) know|clarif(?:ication|ying)",
      "(?:if|when|where)\\b[^.\\n]{0,60}\\b(?:unclear|ambiguous|cannot (?:tell|determine|verify)|insufficient)",
      "(?:do not|don['’]t|never|rather than|instead of) (?:guess|assum|invent|fabricat|speculat|make up)",
      "(?:state|flag|list|note|label|mark) (?:your |any |all |the )?(?:assumptions|confidence)|confidence (?:level|score)",
    ),
    "不确定|不清楚|확실하지|불확실|모르면|不明な|わからない",
  ].join("|"),
  "i",
);

export function traitsOf({ definition, remit, domains, disclaims }: Member): Traits {
  const scoring = (test: (score: number) => boolean): string[] =>
    [...domains].filter(([, score]) => test(score)).map(([name]) => name);
  const strongDomains = scoring((score) => score > STRONG_SCORE);
  const specificTerms = [...new Set(terms(remit.claimed))].reduce(
    (total, term) => total + specificity(term),
    0,
  );
  const claimsEverything = EVERYTHING.test(remit.claimed);
  const focus = Math.min(1, FOCUSED_DOMAINS / (strongDomains.length || 1));
  const prompt = promptOf(definition);
  return {
    scopeClarity: Math.min(1, specificTerms / CLEAR_TERMS) * focus * (claimsEverything ? 0.4 : 1),
    claimsEverything,
    strongDomains,
    weakDomains: scoring((score) => score > WEAK_SCORE && score <= STRONG_SCORE),
    hasBoundary: disclaims || BOUNDARY.test(prompt),
    hasUncertaintyGuidance: UNCERTAINTY.test(prompt),
  };
}
