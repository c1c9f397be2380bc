import { inGroups } from "../base/collections.ts";
import { SCHEMA_VERSION } from "../base/version.ts";

/** A report as indented JSON, under its `schemaVersion`. */
export function jsonReport(report: object): string {
  return indentedJson({ schemaVersion: SCHEMA_VERSION, ...report }) + "\n";
}

/** The same, without ever holding the text of a long one whole. */
export function writeJsonReport(report: object, write: (text: string) => void): void {
  let held = "";
  writeInPieces({ schemaVersion: SCHEMA_VERSION, ...report }, "", (text) => {
    if ((held += text).length < LONGEST_HELD) return;
    write(held);
    held = "";
  });
  write(`${held}\n`);
}

export function indentedJson(value: object): string {
  return escapeControls(JSON.stringify(value, null, 2));
}

/** A report as one line of JSON Lines, which may be very long. */
export function writeJsonLine(report: object, write: (text: string) => void): void {
  writeInPieces({ schemaVersion: SCHEMA_VERSION, ...report }, null, write);
  write("\n");
}

const ITEMS_PER_PIECE = 100;
const LONGEST_HELD = 250_000;

/** Writes an object at a margin, or on one line for null, without ever holding the text of a long list or an iterable whole. */
export function writeInPieces(report: object, margin: string | null, write: (text: string) => void): void {
  const text = (value: object, depth: string): string =>
    margin === null
      ? escapeControls(JSON.stringify(value))
      : indentedJson(value).replaceAll("\n", `\n${margin}${depth}`);
  const inside = (json: string): string => json.slice(1, -1).trimEnd();
  const lineStart = (depth: string): string => margin === null ? "" : `\n${margin}${depth}`;
  const isLong = (value: unknown): value is Iterable<unknown> =>
    Array.isArray(value)
      ? value.length > ITEMS_PER_PIECE
      : typeof value === "object" && value !== null && Symbol.iterator in value;
  const entries = Object.entries(report).filter(([, value]) => value !== undefined);
  if (!entries.some(([, value]) => isLong(value))) return write(text(report, ""));
  entries.forEach(([key, value], index) => {
    write(index === 0 ? "{" : ",");
    if (!isLong(value)) return write(inside(text({ [key]: value }, "")));
    write(inside(text({ [key]: [] }, "")).slice(0, -1));
    let pieces = 0;
    for (const piece of inGroups(value, ITEMS_PER_PIECE)) {
      write((pieces++ === 0 ? "" : ",") + inside(text(piece, "  ")));
    }
    write(pieces === 0 ? "]" : `${lineStart("  ")}]`);
  });
  write(`${lineStart("")}}`);
}

/** `JSON.stringify` leaves the 8-bit controls and direction overrides, which terminals act on, and a CI runner's `##[`. */
function escapeControls(json: string): string {
  return json.replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
