/** The pieces that several sections of the page are built from. */
import { type Content, type Markup, markup } from "./markup.ts";

export interface Section {
  readonly id: string;
  readonly title: string;
  /** One sentence on how to read it. */
  readonly lead: Content;
  readonly body: Content;
}

/** A fraction as a CSS length. */
export function extent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}

/** A box that scrolls sideways on a narrow screen, and that the keyboard can reach to do so. */
export function scroller(label: string, content: Content): Markup {
  return markup`<div class="scroller" role="region" aria-label="${label}" tabindex="0">${content}</div>`;
}

export function badge(tone: string, text: string): Markup {
  return markup`<span class="badge ${tone}">${text}</span>`;
}

export function note(text: string | null): Content {
  return text !== null && markup`<p class="note">${text}</p>`;
}

/** A sentence in which `backticks` mark commands. */
export function withCode(sentence: string): Content {
  return sentence.split("`").map((part, index) => index % 2 === 0 ? part : markup`<code>${part}</code>`);
}

/** A long path by its last parts, with the whole of it as a tooltip. */
export function place(source: string, line: number | null): Markup {
  const parts = source.split(/[\\/]/);
  const short = parts.length > 3 ? `…/${parts.slice(-2).join("/")}` : source;
  const at = line === null ? "" : `:${line}`;
  return markup`<code class="place" title="${source}${at}">${short}${at}</code>`;
}
