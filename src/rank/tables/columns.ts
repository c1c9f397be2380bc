/** The columns of an outcome table, however their titles are spelt. */

import { oneLine } from "../../text/plain.ts";

/** Each column's titles as bare lower-case letters, the surest first. */
const TITLES = {
  agent: ["agent", "agentid", "agentname", "system"],
  task: ["task", "taskid", "taskname", "instanceid", "instance"],
  passed: ["passed", "pass", "resolved", "success", "solved"],
  outcome: ["outcome", "result", "status"],
  date: ["date", "endedat", "timestamp", "datetime"],
  domain: ["domain"],
  model: ["model", "modelname"],
  difficulty: ["difficulty"],
  project: ["project"],
  version: ["version"],
} as const;

export type Column = keyof typeof TITLES;

/** One row's cells as text, with the line on which it stands. An empty cell is absent. */
export type Row = { readonly line: number } & { readonly [C in Column]?: string };

/** The rows of a table, and what was passed over on the way to them. */
export interface Rows {
  readonly rows: readonly Row[];
  readonly warnings: readonly string[];
}

export const NEEDED_COLUMNS = "agent, task, and passed or outcome";

/** A title without its case, spacing, punctuation and any remark in brackets: `Passed? (1/0)` is `passed`. */
export function bareTitle(title: string): string {
  return title.slice(0, 100).normalize("NFKC").split("(")[0]!.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The position of each column among some titles, or null where they are not those of an outcome table. */
export function findColumns(titles: readonly string[]): ReadonlyMap<Column, number> | null {
  const bare = titles.map(bareTitle);
  const positions = new Map<Column, number>();
  for (const column of Object.keys(TITLES) as Column[]) {
    const title = TITLES[column].find((each) => bare.includes(each));
    if (title !== undefined) positions.set(column, bare.indexOf(title));
  }
  // Beside `passed`, a column named `status` or `result` is about something else.
  if (positions.has("passed") && !bare.includes("outcome")) positions.delete("outcome");
  if (!positions.has("agent") && positions.has("model")) positions.set("agent", positions.get("model")!);
  const isTable = positions.has("agent") && positions.has("task") &&
    (positions.has("passed") || positions.has("outcome"));
  return isTable ? positions : null;
}

export function rowOf(cells: readonly string[], columns: ReadonlyMap<Column, number>, line: number): Row {
  const row: { line: number } & { [C in Column]?: string } = { line };
  for (const [column, position] of columns) {
    const text = cellText(cells[position] ?? "");
    if (text !== "") row[column] = text;
  }
  return row;
}

/** A cell without the padding, and without the `="…"` or apostrophe by which spreadsheets force text. */
function cellText(cell: string): string {
  const text = oneLine(cell.normalize("NFKC").replace(/[\u200b\ufeff]/g, ""));
  if (text.startsWith('="') && text.endsWith('"')) return text.slice(2, -1).trim();
  return /^'[\d=+@-]/.test(text) ? text.slice(1) : text;
}
