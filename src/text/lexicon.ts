import { detached } from "./bounded.ts";

const SLOT_BITS = 16;
/** Five letters of six bits fill a small integer, and three of those spell nearly any word. */
const LETTER_BITS = 6;
const PART_BITS = 30;
const PART_MASK = (1 << PART_BITS) - 1;
const PARTS = 3;
/** The parts of a word, then its number. */
const ROW = PARTS + 1;
const MAX_SPELT_LENGTH = PARTS * PART_BITS / LETTER_BITS;

const ASCII = 0x80;
const PLUS = 0x2b;
const HASH = 0x23;

/** From 1 to 36 for a digit or a letter of either case, and 0 for the rest of ASCII. */
const LETTER_CODES = Uint8Array.from(
  { length: ASCII },
  (_, unit) => parseInt(String.fromCharCode(unit), 36) + 1 || 0,
);

/**
 * One shared entry for each distinct word, so that whatever is worked out about a word is worked out once. In plain
 * text it finds a word that it has seen before without making a string.
 */
export class Lexicon<Entry> {
  readonly #entries: Entry[] = [];
  readonly #numbers = new Map<string, number>();
  /** A row for each hash, with the last word that had it. */
  readonly #recent = new Int32Array(ROW << SLOT_BITS);

  constructor(private readonly describe: (word: string) => Entry) {}

  get size(): number {
    return this.#entries.length;
  }

  /** For a word in lower case. */
  entryOf(word: string): Entry {
    return this.#entries[this.#numberOf(word)]!;
  }

  /**
   * The entries for the runs of ASCII letters and digits in a text. Null if one may be C++ or C#, or if the text
   * goes beyond ASCII and `isPlain` does not hold for it.
   */
  readPlain(text: string, isPlain: (text: string) => boolean): Entry[] | null {
    const recent = this.#recent;
    const entries: Entry[] = [];
    let low = 0, middle = 0, high = 0, length = 0;
    let isKnownPlain = false;
    for (let at = 0; at <= text.length; at++) {
      const unit = at < text.length ? text.charCodeAt(at) : 0;
      const code = unit < ASCII ? LETTER_CODES[unit]! : 0;
      if (code !== 0) {
        high = (high << LETTER_BITS | middle >> PART_BITS - LETTER_BITS) & PART_MASK;
        middle = (middle << LETTER_BITS | low >> PART_BITS - LETTER_BITS) & PART_MASK;
        low = (low << LETTER_BITS | code) & PART_MASK;
        length++;
        continue;
      }
      if (unit >= ASCII && !(isKnownPlain ||= isPlain(text))) return null;
      if (length === 0) continue;
      if (unit === PLUS || unit === HASH) return null;
      const row = ROW *
        (Math.imul(low ^ Math.imul(middle ^ high, 0x2c1b3c6d), 0x9e3779b1) >>> 32 - SLOT_BITS);
      const isSpelt = length <= MAX_SPELT_LENGTH;
      if (!isSpelt || recent[row] !== low || recent[row + 1] !== middle || recent[row + 2] !== high) {
        // The end of a longer word must not be taken for a word of its own.
        recent[row] = isSpelt ? low : 0;
        recent[row + 1] = middle;
        recent[row + 2] = high;
        recent[row + PARTS] = this.#numberOf(text.slice(at - length, at).toLowerCase());
      }
      entries.push(this.#entries[recent[row + PARTS]!]!);
      low =
        middle =
        high =
        length =
          0;
    }
    return entries;
  }

  #numberOf(word: string): number {
    let number = this.#numbers.get(word);
    if (number === undefined) {
      const kept = detached(word);
      this.#numbers.set(kept, number = this.#entries.push(this.describe(kept)) - 1);
    }
    return number;
  }
}
