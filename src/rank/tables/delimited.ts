import { CsvError, parse } from "csv-parse/sync";
import { MusterError } from "../../base/errors.ts";
import {
  bareTitle,
  type Column,
  findColumns,
  NEEDED_COLUMNS,
  type Row,
  rowOf,
  type Rows,
} from "./columns.ts";
import { findHeader, type Header } from "./header.ts";

interface ColumnLayout {
  readonly titles: readonly string[];
  readonly columns: ReadonlyMap<Column, number>;
}

const NO_HEADER = `it is not an outcome table: no row names the columns ${NEEDED_COLUMNS}`;

/** The rows of CSV or TSV text, with any delimiter, below whatever stands above the header. */
export function delimitedRows(text: string): Rows {
  const header = findHeader(text);
  if (header === null) throw new MusterError(NO_HEADER);
  const rows: Row[] = [];
  let layout: ColumnLayout | null = null;
  eachRecord(text, header, (cells, line) => {
    // Tables that were joined end to end repeat their header, and perhaps in another order.
    if (
      layout === null || cells.some((cell) => cell.length < 40 && /^\W{0,2}(?:task|instance)\D*$/i.test(cell))
    ) {
      const columns = findColumns(cells);
      if (columns !== null) return void (layout = checkedLayout(cells, columns, line));
    }
    if (layout === null) throw new MusterError(NO_HEADER);
    if (cells.slice(layout.titles.length).some((cell) => cell !== "")) {
      throw new MusterError(
        `line ${line} has ${cells.length} cells under ${layout.titles.length} titles: ` +
          `put quotes around a value that holds ${JSON.stringify(header.delimiter)}`,
      );
    }
    rows.push(rowOf(cells, layout.columns, line));
  });
  return { rows, warnings: [] };
}

function checkedLayout(
  titles: readonly string[],
  columns: ColumnLayout["columns"],
  line: number,
): ColumnLayout {
  const bare = titles.map(bareTitle);
  for (const position of columns.values()) {
    if (bare.lastIndexOf(bare[position]!) === position) continue;
    throw new MusterError(`line ${line} has two columns named "${bare[position]}": remove or rename one`);
  }
  return { titles, columns };
}

function eachRecord(text: string, header: Header, visit: (cells: string[], line: number) => void): void {
  // What stands above the header is cut off unparsed: a title may hold a stray quote.
  let start = 0;
  for (let line = 1; line < header.line; line++) start = text.indexOf("\n", start) + 1;
  let nextLine = header.line;
  try {
    parse(text.slice(start), {
      delimiter: header.delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record: (cells: string[], { lines }: { lines: number }): null => {
        visit(cells.map((cell) => cell.trim()), nextLine);
        nextLine = header.line + lines;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code === "CSV_QUOTE_NOT_CLOSED"
      ? "opens a quote that is never closed"
      : "is not valid CSV";
    throw new MusterError(`line ${nextLine} ${problem}`, { cause: error });
  }
}
