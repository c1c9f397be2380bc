/** Flattens a command line into its steps, noting for each what becomes of its exit code and its output. */
import {
  type AndOr,
  type Command,
  type CommandNode,
  parse,
  type Pipeline,
  type Redirection,
  type Statement,
  type SyntaxNode,
} from "unbash";
import { getOrAdd } from "../../base/collections.ts";
import type { ShellRun } from "../../sessions/session.ts";
import { detached } from "../../text/bounded.ts";
import { joinPath } from "./paths.ts";
import { isPowerShell, powerShellAsPosix } from "./powershell.ts";
import { type Step, type View, WHOLE_VIEW } from "./step.ts";
import { exits, MOST_DEPTH, withinNestingLimit, wordsOf } from "./syntax.ts";
import { throughFilter } from "./views.ts";
import { programName, unwrap } from "./wrappers.ts";

/** What a node inherits from the nodes around it. */
type Inherited = Pick<
  Step,
  "decides" | "isPiped" | "isRepeated" | "view" | "after" | "unless" | "outputFiles" | "appends"
>;

/** What `cd` and `set` change, up to the end of a subshell. */
interface Shell {
  folder: string;
  pipefail: boolean;
  errexit: boolean;
}

const MOST_STEPS = 400;
const SHELLS = /^(?:(?:ba|z|da)?sh|nix-shell)$/;
const TOP: Inherited = {
  decides: true,
  isPiped: false,
  isRepeated: false,
  view: WHOLE_VIEW,
  after: [],
  unless: null,
  outputFiles: [],
  appends: false,
};

/** Agents run the same short commands again and again. */
const REMEMBERED = { commands: 2_000, length: 300 };
const remembered = new Map<string, readonly Step[]>();

export function parseSteps(command: string, cwd: string | null): readonly Step[] {
  if (command.length > REMEMBERED.length) return parseAnew(command, cwd);
  if (remembered.size === REMEMBERED.commands) remembered.clear();
  return getOrAdd(remembered, `${cwd?.length} ${cwd}${command}`, () => parseAnew(detached(command), cwd));
}

function parseAnew(command: string, cwd: string | null): Step[] {
  const walker = new Walker();
  const script = isPowerShell(command, cwd) ? powerShellAsPosix(command) : command;
  walker.script(script, TOP, { folder: joinPath(".", cwd ?? "."), pipefail: false, errexit: false });
  return walker.steps;
}

const parsed = new WeakMap<ShellRun, readonly Step[]>();

/** The steps of a run, parsed once for all who ask. */
export function stepsOf(run: ShellRun): readonly Step[] {
  let steps = parsed.get(run);
  if (steps === undefined) parsed.set(run, steps = parseSteps(run.command, run.cwd));
  return steps;
}

class Walker {
  readonly steps: Step[] = [];
  #depth = 0;
  /** The steps whose codes `$?` and `PIPESTATUS[0]` hold. */
  #status: { last: number | null; pipeHead: number | null } = { last: null, pipeHead: null };

