/** Finds what the text of a definition points at: files, tasks, other definitions and names in the code. */
import type { Passage } from "../../definitions/definition.ts";
import { type Line, linesOf } from "../text/lines.ts";
import { drawnPaths } from "./drawn_trees.ts";
import { INSTALLS, STATED_MANAGER, STATED_VERSION } from "./facts.ts";

export interface Mention {
  /** `argument` is a path in a block of commands, and `drawn` one in a drawing of a tree. */
  readonly kind:
    | "link"
    | "import"
    | "path"
    | "argument"
    | "drawn"
    | "command"
    | "identifier"
    | "agent"
    | "skill"
    | "rule"
    | "version"
    | "manager";
  /** As it stands in its line. */
  readonly written: string;
  /** Without an anchor, a line number or the like. In a drawing, with the folders above it. */
  readonly target: string;
  /** Its passage, and its own place among the lines there. */
  readonly page: PageLines;
  readonly index: number;
  /** The place of the heading above it, or -1. */
  readonly heading: number;
}

/** The lines of a passage. They take more memory than its text, so they can be let go, and read again if needed. */
export class PageLines {
  #lines: readonly Line[] | null = null;

  constructor(private readonly passage: Passage) {}

  get lines(): readonly Line[] {
    return this.#lines ??= linesOf([this.passage]);
  }

  release(): void {
    this.#lines = null;
  }
}

export function lineOf({ page, index }: Mention): Line {
  return page.lines[index]!;
}

type Add = (kind: Mention["kind"], written: string, target?: string) => void;

