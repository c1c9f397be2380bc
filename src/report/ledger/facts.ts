import { oneLine } from "../../text/plain.ts";
import { markdownText } from "../markdown.ts";
import type { Style } from "../style.ts";

/** A short report: one sentence, and labelled details under it. */
export interface Facts {
  readonly headline: string;
  readonly tone?: "good" | "warn" | "bad";
  readonly details: readonly (readonly [label: string, value: string])[];
}

/** The terminal and Markdown forms of some facts, and the JSON that stands behind them. */
export function factRenderings(
  { headline, tone, details }: Facts,
  json: object,
): { terminal(style: Style): string[]; markdown(): string[]; json(): object } {
  const width = details.reduce((widest, [label]) => Math.max(widest, label.length), 0);
  return {
    terminal: (style) => [
      tone === undefined ? oneLine(headline) : style[tone](oneLine(headline)),
      ...details.map(([label, value]) => `  ${style.dim(label.padEnd(width))}  ${oneLine(value)}`),
    ],
    markdown: () => [
      markdownText(headline),
      ...details.length > 0 ? [""] : [],
      ...details.map(([label, value]) => `- **${label}:** ${markdownText(value)}`),
    ],
    json: () => json,
  };
}
