import { getOrAdd } from "../base/collections.ts";
import { detached } from "./bounded.ts";
import { hasOnlyAsciiLetters, words } from "./tokenize.ts";

const SLOTS = 1 << 16;
const PLUS = 0x2b;
const HASH = 0x23;

/**
 * `words` for megabytes of text. It gives one shared entry for each distinct word, so that whatever is worked out
 * about a word is worked out once, and it makes no string for a word that it has seen before.
 */
export class Lexicon<Entry extends { readonly word: string }> {
  readonly #byWord = new Map<string, Entry>();
  /** The last entry seen for each hash. */
  readonly #recent: (Entry | undefined)[] = new Array(SLOTS).fill(undefined);

  constructor(private readonly describe: (word: string) => Entry) {}

  read(text: string): Entry[] {
    if (!hasOnlyAsciiLetters(text)) return words(text).map((word) => this.#entryOf(word));
    const lower = text.toLowerCase();
    const entries: Entry[] = [];
    for (let at = 0; at < lower.length; at++) {
      const start = at;
      let hash = 0;
      for (; at < lower.length && isWordUnit(lower.charCodeAt(at)); at++) {
        hash = (Math.imul(hash, 31) + lower.charCodeAt(at)) | 0;
      }
      if (at === start) continue;
      const next = at < lower.length ? lower.charCodeAt(at) : 0;
      // It may be C++ or C#, which the general reader knows.
      if (next === PLUS || next === HASH) return words(text).map((word) => this.#entryOf(word));
      const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
      let entry = this.#recent[slot];
      if (entry === undefined || !spells(lower, start, at, entry.word)) {
        this.#recent[slot] = entry = this.#entryOf(lower.slice(start, at));
      }
      entries.push(entry);
    }
    return entries;
  }

  #entryOf(word: string): Entry {
    return this.#byWord.get(word) ??
      getOrAdd(this.#byWord, detached(word), () => this.describe(detached(word)));
  }
}

/** a to z, or 0 to 9. */
function isWordUnit(unit: number): boolean {
  return (unit >= 0x61 && unit <= 0x7a) || (unit >= 0x30 && unit <= 0x39);
}

/** For words this short, a loop is quicker than a call to `startsWith`. */
function spells(text: string, start: number, end: number, word: string): boolean {
  if (word.length !== end - start) return false;
  for (let at = 0; at < word.length; at++) {
    if (word.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  }
  return true;
}
