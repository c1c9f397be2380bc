import { wordSet } from "../../base/collections.ts";
import type { Question } from "../question.ts";

const NUMBER_WORDS = [
  ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty`),
];
const DENIALS = wordSet("not isn't never");
const ARTICLES = wordSet("a an the");
const WORD = /\d+(?:\.\d+)?|[\p{L}\p{M}]+(?:'t|[+#]{1,2}(?!\p{L}))?/gu;
/** Scripts written without spaces, in which each character stands as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
/** The most words over which one accepted answer may be spread. */
const LONGEST_PHRASE = 24;

/** Lower-case words and numbers, without accents, punctuation or thousands separators. */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase()
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "")
    .replace(UNSPACED, " $& ");
  return plain.match(WORD) ?? [];
}

/** Whether a short answer gives one of a question's accepted answers. */
export function isRight(answer: string, question: Pick<Question, "text" | "answers">): boolean {
  const words = wordsOf(answer);
  return question.answers.some((accepted) => {
    const wanted = wordsOf(accepted);
    const isNumber = wanted.length === 1 && /^\d/.test(wanted[0] ?? "");
    if (!isNumber) return affirms(words, wanted.join(""));
    return firstNewNumber(words, wordsOf(question.text), Number(wanted[0])) === Number(wanted[0]);
  });
}

/** Spaces and hyphens vary ("B-tree", "btree"), so runs of whole words are compared joined up. */
function affirms(words: readonly string[], phrase: string): boolean {
  return phrase !== "" && words.some((_, start) => {
    const before = words.slice(Math.max(0, start - 2), start).findLast((word) => !ARTICLES.has(word));
    if (DENIALS.has(before ?? "")) return false;
    let joined = "";
    for (const word of words.slice(start, start + LONGEST_PHRASE)) {
      joined += word;
      if (joined === phrase || joined === `${phrase}s`) return true;
      if (!phrase.startsWith(joined)) break;
    }
    return false;
  });
}

/** The first number that does not just repeat the question, so that a list of guesses earns nothing. */
function firstNewNumber(
  words: readonly string[],
  asked: readonly string[],
  wanted: number,
): number | undefined {
  const repeated = new Set(numbersIn(asked));
  return numbersIn(words).find((number) => number === wanted || !repeated.has(number));
}

/** Digits come before number words, which also occur in "one of". */
function numbersIn(words: readonly string[]): number[] {
  const digits = words.filter((word) => /^\d/.test(word)).map(Number);
  return [...digits, ...words.map((word) => NUMBER_WORDS.indexOf(word)).filter((number) => number !== -1)];
}

/** Whether two unchecked answers say the same: most of the shorter one's own words are in the other. */
export function saySame(first: string, second: string, question: Pick<Question, "text">): boolean {
  const asked = new Set(wordsOf(question.text));
  const ownWords = (answer: string): Set<string> =>
    new Set(wordsOf(answer).filter((word) => !asked.has(word) && !ARTICLES.has(word)));
  const [a, b] = [ownWords(first), ownWords(second)];
  if (a.size === 0 || b.size === 0) return a.size === b.size;
  return [...a].filter((word) => b.has(word)).length > Math.min(a.size, b.size) / 2;
}
