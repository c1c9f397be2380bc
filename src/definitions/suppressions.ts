import { lineFinder } from "../text/line_index.ts";
import type { Suppression } from "./definition.ts";

const COMMENT = /(?:<!--|#|\/\/)[ \t]?muster-ignore(-file)?(?![\w-]):?([\w\t ,-]*)/g;

/**
 * The `muster-ignore` comments of a file. One covers its own line, or the next where it stands alone.
 * `muster-ignore-file` covers the file. Rule ids may follow, then ` -- ` and a reason.
 */
export function findSuppressions(path: string, text: string): Suppression[] {
  if (!text.includes("muster-ignore")) return [];
  const lineAt = lineFinder(text);
  const indents = text.split("\n").map((line) => line.length - line.trimStart().length);
  return [...text.matchAll(COMMENT)].map((match) => {
    const line = lineAt(match.index);
    const standsAlone = lineAt(match.index - indents[line - 1]! - 1) < line || match.index === 0;
    const rules = match[2]!.split("--", 1).join("").toLowerCase().split(/[\s,]+/).filter(Boolean);
    return { path, line: match[1] ? null : line + (standsAlone ? 1 : 0), rules };
  });
}

/** A text without the HTML form of those comments, which is no part of what it says. */
export function withoutSuppressions(text: string): string {
  return text.includes("muster-ignore") ? text.replace(/<!-- ?muster-ignore[^<>\n]*>/g, "") : text;
}
