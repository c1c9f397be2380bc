import { getOrAdd } from "../../base/collections.ts";

/** A weight for each of some terms, by their numbers in a `Vocabulary`, in rising order. */
export interface Vector {
  readonly ids: Int32Array;
  readonly weights: Float32Array;
}

/** Numbers terms, so that ten thousand definitions fit in typed arrays. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly #ids = new Map<string, number>();

  pack(weights: ReadonlyMap<string, number>): Vector {
    const byId = new Map<number, number>();
    for (const [term, weight] of weights) {
      if (weight > 0) byId.set(getOrAdd(this.#ids, term, () => this.terms.push(term) - 1), weight);
    }
    return vectorOf(byId);
  }
}

export function vectorOf(weights: ReadonlyMap<number, number>): Vector {
  const ids = new Int32Array(weights.keys()).sort();
  const vector = { ids, weights: new Float32Array(ids.length) };
  for (let at = 0; at < ids.length; at++) vector.weights[at] = weights.get(ids[at]!)!;
  return vector;
}

/** The vector with new weights, scaled to length 1. */
export function reweigh({ ids, weights }: Vector, weigh: (id: number, weight: number) => number): Vector {
  const scaled = weights.map((weight, at) => weigh(ids[at]!, weight));
  const length = Math.sqrt(scaled.reduce((total, weight) => total + weight * weight, 0)) || 1;
  return { ids, weights: scaled.map((weight) => weight / length) };
}

/** The heaviest terms of a vector, scaled to length 1. */
export function strongest(vector: Vector, count: number): Vector {
  if (vector.ids.length <= count) return vector;
  const least = vector.weights.toSorted()[vector.ids.length - count]!;
  const kept = (_: number, at: number): boolean => vector.weights[at]! >= least;
  return reweigh(
    { ids: vector.ids.filter(kept), weights: vector.weights.filter(kept) },
    (_, weight) => weight,
  );
}

/** The sum of two vectors, scaled to length 1. */
export function blend(a: Vector, b: Vector): Vector {
  const total = new Map<number, number>();
  for (const { ids, weights } of [a, b]) {
    ids.forEach((id, at) => total.set(id, (total.get(id) ?? 0) + weights[at]!));
  }
  return reweigh(vectorOf(total), (_, weight) => weight);
}

/** What each term that two vectors share adds to their cosine. */
export function sharedWeights(a: Vector, b: Vector): [id: number, weight: number][] {
  const shared: [number, number][] = [];
  for (let i = 0, j = 0; i < a.ids.length && j < b.ids.length;) {
    if (a.ids[i]! < b.ids[j]!) i++;
    else if (a.ids[i]! > b.ids[j]!) j++;
    else shared.push([a.ids[i]!, a.weights[i++]! * b.weights[j++]!]);
  }
  return shared;
}

export function dot(a: Vector, b: Vector): number {
  return Math.min(1, sharedWeights(a, b).reduce((total, [, weight]) => total + weight, 0));
}

/** How many of the vectors hold each term. */
export function holderCounts(vectors: readonly Vector[], termCount: number): Int32Array {
  const counts = new Int32Array(termCount);
  for (const { ids } of vectors) for (const id of ids) counts[id]!++;
  return counts;
}
