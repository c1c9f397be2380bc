/** In ASCII, since one wider character would double the memory of the whole string. */
export const GAP = "\n[...]\n";

/** A copy that does not keep the larger string it was sliced from alive. */
export function detached(text: string): string {
  return text.length < 13 ? text : (" " + text).slice(1);
}

/** The text if it fits, else its start and its end around a gap. */
export function bounded(text: string, maxLength: number, headShare: number = 0.5): string {
  if (text.length <= maxLength) return text;
  const head = Math.floor(maxLength * headShare);
  // Joining copies, so the long text can be freed.
  return maxLength === 0 ? "" : [text.slice(0, head), text.slice(head - maxLength)].join(GAP);
}

export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The text between the first `open` and the next `close`, or null. */
export function between(text: string, open: string, close: string): string | null {
  const start = text.indexOf(open);
  const end = start === -1 ? -1 : text.indexOf(close, start + open.length);
  return end === -1 ? null : text.slice(start + open.length, end);
}

/** The content of the first `<tag>` element, or null. */
export function tagged(text: string, tag: string): string | null {
  return between(text, `<${tag}>`, `</${tag}>`);
}

/** The text without any of its `<tag>` elements. */
export function withoutTagged(text: string, tag: string): string {
  const [first = "", ...rest] = text.split(`<${tag}>`);
  const close = `</${tag}>`;
  return first +
    rest.map((part) => part.includes(close) ? part.slice(part.indexOf(close) + close.length) : "").join("");
}