const MAX_LINE_LENGTH = 4000;
const SHELL = /^(?:|bash|sh|shell|zsh|console|fish|powershell|pwsh)$/;
const PLAIN = /^(?:|text|txt|plain|plaintext|tree|bash|sh)$/;
const CODE_SPAN = /(?<!`)(`{1,3})([^`]{1,300})\1(?!`)/g;
const LINK =
  /\]\((?:<([^<>]{1,300})>|((?:[^\s()]|\([^\s()]{0,60}\)){1,300}))(?: "[^"]{0,200}")?\)|^\[[^\]^]{1,80}\]: (\S{1,300})$/g;
const IMPORT = /(?<!\S)@([\w.][\w./-]{0,200}\.[A-Za-z]{1,8})(?![\w/@-]|\.\w)/g;
const BARE_PATH =
  /(?<![^\s("*])(?:\.{0,2}[\w-]{1,60}\/|\.{1,2}\/){1,12}[\w.-]{1,80}\.[a-z]{1,5}(?![\w/-]|\.\w)/g;
const PATH = /^[\p{L}\p{N}_.@*/[\](){},+-]+$/u;
const FILE_NAME = /[\w*}]\.[A-Za-z][\w{},]{0,11}$|^\.[a-z][\w.-]+$/;
const RUNNER = /\b(?:npm|pnpm|yarn|bun|deno|make|just|task|mise|cargo|composer) /;
/** The commands that are plainly commands without backticks. */
const BARE_COMMAND = /\b(?:(?:npm|pnpm|yarn|bun|mise) run|deno task) [a-z][\w:-]*\w(?![\w/]|\.\w)/g;
const IN_SKILL_FOLDER = /\$\{CLAUDE_SKILL_DIR\}\/([\w./-]{1,200}\.\w{1,8})(?![\w/-])/;
const KIND_OF_NAME = /^ (?:class|interface|struct|trait|enum|function|method)\b/;
const IDENTIFIER = /^(?:new |class |@|<)?([A-Za-z_][\w.:]{4,80})(?:<[\w, ]*>)?(?:\([^()]*\).{0,20}| ?\/?>)?$/;
const COMPOUND = /[a-z]\d{0,9}[A-Z]|[A-Za-z]_[A-Za-z]/;
const NAMED =
  /(?<![\w/.-])[`*]{0,2}[@$]?([a-z][a-z0-9-]{1,60})[`*]{0,2} (sub-?agent|agent|skill|rule)\b(?!s)|\b(subagent_type|agent|skill)(?:[:=] ?["'`]|:? `)([a-z][a-z0-9-]{1,60})["'`]|(?<![^\s`(])[/$]([a-z][a-z0-9-]{2,60})(?![\w/:-]|\.\w)/g;

/** A line with none of these marks can mention only a package manager, a task or a definition, by these words. */
const MENTION_MARK = /[`@\]/$]|.\d/;
const MENTION_WORD = /\b(?:uses? |agent|subagent|skill|rule|run |task )|package manager/i;

/** `hasImports`: its host takes `@path` to bring in a file. */
export function mentionsIn(page: PageLines, hasImports: boolean): Mention[] {
  const { lines } = page;
  const mentions: Mention[] = [];
  let [index, heading] = [0, -1];
  const add: Add = (kind, written, target = written) =>
    mentions.push({ kind, written, target, page, index, heading });

  while (index < lines.length) {
    const { text, role, fence } = lines[index]!;
    if (fence === undefined) {
      if (role === "heading") heading = index;
      const isSaid = role !== "aside" || text[0] === "|" || text[0] === ">";
      if (isSaid && text.length <= MAX_LINE_LENGTH && mayMention(text)) {
        readProse(text, hasImports, add);
      }
      index++;
      continue;
    }
    const start = index;
    let end = start;
    while (lines[end]?.fence === fence) end++;
    const drawn = PLAIN.test(fence.language) ? drawnPaths(lines.slice(start, end)) : [];
    for (const { at, name, path } of drawn) {
      index = start + at;
      add("drawn", name, path);
    }
    if (drawn.length === 0 && SHELL.test(fence.language)) {
      for (index = start; index < end; index++) {
        readCommand(lines[index]!.text.replace(/(?:^|\s)#.*/, ""), add);
      }
    }
    index = end;
  }
  return mentions;
}

function mayMention(text: string): boolean {
  return MENTION_MARK.test(text) || MENTION_WORD.test(text);
}

function readProse(text: string, hasImports: boolean, add: Add): void {
  for (const [stated] of /\d/.test(text) ? text.matchAll(STATED_VERSION) : []) add("version", stated);
  if (/npm|yarn|bun|uv|poetry|pipenv|pdm/i.test(text)) {
    for (const [, name] of text.matchAll(STATED_MANAGER)) add("manager", name!);
  }
  let prose = text;
  if (text.includes("`")) {
    prose = text.replace(CODE_SPAN, (span: string, _, code: string, at: number) => {
      // The label of a link says again where it leads.
      const following = text.slice(at + span.length, at + span.length + 12);
      if (!following.startsWith("](")) readCode(code.trim(), KIND_OF_NAME.test(following), add);
      return "`";
    });
  }
  if (prose.includes("](") || prose.includes("]: ")) {
    for (const [, ...forms] of prose.matchAll(LINK)) {
      const written = forms.find(Boolean)!.replace(/^mdc:/, "").replace(/[#?].*/, "");
      const path = withoutPosition(written);
      if (/[./]/.test(path) && !/^[a-z][\w+.-]*:|^\/\/|^www\./i.test(path)) add("link", path, decoded(path));
    }
    prose = prose.replace(/\[[^[\]]{0,300}\]\([^\s]{0,300}/g, "");
  }
  if (prose.includes("@")) {
    for (const [, path] of prose.matchAll(IMPORT)) add(hasImports ? "import" : "path", path!);
  }
  for (const [path] of prose.includes("/") ? prose.matchAll(BARE_PATH) : []) add("path", path);
  for (const [command] of / run | task /.test(prose) ? prose.matchAll(BARE_COMMAND) : []) {
    add("command", command);
  }
  if (!/agent|skill| rule|(?:^|[ `(])[/$][a-z]/.test(text)) return;
  for (const [, before, noun, key, after, called] of text.matchAll(NAMED)) {
    const kind = noun === "rule" ? noun : (noun ?? key)?.includes("agent") ? "agent" : "skill";
    add(kind, (before ?? after ?? called)!);
  }
}

/** `isCalledCode`: the text says that it is a class or the like. */
function readCode(code: string, isCalledCode: boolean, add: Add): void {
  const path = withoutPosition(code).replace(/^@(?=[.\w-]+\/.*\.\w+$)/, "");
  const isPath = PATH.test(path) && (path.includes("/") || FILE_NAME.test(path));
  if (isPath) add("path", path);
  if (isPath && /\/|\.[a-z]{1,5}$/.test(path)) return;
  const names = IDENTIFIER.exec(code)?.[1]?.split(/\.|::/);
  if (names === undefined) return /[ $]/.test(code) ? readCommand(code, add) : undefined;
  for (const name of names) {
    const isName = COMPOUND.test(name) || (names.length === 1 && (isCalledCode || code.endsWith("()")));
    if (isName && /^\w{6,}$/.test(name)) add("identifier", name);
  }
}

function readCommand(command: string, add: Add): void {
  if (command.length > MAX_LINE_LENGTH) return;
  if (RUNNER.test(command)) add("command", command);
  const manager = INSTALLS.exec(command)?.[1];
  if (manager !== undefined) add("manager", manager);
  if (!command.includes("/") || /^(?:mkdir|touch|rm|cp|mv|echo|curl|git)\b/.test(command)) return;
  for (const word of command.replace(/(?:>| -o| --out\w*).*/, "").split(/[\s"'=]+/)) {
    const own = IN_SKILL_FOLDER.exec(word)?.[1];
    if (own !== undefined) add("link", own);
    if (/^[\w.][\w.-]*\/[\w./-]+$/.test(word)) add("argument", word.replace(/\/\.\.\.$/, ""));
  }
}

/** Without `:12`, `#L12` or `::symbol`. */
function withoutPosition(path: string): string {
  return path.replace(/(\.\w{1,8})(?::{1,2}[\w:,.()-]{1,80}|#[\w-]{0,80})$/, "$1");
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The words around a mention. */
interface Surroundings {
  /** Its own sentence, up to it and after it. */
  readonly before: string;
  readonly after: string;
  /** The line that introduces its list or block, and the heading above. */
  readonly above: string;
}

/** How far up a lead-in is looked for, in lines. */
const MAX_LIST_LENGTH = 60;
/** How much of a line is looked at, in characters. */
const REACH = 300;

export function surroundingsOf({ written, page: { lines }, index, heading }: Mention): Surroundings {
  const own = lines[index]!;
  const isWrapped = (first?: Line, second?: Line): boolean =>
    first?.role === "prose" && second?.role === "prose" && second.line === first.line + 1 &&
    !second.isItem;
  const at = own.text.indexOf(`\`${written}`) + 1 || Math.max(0, own.text.indexOf(written));
  const earlier = isWrapped(lines[index - 1], own) ? `${lines[index - 1]!.text.slice(-REACH)} ` : "";
  const later = isWrapped(own, lines[index + 1]) ? ` ${lines[index + 1]!.text.slice(0, REACH)}` : "";
  const sentenceEnd = /(?<!\be\.g|\bi\.e)[.!?] (?=[^a-z])|。/;
  const words = (text: string): string => text.replace(/(?<![\w.@-])[\w.@-]{0,80}\/[\w./-]{0,200}/g, "");

  let start = index;
  const isPart = (line: Line): boolean =>
    own.fence === undefined
      ? line.isItem || line.indent > 0 || line.text[0] === "|"
      : line.fence !== undefined;
  const opensList = (line: Line): boolean => line.indent < own.indent && line.text.endsWith(":");
  while (start > 0 && index - start < MAX_LIST_LENGTH && isPart(lines[start]!) && !opensList(lines[start]!)) {
    start--;
  }
  if (own.fence !== undefined && start > 0) start--;
  const leadIn = start < index ? lines[start]!.text.slice(-REACH).split(sentenceEnd).at(-1)! : "";
  return {
    before: words((earlier + own.text.slice(Math.max(0, at - REACH), at)).split(sentenceEnd).at(-1)!),
    after: words(
      (own.text.slice(at + written.length).slice(0, REACH) + later).split(sentenceEnd, 1).join(""),
    ),
    above: words(`${leadIn}\n${lines[heading]?.text.slice(0, REACH) ?? ""}`),
  };
}
