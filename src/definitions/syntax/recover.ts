import { asObject } from "../../base/json.ts";
import type { Tree } from "./fields.ts";
import { SyntaxFault } from "./syntax_fault.ts";
import { parseYaml, withoutTabIndents } from "./yaml.ts";

/** A fault in frontmatter. Hosts differ in which kinds they forgive. */
export interface Fault {
  /** `colon`, `line`: quotes would mend it. `comment`: valid, but cut short. `block`, `fence`: the structure is broken. */
  readonly kind: "colon" | "line" | "comment" | "block" | "fence";
  readonly message: string;
  readonly line: number;
  readonly quote: string;
}

interface RecoveredField {
  readonly key: string;
  readonly line: number;
  /** What follows the colon, then each further line. */
  readonly lines: string[];
}

const KEY = /^([A-Za-z_][\w-]*)[ \t]*:(?!\/\/)/;

/** Lines of an example dialogue look like keys. */
const DIALOGUE_KEY = /^(?:user|assistant|examples?|commentary|Context|Note)$/;

/** Reads broken frontmatter a field at a time, so that one bad value costs nothing but its own structure. */
export function recoverFields(head: string, firstLine: number): { tree: Tree; faults: Fault[] } {
  const entries = splitEntries(withoutTabIndents(head), firstLine);
  const faults: Fault[] = [];
  const values = entries.map((entry) => {
    const { value, fault } = readEntry(entry);
    if (fault) faults.push({ ...fault, line: entry.line, quote: `${entry.key}:${entry.lines[0]}` });
    return [entry.key, value];
  });
  const lines = new Map(entries.map((entry) => [entry.key, entry.line]));
  const locate: Tree["locate"] = ([key]) => ({
    line: lines.get(String(key)) ?? firstLine,
    keepsLines: false,
  });
  return { tree: { value: Object.fromEntries(values), locate }, faults };
}

function splitEntries(head: string, firstLine: number): RecoveredField[] {
  const entries: RecoveredField[] = [];
  for (const [index, text] of head.trimEnd().split("\n").entries()) {
    const [written, key] = KEY.exec(text) ?? [];
    const current = entries.at(-1);
    if (written === undefined || key === undefined) current?.lines.push(text);
    else if (current?.key === "description" && DIALOGUE_KEY.test(key)) current.lines.push(text);
    else entries.push({ key, line: firstLine + index, lines: [text.slice(written.length)] });
  }
  return entries;
}

function readEntry(
  { key, lines }: RecoveredField,
): { value: unknown; fault?: Pick<Fault, "kind" | "message"> } {
  const written = lines.filter((line) => line.trim() !== "" && !line.startsWith("#"));
  const raw = written.map((line) => line.trim()).join("\n");
  if (key.toLowerCase() === "description" && /^[^"'|>#][^\n]*? #[^\s#]/.test(raw) && !raw.includes(": ")) {
    const message = `YAML reads " #" as the start of a comment, which cuts the description short`;
    return { value: raw, fault: { kind: "comment", message } };
  }
  try {
    const parsed = asObject(parseYaml(`${key}: ${lines.join("\n").replace(/^ /, "")}`).value);
    if (Object.keys(parsed).length === 1) return { value: Object.values(parsed)[0] };
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
  }
  const isList = written.length > 0 && written.every((line) => line.trimStart().startsWith("- "));
  const value = isList
    ? written.map((line) => unquote(line.trim().slice(2)))
    : unquote(raw.replace(/^[|>][-+]?\n/, ""));
  const fault = written.length > 1
    ? {
      kind: "block",
      message: `The value of "${key}" runs over several lines and is not valid YAML`,
    } as const
    : {
      kind: /^\w.*: /.test(raw) ? "colon" : "line",
      message: `The value of "${key}" is not valid YAML: it needs quotes, or its quotes do not match`,
    } as const;
  return { value, fault };
}

function unquote(text: string): string {
  return /^["']/.test(text) && text.length > 1 && text.at(-1) === text[0] ? text.slice(1, -1) : text;
}
