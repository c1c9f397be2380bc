// deno-lint-ignore-file no-control-regex -- control characters are what this file removes

const ESCAPE_SEQUENCE =
  /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[ -/]{0,2}[0-~])/g;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Removes colours and other terminal escape sequences. */
export function stripEscapes(text: string): string {
  return text.includes("\x1b") ? text.replace(ESCAPE_SEQUENCE, "") : text;
}

/** Text that is safe to print: no escape sequences, control characters or direction overrides. */
export function plainText(text: string): string {
  return text.search(CONTROL) === -1 ? text : stripEscapes(text).replace(CONTROL, "");
}

/** Plain text on one line, cut to `maxLength` characters with an ellipsis. */
export function oneLine(text: string, maxLength: number = Infinity): string {
  const line = plainText(text).replace(/\s{2,}|[^\S ]/g, " ").trim();
  if (line.length <= maxLength) return line;
  return line.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "").trimEnd() + "…";
}

/** Breaks what a CI runner would obey in its log: `::name` at the start of a line, and `##[name]` anywhere. */
export function inert(text: string): string {
  return text.replace(/^((?:[^\S\n]|\x1b\[\d+m)*:)(?=:)|(#)(?=#(?:vso)?\[)/gm, "$1$2\u2060");
}

/** "1 task", "1,200 tasks". */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

export function withCommas(whole: number): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ",");
}
