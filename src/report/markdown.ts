import { inert, oneLine, plainText } from "../text/plain.ts";
import {
  type Block,
  type Cell,
  code,
  isQuote,
  type Item,
  type Quote,
  spaced,
  type Span,
  spansOf,
} from "./document.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const LONGEST_QUOTE = 200;
const BACKTICKED = /(?<!`)`([^`\s](?:[^`]*[^`\s])?)`(?!`)/;

export function toMarkdown(blocks: readonly Block[]): string[] {
  return spaced(blocks, linesOf).map(inert);
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case "title":
      return [`# ${inline(block.text)}`];
    case "heading":
      return [`## ${inline(block.text)}`];
    case "text":
      return block.lines.flatMap((line) => ["", inline(line)]).slice(1);
    case "code": {
      const text = plainText(block.lines.join("\n"));
      const fence = backticksAround(text, 3);
      return [fence + block.language, ...text.split("\n"), fence];
    }
    case "fields":
      return [
        inline(block.headline),
        ...block.fields.length > 0 ? [""] : [],
        ...block.fields.map(([label, value]) => `- **${inline(label)}:** ${inline(value)}`),
      ];
    case "list":
      return [
        ...block.title === null ? [] : [`### ${inline(block.title)}`, ""],
        ...block.items.flatMap(itemLines),
      ];
    case "appendix":
      return [
        `<details><summary>${asHtml(oneLine(block.title))}</summary>`,
        "",
        ...spaced(block.blocks, linesOf),
        "",
        "</details>",
      ];
    case "table": {
      const columns = block.columns.filter(({ isPicture }) => !isPicture);
      const row = (cells: readonly Cell[]): string[] =>
        cells.filter((_, index) => !block.columns[index]!.isPicture).map((cell) => inline(cell, true));
      return [
        columns.map(({ title }) => inline(title)),
        columns.map(({ align }) => align === "right" ? "--:" : "---"),
        ...block.rows.map(row),
      ].map((cells) => `| ${cells.join(" | ")} |`);
    }
  }
}

function itemLines({ mark, text, remark, details = [], advice }: Item): string[] {
  const below = [
    remark ?? "",
    ...details.map((detail) => isQuote(detail) ? cited(detail) : detail),
    advice ?? "",
  ];
  return [
    `- ${inline(mark === undefined ? text : [...spansOf(mark), " ", ...spansOf(text)])}`,
    ...below.map((cell) => inline(cell)).filter(Boolean).map((line) => `  - ${line}`),
  ];
}

function cited({ place, quote }: Quote): Cell {
  return [place, place === "" || quote === "" ? "" : ": ", code(oneLine(quote, LONGEST_QUOTE))];
}

function inline(cell: Cell, isInTable: boolean = false): string {
  // Neighbours are escaped together, or two harmless halves could make a link.
  const runs: Span[] = [];
  for (const span of spansOf(cell).flatMap(withCodeSpans).filter(({ text }) => plainText(text) !== "")) {
    const last = runs.at(-1);
    if (last === undefined || formOf(last) !== formOf(span)) runs.push(span);
    else runs[runs.length - 1] = { ...last, text: last.text + span.text };
  }
  return runs.map((span) => {
    const words = oneLine(span.text);
    if (words === "") return " ";
    const form = formOf(span);
    // In a table, a renderer may take a backslash and a bar for the cell's end.
    const body = form === "code" && !(isInTable && words.includes("\\|"))
      ? codeSpan(isInTable ? words.replaceAll("|", "\\|") : words)
      : form === "bold"
      ? `**${escaped(words)}**`
      : escaped(words);
    return `${/^\s/.test(span.text) ? " " : ""}${body}${/\s/.test(span.text.at(-1)!) ? " " : ""}`;
  }).join("").trim();
}

/** Sentences mark code with backticks, as a terminal shows it. It gets new ones here, so it cannot break out. */
function withCodeSpans(span: Span): Span[] {
  if (formOf(span) !== "plain") return [span];
  return span.text.split(BACKTICKED).map((text, index) => index % 2 === 0 ? { ...span, text } : code(text));
}

function formOf({ isCode, tone }: Span): "code" | "bold" | "plain" {
  return isCode ? "code" : tone === "bold" ? "bold" : "plain";
}

function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  return ticks.length === 1 ? `\`${text}\`` : `${ticks} ${text} ${ticks}`;
}

/** More backticks than any run in the text, so that nothing in it can end the code. */
function backticksAround(text: string, fewest: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}

/** Escapes everything that Markdown, HTML or an autolinker would act on. */
function escaped(text: string): string {
  return asHtml(text.replace(/[\\`*_[\]|~#!$]|^[-+=]/g, "\\$&").replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2"))
    .replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

/** GitHub finds mentions and issue numbers after it has undone the escapes, so a word joiner breaks them. */
function asHtml(text: string): string {
  return text.replace(/[&<>]|@|#(?=\d)/g, (character) => ENTITIES[character] ?? `${character}&#8288;`);
}
