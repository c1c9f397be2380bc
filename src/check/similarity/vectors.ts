/** A weight for each of some terms, by their numbers in a `Vocabulary`, in rising order. */
export interface Vector {
  readonly ids: Int32Array;
  readonly weights: Float32Array;
}

/** Numbers terms, so that ten thousand definitions fit in typed arrays, and adds up one vector at a time. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly #ids = new Map<string, number>();
  readonly #totals: number[] = [];
  #touched: number[] = [];

  idOf(term: string): number {
    let id = this.#ids.get(term);
    if (id === undefined) {
      this.#ids.set(term, id = this.terms.push(term) - 1);
      this.#totals.push(0);
    }
    return id;
  }

  /** Adds a weight above 0 to the vector in hand. */
  add(id: number, weight: number): void {
    if (this.#totals[id] === 0) this.#touched.push(id);
    this.#totals[id]! += weight;
  }

  /** Gives the vector in hand, and starts another. */
  take(): Vector {
    const ids = new Int32Array(this.#touched).sort();
    const weights = new Float32Array(ids.length);
    for (let at = 0; at < ids.length; at++) {
      weights[at] = this.#totals[ids[at]!]!;
      this.#totals[ids[at]!] = 0;
    }
    this.#touched = [];
    return { ids, weights };
  }

  /** The sum of some vectors, scaled to length 1. */
  blend(...vectors: Vector[]): Vector {
    for (const { ids, weights } of vectors) {
      for (let at = 0; at < ids.length; at++) if (weights[at]! > 0) this.add(ids[at]!, weights[at]!);
    }
    return reweigh(this.take(), (_, weight) => weight);
  }
}

/** The vector with new weights, scaled to length 1. */
export function reweigh({ ids, weights }: Vector, weigh: (id: number, weight: number) => number): Vector {
  const scaled = new Float32Array(ids.length);
  let squares = 0;
  for (let at = 0; at < ids.length; at++) {
    const weight = scaled[at] = weigh(ids[at]!, weights[at]!);
    squares += weight * weight;
  }
  const length = Math.sqrt(squares) || 1;
  for (let at = 0; at < ids.length; at++) scaled[at]! /= length;
  return { ids, weights: scaled };
}

/** The heaviest terms of a vector, scaled to length 1. */
export function strongest(vector: Vector, count: number): Vector {
  const { ids, weights } = vector;
  if (ids.length <= count) return vector;
  const least = weights.toSorted()[ids.length - count]!;
  const kept: number[] = [];
  for (let at = 0; at < ids.length; at++) if (weights[at]! >= least) kept.push(at);
  const heaviest = {
    ids: new Int32Array(kept.map((at) => ids[at]!)),
    weights: new Float32Array(kept.map((at) => weights[at]!)),
  };
  return reweigh(heaviest, (_, weight) => weight);
}

/** Calls back with what each term that two vectors share adds to their cosine. */
export function eachShared(a: Vector, b: Vector, visit: (id: number, weight: number) => void): void {
  for (let i = 0, j = 0; i < a.ids.length && j < b.ids.length;) {
    if (a.ids[i]! < b.ids[j]!) i++;
    else if (a.ids[i]! > b.ids[j]!) j++;
    else visit(a.ids[i]!, a.weights[i++]! * b.weights[j++]!);
  }
}

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  eachShared(a, b, (_, weight) => total += weight);
  return Math.min(1, total);
}

/** How many of the vectors hold each term. */
export function holderCounts(vectors: readonly Vector[], termCount: number): Int32Array {
  const counts = new Int32Array(termCount);
  for (const { ids } of vectors) for (let at = 0; at < ids.length; at++) counts[ids[at]!]!++;
  return counts;
}
