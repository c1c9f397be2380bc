import { distance } from "fastest-levenshtein";

/** ` (did you mean "x"?)` for the known word nearest to a mistyped one, or "" where none is near. */
export function didYouMean(word: string, known: Iterable<string>): string {
  let best: string | null = null;
  let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best === null ? "" : ` (did you mean "${best}"?)`;
}
