import { getOrAdd } from "../../base/collections.ts";
import { type Definition, instructionsOf } from "../../definitions/definition.ts";

import { splitRemit } from "./remit.ts";

/** Text that this many definitions hold is a template's, and says nothing of any of them. */
export const TEMPLATE_HOLDERS = 3;
/** Shorter lines are alike by chance. */
const MIN_LENGTH = 16;

/** How many definitions hold a line, given without the white space around it. */
export type LineHolders = (line: string) => number;

export function countLineHolders(definitions: readonly Definition[]): LineHolders {
  const holders = new HolderCounts();
  definitions.forEach((definition, holder) => {
    for (const passage of instructionsOf(definition)) {
      for (const line of passage.text.split("\n")) {
        if (line.length >= MIN_LENGTH) holders.add(keyOf(line.trim()), holder);
      }
    }
  });
  return (line) => line.length < MIN_LENGTH ? 1 : holders.countOf(keyOf(line)) || 1;
}

const [KEY, COUNT, LAST_HOLDER, ROW] = [0, 1, 2, 3];

/** How many holders each key has. A hash table in one array, as a `Map` of a million lines is slow and large. */
class HolderCounts {
  #rows = new Int32Array(ROW * 1024);
  #size = 0;

  /** A holder gives all of its keys before the next one does. */
  add(key: number, holder: number): void {
    const rows = this.#rows;
    const row = this.#rowOf(key);
    if (rows[row + COUNT] === 0) this.#size++;
    else if (rows[row + LAST_HOLDER] === holder) return;
    rows[row + KEY] = key;
    rows[row + COUNT]!++;
    rows[row + LAST_HOLDER] = holder;
    if (2 * ROW * this.#size > rows.length) this.#grow();
  }

  countOf(key: number): number {
    return this.#rows[this.#rowOf(key) + COUNT]!;
  }

  /** The key's own row, or the empty one that it would take. */
  #rowOf(key: number): number {
    const rows = this.#rows;
    let row = (key & (rows.length / ROW - 1)) * ROW;
    while (rows[row + COUNT] !== 0 && rows[row + KEY] !== key) row = (row + ROW) % rows.length;
    return row;
  }

  #grow(): void {
    const old = this.#rows;
    this.#rows = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += ROW) {
      if (old[from + COUNT] === 0) continue;
      const to = this.#rowOf(old[from + KEY]!);
      for (let field = 0; field < ROW; field++) this.#rows[to + field] = old[from + field]!;
    }
  }
}

/** Gives a way to drop from a description the sentences that a template put in several different ones. */
export function templateRemover(definitions: readonly Definition[]): (description: string) => string {
  const partsOf = (description: string): string[] => description.split(/(?<=[.!?] )|(?= - )/);
  const variants = new Map<string, Set<string>>();
  for (const { description } of definitions) {
    const [opening = "", ...rest] = partsOf(description?.text ?? "");
    // Near copies share their opening too, and are no template.
    for (const part of rest) getOrAdd(variants, part.trim(), () => new Set()).add(opening);
  }
  const isTemplate = (part: string): boolean => (variants.get(part.trim())?.size ?? 0) >= TEMPLATE_HOLDERS;
  return (description) =>
    partsOf(description).filter((part, index) =>
      index === 0 || !isTemplate(part) || splitRemit(part).disclaimed !== ""
    ).join(
      "",
    );
}

/** A hash of 30 bits, which needs no boxing. A rare collision only discounts one line. */
function keyOf(line: string): number {
  let hash = line.length;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return hash >> 2;
}
