import { byText, increment } from "../base/collections.ts";
import { type Keyword, singular, type Taxonomy } from "./taxonomy.ts";

/** Part of a text, as `words` splits it, and how much a keyword counts there. */
interface WeightedWords {
  readonly words: readonly string[];
  readonly weight: number;
}

/** The evidence at which a domain scores 0.5: a little under one defining keyword at full weight. */
const HALF_SCORE_EVIDENCE = 2.5;
const MIN_SCORE = 0.05;

/** How often each keyword occurs. Of keywords that start at one word, the longest wins: "React Native". */
function findKeywords(taxonomy: Taxonomy, words: readonly string[]): Map<Keyword, number> {
  const counts = new Map<Keyword, number>();
  for (let at = 0; at < words.length; at++) {
    if (words[at] === "") continue;
    const candidates = taxonomy.byFirstWord.get(words[at]!);
    if (candidates === undefined) continue;
    let length = 0;
    for (const keyword of candidates) {
      if (keyword.words.length < length) break;
      if (!continuesAt(keyword, words, at)) continue;
      length = keyword.words.length;
      increment(counts, keyword);
    }
  }
  return counts;
}

/**
 * Each domain's score from 0 to 1, best first. A score needs evidence, and falls with the lead that the best
 * domain has, so that a long text which mentions everything is not strong in everything.
 */
export function scoreDomains(taxonomy: Taxonomy, parts: readonly WeightedWords[]): Map<string, number> {
  const evidence = new Map<string, number>();
  for (const { words, weight } of parts) {
    for (const [keyword, count] of findKeywords(taxonomy, words)) {
      increment(evidence, keyword.domain, weight * keyword.weight * Math.sqrt(count));
    }
  }
  const best = Math.max(...evidence.values());
  const scores = [...evidence].map(([domain, amount]): [string, number] => [
    domain,
    Math.sqrt(amount / best) * amount / (amount + HALF_SCORE_EVIDENCE),
  ]);
  return new Map(
    scores.filter(([, score]) => score >= MIN_SCORE).sort((a, b) => b[1] - a[1] || byText(a[0], b[0])),
  );
}

function continuesAt(keyword: Keyword, words: readonly string[], at: number): boolean {
  if (at + keyword.words.length > words.length) return false;
  for (let offset = 1; offset < keyword.words.length; offset++) {
    if (keyword.words[offset] !== singular(words[at + offset]!)) return false;
  }
  return true;
}
