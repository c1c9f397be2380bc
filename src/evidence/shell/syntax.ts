/** Small questions about shell syntax. */
import type { Command, SyntaxNode } from "unbash";

export const MOST_DEPTH = 40;
const WINDOWS_PATH = /^[\w.:-]+(?:\\[\w.-]+)+$/;

/** The parser reads a nested substitution once for each level, so a line is cut where they go too deep. */
export function withinNestingLimit(text: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of text.length < 1_000 ? [] : text.matchAll(/\$[({[]|[)}\]]/g)) {
    depth = Math.max(0, depth + (bracket.length === 2 ? 1 : -1));
    if (depth > MOST_DEPTH) return text.slice(0, index);
  }
  return text;
}

export function wordsOf(node: Command): string[] {
  if (!node.name) return [];
  const { text, value } = node.name;
  // Bash would take the backslashes of `.\gradlew.bat` for escapes.
  const program = text !== value && WINDOWS_PATH.test(text) ? text.replaceAll("\\", "/") : value;
  return [program, ...node.args.map((arg) => arg.type === "Word" ? arg.value : arg.text)];
}

/** Whether a node ends in `exit` with an argument like this. */
export function exits(node: SyntaxNode | undefined, argument: RegExp): boolean {
  if (node?.type === "BraceGroup") return exits(node.body.commands.at(-1)?.command, argument);
  return node?.type === "Command" && node.name?.value === "exit" && argument.test(wordsOf(node)[1] ?? "$?");
}
