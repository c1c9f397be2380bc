/** Finds an outcome table's header in the start of a text. Light enough to ask of every file. */
import { isObject, tryParseJson } from "../../base/json.ts";
import { findColumns } from "./columns.ts";

export interface Header {
  readonly delimiter: string;
  /** From 1. Titles and notes may stand above it. */
  readonly line: number;
}

const DELIMITERS = [",", "\t", ";", "|"];
const MAX_HEADER_LINE = 50;
const MAX_HEADER_LENGTH = 20_000;
/** An object with no other inside it, as the first value of the text or of its array. */
const FIRST_FLAT_OBJECT = /^\s*(?:\[\s*)?(\{[^{}]*\})/;

export function findHeader(text: string): Header | null {
  const lines = text.split("\n", MAX_HEADER_LINE);
  for (const [index, line] of lines.entries()) {
    if (line.length > MAX_HEADER_LENGTH || /^\s*\{/.test(line)) continue;
    const delimiter = DELIMITERS.find((each) => findColumns(line.split(each)) !== null);
    if (delimiter !== undefined) return { delimiter, line: index + 1 };
  }
  return null;
}

/** Whether a text starts as JSON Lines, or a JSON array, of outcome rows. */
export function startsAsJsonTable(text: string): boolean {
  const lines = text.split("\n", MAX_HEADER_LINE).filter((line) => !isRemark(line));
  const candidates = [lines[0] ?? "", FIRST_FLAT_OBJECT.exec(text)?.[1] ?? ""];
  // Logs have long first lines, which are not worth parsing unless they name a task.
  const first = candidates.filter((each) => /"\W{0,3}(?:task|instance)/i.test(each)).map(parseJsonLine);
  if (first.some(isOutcomeRow)) return true;
  // The first rows may have no result yet, and so no key for it.
  const isUnfinishedRow = (value: unknown): boolean =>
    isObject(value) && isOutcomeRow({ ...value, passed: null });
  return first.some(isUnfinishedRow) && lines.map(parseJsonLine).some(isOutcomeRow);
}

/** A blank line, a comment, or the fence of a Markdown block that the rows were copied from. */
export function isRemark(line: string): boolean {
  return /^\s*(?:$|#|\/\/|```)/.test(line);
}

/** Rows that were cut out of an array keep their commas. */
export function parseJsonLine(line: string): unknown {
  const row = line.trim();
  return tryParseJson(row.endsWith(",") ? row.slice(0, -1) : row);
}

function isOutcomeRow(value: unknown): boolean {
  // A signed record is no table: it counts only through a reader that verifies it.
  if (!isObject(value) || "evaluator_signature" in value || "signature" in value) return false;
  return findColumns(Object.keys(value).filter((key) => !isObject(value[key]))) !== null;
}
