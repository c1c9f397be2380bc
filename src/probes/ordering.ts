import { hashText } from "../text/hash.ts";

/** A shuffle that a seed fixes. An item's place depends on its own key alone, so adding one moves no other. */
export function seededOrder<T>(items: readonly T[], seed: string, keyOf: (item: T) => string): T[] {
  return items.map((item) => ({ item, place: hashText(`${keyOf(item)}\n${seed}`) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/** The first of every list, then the second of every list, and so on. */
export function inTurns<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = lists.reduce((most, list) => Math.max(most, list.length), 0);
  return Array.from({ length: longest }, (_, turn) => lists.flatMap((list) => list.slice(turn, turn + 1)))
    .flat();
}
