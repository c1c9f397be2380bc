import { SCHEMA_VERSION } from "../base/version.ts";

/** A report as indented JSON, under its `schemaVersion`. */
export function jsonReport(report: object): string {
  return indentedJson({ schemaVersion: SCHEMA_VERSION, ...report }) + "\n";
}

export function indentedJson(value: object): string {
  return escapeControls(JSON.stringify(value, null, 2));
}

/** A report as one line of JSON Lines. */
export function jsonLine(report: object): string {
  return escapeControls(JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...report })) + "\n";
}

/** `JSON.stringify` leaves the 8-bit controls and direction overrides, which terminals act on. */
function escapeControls(json: string): string {
  return json.replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
