import stringWidth from "string-width";
import type { Style } from "./style.ts";

export interface Column {
  readonly title: string;
  readonly align?: "left" | "right";
}

/** Aligned columns under a dim header, a line a row. Cells may be painted, and must already be one line. */
export function table(
  columns: readonly Column[],
  rows: readonly (readonly string[])[],
  style: Style,
): string[] {
  const all = [columns.map((column) => style.dim(column.title)), ...rows];
  const widths = columns.map((_, index) =>
    all.reduce((widest, row) => Math.max(widest, stringWidth(row[index] ?? "")), 0)
  );
  return all.map((row) =>
    columns.map((column, index) => {
      const cell = row[index] ?? "";
      const padding = " ".repeat((widths[index] ?? 0) - stringWidth(cell));
      return column.align === "right" ? padding + cell : cell + padding;
    }).join("  ").trimEnd()
  );
}

/** One line of text broken at spaces to fit a width, each line indented. */
export function wrap(text: string, width: number, indent: string = ""): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ")) {
    if (line !== "" && stringWidth(`${indent}${line} ${word}`) > width) {
      lines.push(indent + line);
      line = word;
    } else line = line === "" ? word : `${line} ${word}`;
  }
  return [...lines, indent + line];
}

/** A fraction as a whole percentage, or a dash for what was not measured. */
export function percent(fraction: number | null): string {
  return fraction === null ? "-" : `${Math.round(fraction * 100)}%`;
}

/** A number to fixed places, or a dash for what was not measured. */
export function fixed(value: number | null, places: number = 2): string {
  return value === null ? "-" : value.toFixed(places);
}
