import { increment } from "../../base/collections.ts";
import { type Definition, instructionsOf } from "../../definitions/definition.ts";
import { hashText } from "../../text/hash.ts";

/** Shorter lines are alike by chance. */
const MIN_LENGTH = 16;
/** Keys this small are stored without boxing, and a rare collision only discounts one line. */
const KEY_RANGE = 2 ** 30;

/** How many definitions hold a line, given without the white space around it. */
export type LineHolders = (line: string) => number;

export function countLineHolders(definitions: readonly Definition[]): LineHolders {
  const holders = new Map<number, number>();
  for (const definition of definitions) {
    const own = new Set<number>();
    for (const passage of instructionsOf(definition)) {
      for (const line of passage.text.split("\n")) if (line.length >= MIN_LENGTH) own.add(keyOf(line.trim()));
    }
    for (const key of own) increment(holders, key);
  }
  return (line) => line.length < MIN_LENGTH ? 1 : holders.get(keyOf(line)) ?? 1;
}

function keyOf(line: string): number {
  return hashText(line) % KEY_RANGE | 0;
}
