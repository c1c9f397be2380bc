import { escape } from "html-escaper";
import { plainText } from "../../text/plain.ts";

/** Markup that is safe to place in the page. Only `markup` makes it, so all other text is escaped. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };
export type Content = Markup | string | number | null | false | readonly Content[];

/** A template whose values stay text, in an element or in a quoted attribute. Null and false leave nothing. */
export function markup(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  const unindented = parts.map((part) => part.replace(/\n +/g, "\n"));
  return new Markup(unindented.reduce((source, part, index) => source + sourceOf(values[index - 1]!) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === null || content === false) return "";
  return typeof content === "object" ? content.map(sourceOf).join("") : escape(plainText(String(content)));
}
