import { MusterError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";

/**
 * The line on which each `{` of a JSON text stands, in order. Throws past the nesting limit, before any parser
 * has spent time or stack on the text.
 */
export function braceLines(text: string, firstLine: number): number[] {
  const lines: number[] = [];
  let [line, depth] = [firstLine, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "\n") line++;
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[") {
      if (character === "{") lines.push(line);
      if (++depth > LIMITS.nestingDepth) {
        throw new MusterError(`its JSON nests deeper than the limit of ${LIMITS.nestingDepth} levels`);
      }
    }
  }
  return lines;
}

/** Pairs the objects of a parsed document with `braceLines`, which come in the same order. */
export function objectLines(document: unknown, lines: readonly number[]): Map<unknown, number> {
  const found = new Map<unknown, number>();
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    if (!Array.isArray(value)) found.set(value, lines[found.size] ?? 1);
    Object.values(value).forEach(visit);
  };
  visit(document);
  return found;
}

function endOfString(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
