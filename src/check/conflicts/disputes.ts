/** The first step towards conflicts, which needs nothing but the texts, and so can run on another thread. */
import { getOrAdd } from "../../base/collections.ts";
import type { Passage } from "../../definitions/definition.ts";
import { Lexicon } from "../../text/lexicon.ts";
import { readWords } from "../../text/tokenize.ts";
import { linesOf } from "../text/lines.ts";
import { findPositions, isCue } from "./extract.ts";

/** Plain data. */
export interface Disputes {
  /** The topics on which there is more than one value. */
  readonly topics: ReadonlySet<string>;
  /** For each definition, the places among its lines where a statement on one of them starts. */
  readonly starts: readonly (readonly number[])[];
}

/** Takes the instructions of each definition. */
export function findDisputes(instructions: readonly (readonly Passage[])[]): Disputes {
  const cues = new Lexicon(isCue);
  const firstValues = new Map<string, string>();
  const topics = new Set<string>();
  const positions = instructions.map((passages) => {
    const lines = linesOf(passages);
    const own = findPositions(
      lines,
      (index) => lines[index]!.role === "prose" && readWords(lines[index]!.text, cues).includes(true),
    );
    for (const { topic, value } of own) {
      if (getOrAdd(firstValues, topic, () => value) !== value) topics.add(topic);
    }
    return own;
  });
  const starts = positions.map((own) =>
    own.filter(({ topic }) => topics.has(topic)).map(({ start }) => start)
  );
  return { topics, starts };
}
