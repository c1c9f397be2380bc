import { oneLine } from "../text/plain.ts";

/** Users' text on one line, with everything escaped that Markdown, HTML or an autolinker would act on. */
export function markdownText(text: string, maxLength?: number): string {
  return oneLine(text, maxLength)
    .replace(/[\\`*_[\]|~#!$]|^[-+=]/g, "\\$&")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2")
    .replace(/[&<>]/g, (character) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[character] ?? "")
    .replace(/:(?=\/\/)|(?<=www)\.|@/gi, "\\$&");
}

/** A table, a line a row. Cells must already be escaped. */
export function markdownTable(titles: readonly string[], rows: readonly (readonly string[])[]): string[] {
  return [titles, titles.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
}
