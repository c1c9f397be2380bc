import { inert, oneLine, plainText, stripEscapes } from "../text/plain.ts";
import { type Block, type Cell, isQuote, type Item, type Quote, spaced, spansOf, toned } from "./document.ts";
import type { Style } from "./style.ts";

const MIN_SHRUNK_WIDTH = 24;
const MIN_QUOTE_WIDTH = 40;

/** Characters that take one column each: Latin letters and muster's own marks. */
const NARROW = /^[ -~¡-¬®-ɏ–—…←↑→↓≈▁-█▼◆✓✗]*$/;

interface MeasuringStyle extends Style {
  columnsOf(text: string): number;
}

/** The library that measures any text takes a twentieth of a second to load, and most reports do without it. */
export async function toTerminal(blocks: readonly Block[], style: Style): Promise<string[]> {
  const laidOut = (columnsOf: MeasuringStyle["columnsOf"]): string[] =>
    spaced(blocks, (block) => linesOf(block, { ...style, columnsOf })).map(inert);
  let isNarrow = true;
  const lines = laidOut((painted) => {
    const text = stripEscapes(painted);
    isNarrow &&= NARROW.test(text);
    return text.length;
  });
  return isNarrow ? lines : laidOut((await import("string-width")).default);
}

function linesOf(block: Block, style: MeasuringStyle): string[] {
  switch (block.kind) {
    case "title":
    case "appendix":
      return [];
    case "heading":
      return [style.bold(oneLine(block.text))];
    case "text":
      return block.lines.flatMap((line) => wrapped(line, style.width, style));
    case "code":
      return block.lines.map(plainText);
    case "fields": {
      const width = widest(block.fields.map(([label]) => label), style);
      return [
        clipped(block.headline, Infinity, style),
        ...block.fields.map(([label, value]) =>
          `  ${style.dim(padded(oneLine(label), width, style))}  ${clipped(value, Infinity, style)}`
        ),
      ];
    }
    case "list": {
      const marks = block.items.map(({ mark }) =>
        mark === undefined ? "-" : `  ${clipped(mark, Infinity, style)}`
      );
      const width = widest(marks, style);
      return [
        ...block.title === null ? [] : [style.bold(clipped(block.title, Infinity, style))],
        ...block.items.flatMap((item, at) =>
          itemLines(item, style.width - width - 1, style)
            .map((line, index) => `${padded(index === 0 ? marks[at]! : "", width, style)} ${line}`.trimEnd())
        ),
      ];
    }
    case "table":
      return tableLines(block, style);
  }
}

function itemLines(
  { text, remark, isClipped, details = [], advice }: Item,
  room: number,
  style: MeasuringStyle,
): string[] {
  const fitted = (cell: Cell): string[] =>
    isClipped ? [clipped(cell, room, style)] : wrapped(cell, room, style);
  const dimmed = (cell: Cell): Cell => typeof cell === "string" ? toned(cell, "dim") : cell;
  return [
    ...fitted(text),
    ...remark === undefined ? [] : fitted(dimmed(remark)),
    ...details.flatMap((detail) =>
      isQuote(detail) ? quoteLines(detail, room, style) : [clipped(dimmed(detail), Infinity, style)]
    ),
    ...advice === undefined ? [] : wrapped(advice, room, style).map(style.accent),
  ];
}

function quoteLines(cited: Quote, width: number, style: MeasuringStyle): string[] {
  const [place, quote] = [oneLine(cited.place), oneLine(cited.quote)];
  if (place === "" || quote === "") return [style.dim(place) + oneLine(quote, width)].filter(Boolean);
  const room = width - place.length - 2;
  return room >= Math.min(quote.length, MIN_QUOTE_WIDTH)
    ? [`${style.dim(place)}  ${oneLine(quote, room)}`]
    : [style.dim(place), `  ${oneLine(quote, width - 2)}`];
}

function tableLines({ columns, rows }: Extract<Block, { kind: "table" }>, style: MeasuringStyle): string[] {
  const all = [columns.map(({ title }) => toned(title, "dim")), ...rows];
  let fitted = columns.map((column, index) => ({
    ...column,
    index,
    width: all.reduce((most, row) => Math.max(most, flattened(row[index] ?? "", style).line.length), 0),
  }));
  const excess = (): number => fitted.reduce((total, { width }) => total + width + 2, -2) - style.width;
  if (excess() > 0) fitted = fitted.filter(({ isPicture }) => !isPicture);
  // The widest gives way first, so that no column is cut while another is wider.
  const shrinking = fitted.filter(({ shrinks }) => shrinks);
  for (const column of shrinking) column.width = Math.min(column.width, style.width);
  for (let over = excess(); over > 0 && shrinking.length > 0; over--) {
    const column = shrinking.reduce((a, b) => b.width > a.width ? b : a);
    if (column.width > MIN_SHRUNK_WIDTH) column.width--;
  }
  const cells = all.map((row) => fitted.map(({ index, width }) => clipped(row[index] ?? "", width, style)));
  const widths = fitted.map((_, at) => widest(cells.map((row) => row[at]!), style));
  return cells.map((row) =>
    row.map((cell, at) => padded(cell, widths[at]!, style, fitted[at]!.align)).join("  ").trimEnd()
  );
}

/** A cell as one plain line, and a way to paint the piece of that line which begins at `from`. */
function flattened(
  cell: Cell,
  style: MeasuringStyle,
): { line: string; paint(piece: string, from: number): string } {
  let line = "";
  const spans = spansOf(cell).map(({ text, tone }) => {
    const start = line.length;
    const words = plainText(text).replace(/\s+/g, " ");
    line += start === 0 ? words.trimStart() : words;
    return { start, end: line.length, tone };
  });
  const paint = (piece: string, from: number): string =>
    spans.map(({ start, end, tone }) => {
      const part = piece.slice(Math.max(0, start - from), Math.max(0, end - from));
      return tone === null ? part : style[tone](part);
    }).join("");
  return { line: line.trimEnd(), paint };
}

function clipped(cell: Cell, width: number, style: MeasuringStyle): string {
  const { line, paint } = flattened(cell, style);
  return paint(line.length <= width ? line : oneLine(line, Math.max(2, width)), 0);
}

/** Broken at spaces. A word longer than the width stays whole. */
function wrapped(cell: Cell, width: number, style: MeasuringStyle): string[] {
  const { line, paint } = flattened(cell, style);
  const lines: string[] = [];
  let [start, end, used] = [0, -1, -1];
  for (const word of line.split(" ")) {
    const needed = style.columnsOf(word) + 1;
    if (used > 0 && used + needed > width) {
      lines.push(paint(line.slice(start, end), start));
      [start, used] = [end + 1, -1];
    }
    used += needed;
    end += word.length + 1;
  }
  return [...lines, paint(line.slice(start), start)];
}

function widest(texts: readonly string[], { columnsOf }: MeasuringStyle): number {
  return texts.reduce((most, text) => Math.max(most, columnsOf(text)), 0);
}

function padded(
  text: string,
  width: number,
  { columnsOf }: MeasuringStyle,
  align: "left" | "right" = "left",
): string {
  const padding = " ".repeat(Math.max(0, width - columnsOf(text)));
  return align === "right" ? padding + text : text + padding;
}
