/** The date and difficulty columns. Each is read as a whole, because one cell alone can mean several things. */
import { oneLine } from "../../text/plain.ts";
import type { Row } from "./columns.ts";
import { type DateOrder, parseDate } from "./dates.ts";
import { isBlank, parseDifficulty } from "./values.ts";

/** A column's values by the text of their cells. Empty where there is a problem. */
interface ColumnReading<T> {
  readonly values: ReadonlyMap<string, T>;
  readonly problem: string | null;
}

const DATE_FIX = "write dates as YYYY-MM-DD";

/** Names a cell in a message. */
export function quoteCell(row: Row, column: Exclude<keyof Row, "line">): string {
  return `line ${row.line} has "${oneLine(row[column] ?? "", 40)}" under ${column}`;
}

export function readDates(rows: readonly Row[]): ColumnReading<string> {
  const cells = distinctCells(rows, "date");
  const readIn = (order: DateOrder): (number | null)[] => cells.map((row) => parseDate(row.date!, order));
  const [dayFirst, monthFirst] = [readIn("day_first"), readIn("month_first")];
  const sound = [dayFirst, monthFirst].filter((times) => !times.includes(null));
  if (sound.length === 0) {
    const row = cells[Math.max(dayFirst.indexOf(null), monthFirst.indexOf(null))]!;
    return unreadable(`${quoteCell(row, "date")}, which cannot be read as a date: ${DATE_FIX}`);
  }
  const ambiguous = sound.length === 2
    ? cells.find((_, index) => dayFirst[index] !== monthFirst[index])
    : undefined;
  if (ambiguous !== undefined) {
    return unreadable(
      `${quoteCell(ambiguous, "date")}, which could be day first or month first: ${DATE_FIX}`,
    );
  }
  const values = new Map(cells.map((row, index) => [row.date!, new Date(sound[0]![index]!).toISOString()]));
  return { values, problem: null };
}

export function readDifficulties(rows: readonly Row[]): ColumnReading<number> {
  const cells = distinctCells(rows, "difficulty");
  const levels = cells.map((row) => parseDifficulty(row.difficulty!));
  if (levels.includes(null)) {
    const row = cells[levels.indexOf(null)]!;
    return unreadable(`${quoteCell(row, "difficulty")}: write a number from 0 up, or easy, medium or hard`);
  }
  // On a scale of 1 to 5, or to 100, the table's hardest task is 1.
  const top = levels.reduce<number>((highest, level) => Math.max(highest, level!), 1);
  return {
    values: new Map(cells.map((row, index) => [row.difficulty!, levels[index]! / top])),
    problem: null,
  };
}

/** The first row with each distinct text in a column. */
function distinctCells(rows: readonly Row[], column: "date" | "difficulty"): Row[] {
  const first = new Map<string, Row>();
  for (const row of rows) {
    const text = row[column];
    if (!isBlank(text) && !first.has(text)) first.set(text, row);
  }
  return [...first.values()];
}

function unreadable<T>(problem: string): ColumnReading<T> {
  return { values: new Map(), problem };
}