  script(text: string, inherited: Inherited, shell: Shell): void {
    try {
      this.#list(parse(withinNestingLimit(text)).commands, inherited, shell);
    } catch (error) {
      // Nesting too deep for the parser leaves the steps found so far.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  #list(statements: readonly Statement[], inherited: Inherited, shell: Shell): void {
    // `run; code=$?; …; exit $code` hands the code on.
    const handsOn = exits(statements.at(-1)?.command, /\$/);
    statements.forEach((statement, index) => {
      const next = statements[index + 1]?.command;
      const isSaved = handsOn && next?.type === "Command" &&
        [...next.prefix, ...next.suffix].some((part) => "text" in part && part.text.includes("$?"));
      const isGuarded = statement.command.type === "AndOr" &&
        exits(statement.command.commands.at(-1), /^[1-9$]/);
      const decides = inherited.decides && !statement.background &&
        (!next || shell.errexit || isSaved || isGuarded);
      const isAwaited = statement.background &&
        statements.slice(index + 1, index + MOST_DEPTH).some(({ command }) =>
          command.type === "Command" && command.name?.value === "wait"
        );
      const view: View = statement.background && !isAwaited
        ? { ...inherited.view, firstLines: 0 }
        : inherited.view;
      this.#node(statement.command, { ...inherited, decides, view }, shell);
    });
  }

  #node(node: SyntaxNode, inherited: Inherited, shell: Shell): void {
    if (this.steps.length >= MOST_STEPS || this.#depth >= MOST_DEPTH) return;
    this.#depth++;
    if (node.type === "Command") this.#command(node, inherited, shell);
    else if (node.type === "AndOr") this.#andOr(node, inherited, shell);
    else if (node.type === "Pipeline") this.#pipeline(node, inherited, shell);
    else if (node.type === "Subshell") this.#list(node.body.commands, inherited, { ...shell });
    // Bash reads `((a && b))` as two subshells where it is no arithmetic.
    else if (node.type === "ArithmeticCommand") this.script(node.body, inherited, { ...shell });
    else if (node.type === "BraceGroup") this.#list(node.body.commands, inherited, shell);
    else if (node.type === "Redirected") {
      this.#node(node.command, redirected(inherited, node.redirects, shell), shell);
    } else if (node.type === "For" || node.type === "ArithmeticFor" || node.type === "While") {
      if (node.type === "While") this.#list(node.clause.commands, masked(inherited), shell);
      this.#list(
        node.body.commands,
        { ...(shell.errexit ? inherited : masked(inherited)), isRepeated: true },
        shell,
      );
    } else if (node.type === "If") {
      const first = this.steps.length;
      this.#list(node.clause.commands, masked(inherited), shell);
      const test = this.steps.length === first + 1 ? first : null;
      this.#list(node.then.commands, { ...masked(inherited), after: test === null ? [] : [test] }, shell);
      this.#list(
        node.else?.commands ?? [],
        { ...masked(inherited), unless: node.elif.length === 0 ? test : null },
        shell,
      );
    }
    this.#depth--;
  }

  #andOr({ commands, operators }: AndOr, inherited: Inherited, shell: Shell): void {
    let { after, unless } = inherited;
    const lastAlternative = operators.findLastIndex((operator, at) =>
      operator === "||" && !exits(commands[at + 1], /^[1-9$]/)
    );
    commands.forEach((command, index) => {
      const first = this.steps.length;
      const decides = inherited.decides && index > lastAlternative && operators[index - 1] !== "||";
      // Walked as if it decided, to learn which of its steps the next operator depends on.
      this.#node(command, { ...inherited, decides: true, after, unless }, shell);
      const deciding = this.steps.slice(first).filter((step) => step.decides).map((step) => step.index);
      if (!decides) { for (const at of deciding) this.steps[at] = { ...this.steps[at]!, decides }; }
      if (operators[index] === "&&") {
        [after, unless] = [operators[index - 1] === "||" ? inherited.after : [...after, ...deciding], null];
      } else {
        const fallible = [...after, ...deciding].filter((at) =>
          !/^(?:cd|echo)$/.test(this.steps[at]!.program)
        );
        [after, unless] = [inherited.after, fallible.length === 1 ? fallible[0]! : null];
      }
    });
  }

  #pipeline({ commands, prefixes }: Pipeline, inherited: Inherited, shell: Shell): void {
    const decides = inherited.decides && !prefixes.some(({ type }) => type === "Negation");
    const views = [inherited.view];
    for (const later of commands.slice(1, MOST_STEPS).reverse()) {
      views.unshift(filtered(views[0]!, later, shell));
    }
    let pipeHead: number | null = null;
    commands.slice(0, MOST_STEPS).forEach((command, index) => {
      const isLast = index === commands.length - 1;
      const own = { decides: decides && (isLast || shell.pipefail), view: views[index]!, isPiped: index > 0 };
      this.#node(command, { ...inherited, ...own }, commands.length > 1 ? { ...shell } : shell);
      if (index === 0) pipeHead = this.#status.last;
    });
    this.#status = { last: shell.pipefail ? pipeHead : this.#status.last, pipeHead };
  }

  #command(node: Command, outer: Inherited, shell: Shell): void {
    const inherited = redirected(outer, node.redirects, shell);
    this.#substitutions(node, inherited, shell);
    const typed = wordsOf(node);
    const [path, ...args] = unwrap(typed);
    if (path === undefined) return;
    const program = programName(path);
    const stdin = node.redirects.map((each) => each.type === "HereDoc" ? each.body.text : "").join("");
    const commandAt = /^(?:pwsh|powershell)$/i.test(program)
      ? args.findIndex((arg) => /^-c(?:ommand)?$/i.test(arg))
      : -1;
    if (commandAt !== -1) {
      const inner = { folder: shell.folder, pipefail: false, errexit: false };
      return this.script(powerShellAsPosix(args.slice(commandAt + 1).join(" ")), inherited, inner);
    }
    const scriptAt = SHELLS.test(program) ? args.findIndex((arg) => /^-(?:[a-z]{0,4}c|-run)$/.test(arg)) : -1;
    if (scriptAt !== -1 || SHELLS.test(program) && stdin !== "") {
      const inner = { folder: shell.folder, pipefail: false, errexit: false };
      setOptions(inner, args.slice(0, scriptAt === -1 ? undefined : scriptAt + 1));
      return this.script(scriptAt === -1 ? stdin : args[scriptAt + 1] ?? "", inherited, inner);
    }
    if (program === "eval") return this.script(args.join(" "), inherited, shell);
    if (program === "cmd" && /^\/c$/i.test(args[0] ?? "")) {
      return this.script(args.slice(1).join(" "), inherited, { ...shell });
    }
    const index = this.steps.length;
    const statusOf = args.some((arg) => /PIPESTATUS\[0\]|pipestatus\[1\]/.test(arg))
      ? this.#status.pipeHead
      : this.#status.last;
    const words = [...node.prefix.flatMap((part) => part.type === "Assignment" ? part.text : []), ...typed];
    const { folder } = shell;
    this.steps.push({ index, program, path, args, words, stdin, statusOf, folder, ...inherited });
    this.#status = { last: index, pipeHead: index };
    if (program === "cd" || program === "pushd") shell.folder = joinPath(shell.folder, args[0] ?? "~");
    else if (program === "set") setOptions(shell, args);
  }

  /** `out=$(pytest)` runs its command, and may show the output later. */
  #substitutions(node: Command, inherited: Inherited, shell: Shell): void {
    for (const assignment of node.name ? [] : node.prefix) {
      if (assignment.type !== "Assignment" || assignment.value.type !== "Word") continue;
      for (
        const part of (assignment.value.parts ?? []).flatMap((each) =>
          each.type === "DoubleQuoted" ? [...each.parts] : [each]
        )
      ) {
        if (part.type !== "CommandExpansion") continue;
        this.#list(
          part.script?.commands ?? [],
          { ...inherited, view: { ...inherited.view, filter: "lossy" } },
          { ...shell },
        );
      }
    }
  }
}

