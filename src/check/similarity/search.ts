import { holderCounts, type Vector } from "./vectors.ts";

/** The cosine of a vector with each of a fixed list. The result is reused by the next call. */
export type Search = (query: Vector) => Float32Array;

/** An inverted index, so that a query touches only the vectors that share a term with it. */
export function indexVectors(vectors: readonly Vector[], termCount: number): Search {
  const starts = new Int32Array(termCount + 1);
  holderCounts(vectors, termCount).forEach((count, id) => starts[id + 1] = starts[id]! + count);
  const holders = new Int32Array(starts[termCount]!);
  const weights = new Float32Array(holders.length);
  const next = starts.slice();
  vectors.forEach((vector, holder) =>
    vector.ids.forEach((id, at) => {
      holders[next[id]!] = holder;
      weights[next[id]!++] = vector.weights[at]!;
    })
  );

  const scores = new Float32Array(vectors.length);
  return (query) => {
    scores.fill(0);
    for (let at = 0; at < query.ids.length; at++) {
      const id = query.ids[at]!;
      const weight = query.weights[at]!;
      for (let posting = starts[id]!, end = starts[id + 1]!; posting < end; posting++) {
        scores[holders[posting]!]! += weight * weights[posting]!;
      }
    }
    return scores;
  };
}

/** The places of the highest scores above 0 that pass a test, best first. Ties keep their order. */
export function best(scores: Float32Array, count: number, admits?: (index: number) => boolean): number[] {
  const top: number[] = [];
  let floor = 0;
  for (let index = 0; index < scores.length; index++) {
    if (scores[index]! <= floor || admits?.(index) === false) continue;
    let place = Math.min(top.length, count - 1);
    for (; place > 0 && scores[top[place - 1]!]! < scores[index]!; place--) top[place] = top[place - 1]!;
    top[place] = index;
    if (top.length === count) floor = scores[top[count - 1]!]!;
  }
  return top;
}
