import { getOrAdd } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import { isObject, type JsonObject, tryParseJson } from "../../base/json.ts";
import { type Column, findColumns, NEEDED_COLUMNS, type Row, rowOf, type Rows } from "./columns.ts";
import { isRemark, parseJsonLine } from "./header.ts";

type Layouts = Map<string, ReadonlyMap<Column, number> | null>;

/** The rows of JSON Lines, or of a JSON array. An array's rows are numbered in place of lines. */
export function jsonRows(text: string): Rows {
  const layouts: Layouts = new Map();
  if (text.trimStart().startsWith("[")) {
    const values = tryParseJson(text);
    if (!Array.isArray(values)) throw new MusterError("it is not valid JSON");
    return { rows: values.map((value, index) => jsonRow(value, index + 1, layouts)), warnings: [] };
  }
  const rows: Row[] = [];
  const warnings: string[] = [];
  const lines = text.trimEnd().split("\n");
  for (const [index, line] of lines.entries()) {
    if (isRemark(line)) continue;
    const value = parseJsonLine(line);
    if (value !== undefined) rows.push(jsonRow(value, index + 1, layouts));
    else if (index === lines.length - 1) warnings.push(`line ${index + 1} is cut off, and was left out`);
    else throw new MusterError(`line ${index + 1} is not valid JSON`);
  }
  return { rows, warnings };
}

function jsonRow(value: unknown, line: number, layouts: Layouts): Row {
  if (!isObject(value)) throw new MusterError(`line ${line} is not an object with ${NEEDED_COLUMNS}`);
  const keys = Object.keys(value);
  // Writers drop a key that has no value, so a row without a result is an unknown outcome.
  const columns = getOrAdd(
    layouts,
    keys.join("\n"),
    () => findColumns(keys) ?? findColumns([...keys, "passed"]),
  );
  if (columns === null) throw new MusterError(`line ${line} does not have ${NEEDED_COLUMNS}`);
  return rowOf(keys.map((key) => cellOf(value, key)), columns, line);
}

function cellOf(row: JsonObject, key: string): string {
  const value = row[key];
  if (value === null) return "";
  return typeof value === "object" ? (Array.isArray(value) ? "[…]" : "{…}") : String(value);
}
