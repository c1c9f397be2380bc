/** One reading of a prompt's words, which serves its terms, its domains and its disclaimers. */
import type { Taxonomy } from "../../domains/taxonomy.ts";
import { Lexicon } from "../../text/lexicon.ts";
import { readWords, termOf } from "../../text/tokenize.ts";
import type { Vector, Vocabulary } from "../similarity/vectors.ts";
import { type LineHolders, TEMPLATE_HOLDERS } from "./boilerplate.ts";
import type { Line } from "./lines.ts";
import { DISCLAIMING_WORDS, splitRemit } from "./remit.ts";

export interface Prompt {
  /** Its first lines of prose that no template put there. */
  readonly opening: string;
  readonly disclaimed: string;
  readonly wordCount: number;
  /** How often it has each term. */
  readonly counts: Vector;
  /** The words of its prose that may be part of a keyword. An empty one stands for a run of others. */
  readonly keywords: readonly string[];
}

/** What is known of a word. */
interface Word {
  readonly word: string;
  /** -1 for a word that is no term. */
  readonly termId: number;
  readonly signs: number;
}

/** The bits of `signs`, which spare most lines the patterns that they could not match. */
const [STARTS_KEYWORD, IN_KEYWORD, MAY_DISCLAIM] = [1, 2, 4];

/** A prompt opens by saying who the agent is. */
export const OPENING_TERMS = 25;
const ASIDE_WEIGHT = 0.3;

export class PromptReader {
  readonly #lexicon: Lexicon<Word>;

  constructor(
    taxonomy: Taxonomy,
    private readonly vocabulary: Vocabulary,
    private readonly holdersOf: LineHolders,
  ) {
    this.#lexicon = new Lexicon((word) => {
      const term = termOf(word);
      const signs = (taxonomy.byFirstWord.has(word) ? STARTS_KEYWORD : 0) |
        (taxonomy.hasWord(word) ? IN_KEYWORD : 0) | (DISCLAIMING_WORDS.has(word) ? MAY_DISCLAIM : 0);
      return { word, termId: term === null ? -1 : vocabulary.idOf(term), signs };
    });
  }

  read(lines: readonly Line[]): Prompt {
    const keywords = [""];
    let [opening, disclaimed, wordCount, openingTerms] = ["", "", 0, 0];
    for (const { text, role } of lines) {
      let claimed = text;
      let found = readWords(text, this.#lexicon);
      wordCount += found.length;
      const signs = role === "prose" ? signsIn(found) : 0;
      const split = signs & MAY_DISCLAIM ? splitRemit(text) : null;
      if (split !== null && split.disclaimed !== "") {
        disclaimed += `${split.disclaimed}\n`;
        found = readWords(claimed = split.claimed, this.#lexicon);
      }
      const holders = this.holdersOf(text);
      const termCount = this.#count(found, (role === "aside" ? ASIDE_WEIGHT : 1) / (holders * holders));
      if (openingTerms < OPENING_TERMS && role === "prose" && holders < TEMPLATE_HOLDERS) {
        opening += `${claimed}\n`;
        openingTerms += termCount;
      }
      addKeywords(found, role === "aside", keywords);
    }
    // Where all of a prompt is shared, it is a copy and no template.
    opening ||= lines.filter((line) => line.role === "prose").slice(0, 2).map((line) => line.text).join("\n");
    return { opening, disclaimed, wordCount, counts: this.vocabulary.take(), keywords };
  }

  /** Adds the terms among some words to the vocabulary's hand, and says how many there were. */
  #count(found: readonly Word[], weight: number): number {
    let termCount = 0;
    for (let at = 0; at < found.length; at++) {
      const { termId } = found[at]!;
      if (termId === -1) continue;
      this.vocabulary.add(termId, weight);
      termCount++;
    }
    return termCount;
  }
}

function signsIn(found: readonly Word[]): number {
  let signs = 0;
  for (let at = 0; at < found.length; at++) signs |= found[at]!.signs;
  return signs;
}

function addKeywords(found: readonly Word[], isAside: boolean, keywords: string[]): void {
  let isInRun = keywords[keywords.length - 1] !== "";
  for (let at = 0; at < found.length; at++) {
    const { word, signs } = found[at]!;
    const isKept: boolean = !isAside && (signs & (isInRun ? IN_KEYWORD : STARTS_KEYWORD)) !== 0;
    if (isKept || isInRun) keywords.push(isKept ? word : "");
    isInRun = isKept;
  }
}
