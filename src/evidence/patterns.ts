const LINE_LENGTH = 300;

/** One pattern from several, so that each alternative can stand on its own line. It takes the flags of the first. */
export function anyOf(...patterns: readonly [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), patterns[0].flags);
}

/** The same pattern for each line. Where all its alternatives start a line, that is asked once at each place. */
export function byLine({ source }: RegExp, flags: string = "gm"): RegExp {
  const parts = alternativesOf(source);
  const isAnchored = parts.every((part) => part.startsWith("^"));
  return new RegExp(isAnchored ? `^(?:${parts.map((part) => part.slice(1)).join("|")})` : source, flags);
}

/** The parts between the bars that stand outside every group and class. */
export function alternativesOf(source: string): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: sign, index } of source.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[()|]/g)) {
    if (sign === "(") depth++;
    else if (sign === ")") depth--;
    else if (sign === "|" && depth === 0) {
      parts.push(source.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, source.slice(start)];
}

/** How many more lines like this there are after an edit than before. */
export function gained(pattern: RegExp, { removed, added }: { removed: string; added: string }): number {
  return linesLike(pattern, added).length - linesLike(pattern, removed).length;
}

export function linesLike(pattern: RegExp, text: string): string[] {
  return shortLinesOf(text).filter((line) => pattern.test(line));
}

export function shortLinesOf(text: string): string[] {
  return text.split("\n").map((line) => line.slice(0, LINE_LENGTH));
}