function masked(inherited: Inherited): Inherited {
  return { ...inherited, decides: false };
}

function setOptions(shell: Shell, args: readonly string[]): void {
  args.forEach((arg, index) => {
    if (/^[-+][a-z]{0,6}e/.test(arg)) shell.errexit = arg.startsWith("-");
    if (arg === "pipefail") shell.pipefail = !args[index - 1]?.startsWith("+");
  });
}

function filtered(view: View, node: CommandNode, shell: Shell): View {
  if (node.type !== "Command") return { ...view, filter: "lossy" };
  const [path = "", ...args] = wordsOf(node);
  return throughFilter(redirected({ ...TOP, view }, node.redirects, shell).view, programName(path), args);
}

function redirected(inherited: Inherited, redirects: readonly Redirection[], shell: Shell): Inherited {
  const targets = redirects.flatMap((each) =>
    each.type === "Redirect" && /^(?:&?>>?|>\|)$/.test(each.operator) && each.target
      ? [each.target.value]
      : []
  );
  if (targets.length === 0) return inherited;
  const outputFiles = targets.filter((target) => !target.startsWith("/dev/")).map((target) =>
    joinPath(shell.folder, target)
  );
  const appends = redirects.some((each) => each.type === "Redirect" && each.operator.endsWith(">>"));
  return { ...inherited, outputFiles, appends, view: { ...inherited.view, filter: "lossy" } };
}
