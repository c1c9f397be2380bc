import { increment } from "../base/collections.ts";

/** A weight for each term. */
export type TermVector = ReadonlyMap<string, number>;

/** How rare a term is in a set of documents. */
export type Rarity = (term: string) => number;

export function countTerms(terms: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) increment(counts, term);
  return counts;
}

/** Smoothed inverse document frequency. It is never 0, so two documents can still be compared. */
export function inverseFrequency(documents: readonly TermVector[]): Rarity {
  const holders = new Map<string, number>();
  for (const document of documents) for (const term of document.keys()) increment(holders, term);
  return (term) => 1 + Math.log((1 + documents.length) / (1 + (holders.get(term) ?? 0)));
}

/** Term counts as a vector of length 1, with repeats damped and rare terms raised. */
export function tfidf(counts: TermVector, rarity: Rarity): TermVector {
  const weights = new Map<string, number>();
  let squares = 0;
  for (const [term, count] of counts) {
    const weight = (count < 1 ? count : 1 + Math.log(count)) * rarity(term);
    weights.set(term, weight);
    squares += weight * weight;
  }
  const length = Math.sqrt(squares) || 1;
  for (const [term, weight] of weights) weights.set(term, weight / length);
  return weights;
}

/** The cosine of two vectors of length 1. */
export function cosine(a: TermVector, b: TermVector): number {
  if (a.size > b.size) return cosine(b, a);
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}
