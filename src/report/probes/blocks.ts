import { oneLine } from "../../text/plain.ts";
import { table, wrap } from "../layout.ts";
import { markdownTable, markdownText } from "../markdown.ts";
import type { Style } from "../style.ts";

/** The parts of a report, which read the same on a terminal and in Markdown. Their text is not yet escaped. */

export type Tone = "good" | "warn" | "bad" | "dim";

export type Span = string | { readonly text: string; readonly tone: Tone };

export type Block =
  | { readonly heading: string }
  | { readonly paragraph: Span }
  | { readonly items: readonly Span[] }
  | { readonly titles: readonly string[]; readonly rows: readonly (readonly Span[])[] };

export function terminalLines(blocks: readonly Block[], style: Style): string[] {
  const paint = (span: Span, text: string): string =>
    typeof span === "string" ? text : style[span.tone](text);
  const wrapped = (span: Span, indent: string): string[] =>
    wrap(oneLine(textOf(span)), style.width, indent).map((line) => paint(span, line));
  return blocks.flatMap((block, index) => {
    const previous = blocks[index - 1];
    const gap = previous !== undefined && "heading" in previous ? [] : [""];
    if ("heading" in block) return [...gap, style.bold(oneLine(block.heading))];
    if ("paragraph" in block) return [...gap, ...wrapped(block.paragraph, "")];
    if ("items" in block) {
      const lines = block.items.flatMap((item) =>
        wrapped(item, "    ").map((line, at) => at === 0 ? bulleted(line) : line)
      );
      return [...gap, ...lines];
    }
    const rows = block.rows.map((row) => row.map((cell) => paint(cell, oneLine(textOf(cell)))));
    const columns = block.titles.map((title) => ({ title: oneLine(title) }));
    return [...gap, ...table(columns, rows, style).map((line) => `  ${line}`)];
  });
}

export function markdownLines(blocks: readonly Block[]): string[] {
  const escaped = (span: Span): string => markdownText(textOf(span));
  return blocks.flatMap((block) => {
    if ("heading" in block) return ["", `## ${escaped(block.heading)}`];
    if ("paragraph" in block) return ["", escaped(block.paragraph)];
    if ("items" in block) return ["", ...block.items.map((item) => `- ${escaped(item)}`)];
    return ["", ...markdownTable(block.titles.map(escaped), block.rows.map((row) => row.map(escaped)))];
  });
}

/** A heading over its content, or nothing where there are no items. */
export function listUnder(heading: string, items: readonly Span[]): Block[] {
  return items.length === 0 ? [] : [{ heading }, { items }];
}

function textOf(span: Span): string {
  return typeof span === "string" ? span : span.text;
}

function bulleted(line: string): string {
  return line.replace("    ", "  - ");
}
