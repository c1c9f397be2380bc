import { increment } from "../base/collections.ts";
import type { Call } from "../sessions/session.ts";
import { cosine, countTerms, tfidf } from "../text/tfidf.ts";
import { terms } from "../text/tokenize.ts";
import { rounded } from "./distribution.ts";

/** Rarity is learnt from at most this many calls, spread over the session. */
const MOST_SAMPLED = 2_000;

/** The terms of arguments or a reply. In JSON text an escaped line break would stick to the next word. */
export function termsIn(text: string): string[] {
  return terms(text.replace(/\\[nrt]/g, " "));
}

/** The TF-IDF cosine of each call's arguments and reply. A call is one document. */
export function relevanceOf(calls: readonly Call[]): Map<Call, number> {
  const holders = new Map<string, number>();
  const stride = Math.ceil(calls.length / MOST_SAMPLED);
  const sample = new Map(
    calls.filter((_, index) => index % stride === 0).map((call) => [call, countsOf(call)]),
  );
  for (const [input, output] of sample.values()) {
    for (const term of new Set([...input.keys(), ...output.keys()])) increment(holders, term);
  }
  const rarity = (term: string): number => 1 + Math.log((1 + sample.size) / (1 + (holders.get(term) ?? 0)));
  return new Map(calls.map((call) => {
    const [input, output] = sample.get(call) ?? countsOf(call);
    return [call, Math.min(1, rounded(cosine(tfidf(input, rarity), tfidf(output, rarity))))];
  }));
}

function countsOf({ input, output }: Call): [Map<string, number>, Map<string, number>] {
  return [countTerms(termsIn(input)), countTerms(termsIn(output))];
}
