import { stemmer } from "stemmer";
import { Lexicon } from "./lexicon.ts";
import { STOP_WORDS } from "./stop_words.ts";

/** A word keeps the `++` of C++ and the `#` of C#. */
const ASCII_WORD = /[a-z0-9]+(?:(?:\+\+|#)(?![a-z0-9+#]))?/g;
const ANY_WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:\+\+|#)(?![a-z0-9+#]))?/gu;
const LETTER_BEYOND_ASCII = /[\u00c0-\u00d6\u00d8-\u1fff\u2c00-\ud7ff\uf900-\ufdff\uff10-\uffdc]/;

/** Scripts that put no spaces between words, or that join endings to them as Korean does. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}";
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");

const MAX_WORD_LENGTH = 40;
const MAX_REMEMBERED_WORDS = 200_000;
let stems: Lexicon<string | null> | undefined;

/** The words of a text in lower case. A script without spaces gives its overlapping pairs of characters. */
export function words(text: string): string[] {
  if (hasOnlyAsciiLetters(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  const normal = text.normalize("NFKC").toLowerCase();
  const found = normal.match(ANY_WORD) ?? [];
  return UNSPACED_RUN.test(normal) ? found.flatMap(splitUnspaced) : found;
}

/** What a lexicon holds for each of `words`. */
export function readWords<Entry>(text: string, lexicon: Lexicon<Entry>): Entry[] {
  return lexicon.readPlain(text, isPlain) ?? words(text).map((word) => lexicon.entryOf(word));
}

function hasOnlyAsciiLetters(text: string): boolean {
  return !LETTER_BEYOND_ASCII.test(text);
}

/** The Kelvin sign is a `k` in lower case. */
function isPlain(text: string): boolean {
  return hasOnlyAsciiLetters(text) && !text.includes("\u212a");
}

/** What a text is about: the stems of its words in order, without stop words and numbers. */
export function terms(text: string): string[] {
  return readWords(text, knownStems()).filter((term) => term !== null);
}

/** The term for one of `words`, or null for a word that says nothing. */
export function termOf(word: string): string | null {
  return knownStems().entryOf(word);
}

function knownStems(): Lexicon<string | null> {
  if (stems === undefined || stems.size >= MAX_REMEMBERED_WORDS) stems = new Lexicon(stem);
  return stems;
}

function stem(word: string): string | null {
  if (STOP_WORDS.has(word) || word.length > MAX_WORD_LENGTH || /^\d+$/.test(word)) return null;
  if (word === "apis") return "api";
  return word.length > 3 && /^[a-z]+$/.test(word) ? stemmer(word) : word;
}

function splitUnspaced(word: string): string[] {
  // Splitting on a captured group puts the runs at the odd places.
  return word.split(UNSPACED_RUN).flatMap((part, index) => {
    if (index % 2 === 0) return part === "" ? [] : [part];
    const characters = [...part];
    return characters.length === 1
      ? characters
      : characters.slice(1).map((next, at) => characters[at] + next);
  });
}
