import { MusterError } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { countLines } from "../../text/bounded.ts";
import type { Passage } from "../definition.ts";
import { Fields } from "./fields.ts";
import { parseFlatYaml } from "./flat_yaml.ts";
import { type Fault, recoverFields } from "./recover.ts";
import { SyntaxFault } from "./syntax_fault.ts";
import { parseYaml } from "./yaml.ts";

export interface MarkdownFile {
  readonly hasFrontmatter: boolean;
  readonly fields: Fields;
  readonly body: Passage;
  /** What a strict reader would stumble on. */
  readonly faults: readonly Fault[];
}

const OPENING = /^---[ \t]*\n/;
const CLOSING = /(?<=^|\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const STARTS_WITH_KEY = /^["']?[A-Za-z_][\w-]*["']?[ \t]*:/m;
const MAX_FRONTMATTER_LENGTH = 128 * 1024;

/** `description: Fix issue #2` loses its end to a YAML comment. `# a remark` is meant as one. */
const CUT_BY_HASH = /^description:[ \t]+[^\s"'|>#][^\n]*? #[^\s#]/im;

/** Splits a Markdown file into fields and body. Frontmatter that is not valid YAML is read leniently. */
export function parseMarkdown(path: string, text: string): MarkdownFile {
  const start = text.length - text.trimStart().length;
  const opening = OPENING.exec(text.slice(start));
  const bodyFrom = (offset: number): Passage => ({
    text: text.slice(offset),
    path,
    line: countLines(text.slice(0, offset)) + 1,
    keepsLines: true,
  });
  const plain = { hasFrontmatter: false, fields: Fields.none(path), body: bodyFrom(0), faults: [] };
  if (opening === null) return plain;

  const headStart = start + opening[0].length;
  const rest = text.slice(headStart);
  const closing = CLOSING.exec(rest);
  // With no closing line, the fields end at the first blank one.
  const headLength = closing?.index ?? (rest.includes("\n\n") ? rest.indexOf("\n\n") + 1 : rest.length);
  const head = rest.slice(0, headLength);
  if (head.trim() !== "" && !STARTS_WITH_KEY.test(head)) return plain;
  if (head.length > MAX_FRONTMATTER_LENGTH) {
    throw new MusterError(`its frontmatter is larger than the limit of ${MAX_FRONTMATTER_LENGTH / 1024} KB`);
  }

  const firstLine = bodyFrom(headStart).line;
  const { fields, faults } = parseHead(path, head, firstLine);
  const fence = { kind: "fence", line: firstLine - 1, quote: "---" } as const;
  if (start > 0) faults.push({ ...fence, message: "The frontmatter does not open the file" });
  if (closing === null) faults.push({ ...fence, message: "The frontmatter has no closing ---" });
  const body = bodyFrom(headStart + headLength + (closing?.[0].length ?? 0));
  return { hasFrontmatter: true, fields, body, faults };
}

function parseHead(path: string, head: string, firstLine: number): { fields: Fields; faults: Fault[] } {
  let strictFault: SyntaxFault | null = null;
  try {
    const tree = parseFlatYaml(head, firstLine) ?? parseYaml(head, firstLine);
    const isMapping = isObject(tree.value) || tree.value === null;
    if (isMapping && !CUT_BY_HASH.test(head)) return { fields: new Fields(path, tree), faults: [] };
    if (!isMapping) strictFault = new SyntaxFault("YAML", "each key needs a colon and a space", firstLine);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    strictFault = error;
  }
  const { tree, faults } = recoverFields(head, firstLine);
  if (faults.length === 0 && strictFault !== null) {
    const { line, detail } = strictFault;
    const quote = head.split("\n")[line - firstLine] ?? "";
    faults.push({ kind: "block", line, quote, message: `The frontmatter is not valid YAML: ${detail}` });
  }
  return { fields: new Fields(path, tree), faults };
}
