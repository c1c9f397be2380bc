const NUMBER = String.raw`(\d{1,3}(?:[.,]\d{1,40})?|\.\d{1,40})(?![.,]?\d)`;
const RANGE_END = String.raw`(?: ?%? ?(?:-|to) ?(\d{1,3}(?:\.\d{1,4})?)(?!\d))?`;
const SCALE = String.raw`(?: ?(%|percent)| ?(?:/|out of) ?(100|10|5|1)(?!\d))?`;
const LABEL = String.raw`\bconfidence(?: (?:level|score|rating))?(?: ?\([^()\n]{0,30}\))?`;
const LINK = String.raw`(?:[\s"':=|>~\[(-]|is\b|of\b|at\b|about\b|around\b|roughly\b|approximately\b){0,12}`;
const WORD_FIRST = String.raw`(?:(?:very )?(?:high|medium|moderate|low)[ ,(-]{1,3})?`;

const LABELLED = new RegExp(LABEL + LINK + WORD_FIRST + NUMBER + RANGE_END + SCALE, "gi");
const TRAILING = new RegExp(
  String
    .raw`(?<![\d.])${NUMBER}${RANGE_END} ?(%|percent) (?:confiden(?:t|ce)\b(?! interval)|sure\b|certain\b)`,
  "gi",
);
const IN_WORDS = new RegExp(`${LABEL}${LINK}(?:very )?(high|medium|moderate|low|none)\\b`, "gi");

interface StatedConfidence {
  /** From 0 to 1. Null where the reply gives no usable number. */
  readonly confidence: number | null;
  /** Whether it says "low" or "none" in place of a number. */
  readonly isLowInWords: boolean;
  /** The reply without its statements of confidence. */
  readonly rest: string;
}

/** Reads `Confidence: 90`, `0.9`, `90%`, `9/10`, `80-90` and `90% sure`. The last holds, and a label before prose. */
export function readConfidence(text: string): StatedConfidence {
  const labelled = [...text.matchAll(LABELLED)];
  const statement = labelled.findLast(([words]) => words.includes(":")) ?? labelled.at(-1) ??
    [...text.matchAll(TRAILING)].at(-1);
  const word = [...text.matchAll(IN_WORDS)].at(-1)?.[1]?.toLowerCase();
  return {
    confidence: statement === undefined ? null : fractionOf(statement),
    isLowInWords: word === "low" || word === "none",
    rest: text.replace(LABELLED, "\n").replace(TRAILING, "").replace(IN_WORDS, "\n"),
  };
}

function fractionOf([, first = "", last, percent, outOf]: RegExpMatchArray): number | null {
  const low = Number(first.replace(",", "."));
  const high = Math.max(low, Number(last ?? low));
  // The request asks for 0 to 100, so a bare "1" is 1%, and only "1.0" is certainty.
  const isFraction = percent === undefined && high <= 1 && /[.,]/.test(first);
  const scale = Number(outOf ?? (isFraction ? 1 : 100));
  // A range as wide as "0-100" is the request's own scale, repeated.
  return high <= scale && high - low <= scale / 2 ? (low + high) / 2 / scale : null;
}
