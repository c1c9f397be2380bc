/** Cuts a passage into clauses, and finds what each puts forward. */
import type { Question } from "../question.ts";
import { contentWords, isOnly, mentions } from "./answers.ts";
import { DISMISSES, isAside } from "./phrases.ts";

export interface ReplyClause {
  readonly text: string;
  /** The punctuation before it. */
  readonly link: string;
}

export const BREAK =
  /((?<!\d),|,(?!\d{3}\b)|;|:(?= )|\s*—|\s-{1,2}(?= )|\||[.!](?<!\b(?:vs?|e\.g|i\.e|art|[A-HJ-Z])\.)(?= |$)|(?<=\?) | (?=but\b|whereas\b|while\b))/i;
const SUBTRACTION = /(?<=\d )-(?= \d[\d,. ]{0,12}[=+])/g;
export const BRACKETED = /(?<![\w)])\(([^()]{1,200})\)/g;

/** What follows one of these is set against the answer, or explains it. */
export const SETS_APART = new RegExp(
  [
    "\\b(?:not|never|no|nor|neither|without|except|unlike|than|instead of|in (?:place|lieu|preference|contrast)|",
    "as opposed|versus|vs|over|like|compared|similar|akin|alongside|besides?|along with|together with|",
    "ahead of|on top of|behind|before|after|followed by|because|since|unless|although|though|whose|where|(?<!^)which|",
    "replac\\w+|supersed\\w+|succe(?:ed\\w*|ssor)|predecessor|precursor|displac\\w+|beat\\w*|overt(?:ook|akes)|",
    "outperform\\w+|wrap\\w+|extend\\w+|(?:built|builds|based) on|(?:alternative|prior|next|related) to|",
    "(?:opposite|fork|variant|cousin|sibling|counterpart|inverse) of|(?:renamed|derived|distinct|different|up|down|changed) from|",
    "formerly|previously)(?![\\w-])|\\w+n't\\b",
  ].join(""),
  "gi",
);
/** "The opposite of X" and "which replaced X" have no answer before them in their clause. */
const LONGEST_LEAD = "which ".length;
const NEGATION = /^(?:not|never|no|nor|neither|\w+n't)$/i;
/** Opens a clause that speaks of something else. */
const SUBORDINATE =
  /^(?:although|though|while|whereas|unlike|despite|if|when|unless|since|because|given|assuming|as (?:an?|far|opposed)|rather than|instead of|compared|contrary|not|no|forget|formerly|previously|originally|once|historically|traditionally)(?: |$)/i;

export function clausesOf(passage: string): ReplyClause[] {
  const outside = passage.replace(BRACKETED, " ");
  const parts = (/[\p{L}\p{N}]/u.test(outside) ? outside : passage).replace(SUBTRACTION, "−").split(BREAK);
  return parts.flatMap((part, index) =>
    index % 2 === 0 && /[\p{L}\p{N}]/u.test(part)
      ? { text: part.trim(), link: parts[index - 1]?.trim() ?? "" }
      : []
  );
}

/** What a clause puts forward, without what it sets that against. Empty if it puts nothing forward. */
export function claimIn({ text }: ReplyClause, next: ReplyClause | undefined, question: Question): string {
  if (isOnly(text, question) && !text.endsWith("?")) return text;
  const bare = text.replace(/^(?:but|and|yet) /i, "");
  const isWavedAway = bare.endsWith("?") && next !== undefined;
  if (isWavedAway || isAside(bare) || SUBORDINATE.test(bare) || DISMISSES.test(bare.toLowerCase())) return "";
  const own = `${question.text} ${question.answers.join(" ")}`.toLowerCase().split(/[^\w']+/);
  const cut = [...bare.matchAll(SETS_APART)].find(({ 0: word, index }) =>
    (NEGATION.test(word) && !/\b(?:that|which|who) (?:\w+ )?$/.test(bare.slice(0, index))) ||
    (!own.includes(word.toLowerCase()) &&
      (index <= LONGEST_LEAD || word === "than" ||
        contentWords(bare.slice(0, index), question.text).length > 0))
  );
  const claim = bare.slice(0, cut?.index);
  const isDenied = cut !== undefined && NEGATION.test(cut[0]) &&
    (cut[0].endsWith("'t") || /\b(?:is|are|was|does|do|would|will) $/i.test(claim));
  const isEmpty = contentWords(claim, question.text).length === 0 && !mentions(claim, question);
  return isDenied || isEmpty ? "" : claim.trim();
}
