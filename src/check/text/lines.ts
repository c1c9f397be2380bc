import type { Passage } from "../../definitions/definition.ts";
import { withoutSuppressions } from "../../definitions/suppressions.ts";

/** A line of a definition that has some text. */
export interface Line {
  /** Without the white space around it. */
  readonly text: string;
  readonly path: string;
  readonly line: number;
  readonly indent: number;
  /** Whether it starts as an item of a list does. */
  readonly isItem: boolean;
  /** `aside`: code, a quotation, a table, a comment or an example, which instruct nobody. */
  readonly role: "prose" | "heading" | "aside";
  /** The fenced block that it is inside: one object for all of its lines. */
  readonly fence: Fence | undefined;
}

interface Fence {
  readonly language: string;
}

const FENCE = /^(?:[-*+] |\d+\. )?(`{3,}|~{3,})/;
const HEADING = /^#{1,6}\s/;
const EXAMPLE_OPENING = /^<((?:\w{0,20}[_-])?examples?|code|pre)[\s>]/i;
const LIST_ITEM = /^(?:[-*+•]|\d+[.)])\s/;
const CODE_INDENT = 4;

/** The lines of some passages, each with its place and its role in Markdown. */
export function linesOf(passages: readonly Passage[]): Line[] {
  const lines: Line[] = [];
  for (const passage of passages) {
    const blocks = new Blocks(/\.mdc?$/i.test(passage.path));
    const written = withoutSuppressions(passage.text).split("\n");
    for (let index = 0; index < written.length; index++) {
      const text = written[index]!.trim();
      if (text === "") {
        blocks.passBlankLine();
        continue;
      }
      const indent = text.length === written[index]!.length ? 0 : written[index]!.indexOf(text[0]!);
      const isItem = LIST_ITEM.test(text);
      const { fence: above } = blocks;
      const role = blocks.roleOf(text, indent, isItem);
      const fence = blocks.fence && above;
      const line = passage.line + (passage.keepsLines ? index : 0);
      lines.push({ text, path: passage.path, line, indent, isItem, role, fence });
    }
  }
  return lines;
}

/** Follows the blocks that open and close as a passage is read, a line at a time. */
class Blocks {
  fence: Fence | undefined = undefined;
  #closes: ((text: string) => boolean) | null = null;
  #mayStartCode = false;
  #isInList = false;

  constructor(private readonly hasIndentedCode: boolean) {}

  passBlankLine(): void {
    if (this.#closes === null) this.#mayStartCode = this.hasIndentedCode && !this.#isInList;
  }

  roleOf(text: string, indent: number, isItem: boolean): Line["role"] {
    if (this.#closes !== null) {
      if (this.#closes(text)) [this.#closes, this.fence] = [null, undefined];
      return "aside";
    }
    if (this.#mayStartCode && indent >= CODE_INDENT && !isItem) return "aside";
    this.#mayStartCode = false;
    if (indent < CODE_INDENT) {
      this.#isInList = isItem || text[0] === "<" || (this.#isInList && indent > 0);
    }
    this.#closes = blockCloser(text);
    if (this.#closes !== null && text[0] !== "<") {
      this.fence = { language: /[`~]{3} ?(\w*)(?![`~])/.exec(text)?.[1]?.toLowerCase() ?? "" };
    }
    if (this.#closes !== null || text[0] === ">" || text[0] === "|" || text.startsWith("<!--")) {
      return "aside";
    }
    if (text[0] === "<" && EXAMPLE_OPENING.test(text)) return "aside";
    return text[0] === "#" && HEADING.test(text) ? "heading" : "prose";
  }
}

/** For a line that opens a fence, a comment or an example: the test for the line that closes it. */
function blockCloser(text: string): ((text: string) => boolean) | null {
  const opening = FENCE.exec(text);
  if (opening !== null) {
    const fence = opening[1]!;
    const isInline = text.includes(fence, opening[0].length);
    return isInline ? null : (line) => line.startsWith(fence) && line.replaceAll(fence[0]!, "") === "";
  }
  if (text[0] !== "<") return null;
  const tag = EXAMPLE_OPENING.exec(text)?.[1];
  const end = text.startsWith("<!--") ? "-->" : tag === undefined ? null : `</${tag}>`;
  return end === null || text.includes(end) ? null : (line) => line.includes(end);
}
