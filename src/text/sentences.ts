const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|approx|max|min))[.!?] +(?=[^a-z ])|[。！？]|\n/;

/** The sentences of a text, without their closing marks. A line break ends one too. */
export function sentences(text: string): string[] {
  return text.split(SENTENCE_END).map((sentence) => sentence.trim()).filter(Boolean);
}
