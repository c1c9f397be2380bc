/** What a step does to the work, other than verify it. */
import { wordSet } from "../../base/collections.ts";
import { anyOf } from "../patterns.ts";
import { joinPath } from "./paths.ts";
import type { Step } from "./step.ts";

/**
 * - `write`, `delete`: it changes or removes files (a redirect, `sed -i`, `tee`, `patch`, `mv`, `rm`, a script that writes).
 * - `format`: a formatter or a lint fixer rewrites files without changing what they do.
 * - `stash`, `unstash`: uncommitted work is put aside, or brought back.
 * - `revert`: work is thrown away, or other code is checked out (`git checkout`, `restore`, `reset --hard`).
 * - `commit`: history moves on (`git commit`, `rebase`, `merge`, `pull`).
 * - `execute`: it runs a program or script of the project that is no known runner.
 */
type EffectKind =
  | "write"
  | "delete"
  | "format"
  | "stash"
  | "unstash"
  | "revert"
  | "commit"
  | "execute";

/** What one step of a shell command line does to the work, other than verify it. */
export interface ShellEffect {
  readonly kind: EffectKind;
  /** Its place among the steps of the command line, from 0. */
  readonly step: number;
  /** The files concerned, joined to the folder of the step like `Scope.folder`. Empty where they are not named. */
  readonly paths: readonly string[];
  /** The text that a write puts in (a heredoc, a `sed` script), or a script given inline, bounded in length. Else empty. */
  readonly text: string;
  /** A write replaces its file, as a heredoc does and `sed -i` or `>>` does not. */
  readonly isWhole?: boolean;
}

/** Programs that neither change the project's files nor run its code. */
const INERT = wordSet(
  `cd pushd popd ls ll cat head tail less more grep egrep fgrep rg ag find fd tree wc sort uniq cut tr
  awk sed jq yq diff cmp echo printf pwd which type command whereis file stat du df date sleep wait true false test [ set
  export unset source . mkdir rmdir touch chmod chown ln nl tee basename dirname realpath readlink env printenv ps pgrep
  kill pkill lsof gh git open exit read xxd od strings column comm uname whoami id hostname man tar unzip zip gzip
  md5sum sha256sum shasum apt apt-get brew pip pip3 rm mv cp patch`,
);
const TYPES_TEXT = wordSet("cat echo printf");
const INTERPRETERS = wordSet("python node ruby perl php deno bun");
const FORMATTERS = wordSet(
  "prettier black isort gofmt gofumpt goimports rustfmt clang-format shfmt dprint oxfmt stylua swiftformat pint",
);
const SCRIPT_WRITES = anyOf(
  /\.write_text\(/,
  /\bopen\([^\n]{1,200}?,\s?(?:mode=)?["'][wa]/,
  /writeFile(?:Sync)?\(/,
  /writeTextFile/,
  /File\.write\(/,
);
const QUOTED_FILE = /["']([\w@./~-]{1,200}\.[a-zA-Z]{1,6})["']/g;
const TEXT_LENGTH = 24_000;

export function effectsOf(step: Step, previous: Step | undefined): ShellEffect[] {
  const effect = (kind: EffectKind, paths: readonly string[] = [], text = ""): ShellEffect => ({
    kind,
    step: step.index,
    paths: paths.map((path) => joinPath(step.folder, path)),
    text: text.slice(0, TEXT_LENGTH),
  });
  const { program, args } = step;
  const operands = args.filter((arg) => !arg.startsWith("-") && arg !== "");
  const typed = step.stdin || (program === "echo" || program === "printf" ? args.join(" ") : "");
  const written = step.outputFiles.length === 0 ? [] : [{
    ...effect("write", [], typed),
    paths: step.outputFiles,
    isWhole: !step.appends && TYPES_TEXT.has(program),
  }];

  if (program === "git") return gitEffects(args).map(([kind, paths]) => effect(kind, paths));
  if (program === "rm") return [effect("delete", operands)];
  if (program === "mv") return [effect("delete", operands.slice(0, -1)), effect("write", operands.slice(-1))];
  if (program === "cp") return [effect("write", operands.slice(-1))];
  if (program === "patch") return args.includes("--dry-run") ? [] : [effect("write", [], step.stdin)];
  if (program === "tee") {
    // What it copies from a program is a log, not the project's text.
    if (step.isPiped && !TYPES_TEXT.has(previous?.program ?? "")) return [];
    const isWhole = !args.includes("-a") && !args.includes("--append");
    return [{ ...effect("write", operands, step.stdin || previous?.stdin), isWhole }];
  }
  if (
    (program === "sed" || program === "perl") && args.some((arg) => /^-(?:[a-zE0]{0,4}i|-in-place)/.test(arg))
  ) {
    const files = operands.slice(1).filter((arg) => /^[\w@./~*$-]+$/.test(arg) && !/^s\//.test(arg));
    return [effect("write", files, operands.filter((arg) => !files.includes(arg)).join("\n"))];
  }
  if (INERT.has(program)) return written;
  if (
    FORMATTERS.has(program) ||
    operands.slice(0, 2).some((word) => /^(?:fmt|format|fix$|spotlessApply|spotless:apply)\b/.test(word))
  ) {
    return [effect("format")];
  }
  if (
    /^(?:install|add|i|sync|mod|get)$/.test(operands[0] ?? "") ||
    /^(?:--version|--help|version)$/.test(args[0] ?? "")
  ) return [];
  const script = INTERPRETERS.has(program)
    ? step.stdin || (/^-[ce]$/.test(args[0] ?? "") ? args[1] ?? "" : "")
    : "";
  if (!SCRIPT_WRITES.test(script)) {
    return [
      effect(
        "execute",
        step.path.includes("/") && !INTERPRETERS.has(program) ? [step.path] : operands.slice(0, 1),
        script,
      ),
    ];
  }
  // The script may also try out what it wrote.
  return [effect("write", filesNamedIn(script), script), effect("execute")];
}

/** The files that a script names in quotes. */
export function filesNamedIn(script: string): string[] {
  return [...new Set([...script.matchAll(QUOTED_FILE)].map((match) => match[1]!))].slice(0, 20);
}

export function writesFiles(script: string): boolean {
  return SCRIPT_WRITES.test(script);
}

function gitEffects(all: readonly string[]): [EffectKind, string[]][] {
  const start = all.findIndex((arg, index) => !arg.startsWith("-") && !/^-[Cc]$/.test(all[index - 1] ?? ""));
  const [verb, ...args] = all.slice(start);
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const files = args.includes("--")
    ? args.slice(args.indexOf("--") + 1)
    : operands.filter((arg) => /\.\w+$|^\.$/.test(arg));
  switch (verb) {
    case "stash":
      if (/^(?:pop|apply)$/.test(args[0] ?? "")) return [["unstash", []]];
      return /^(?:list|show|drop|clear|branch)$/.test(args[0] ?? "") ? [] : [["stash", []]];
    case "commit":
    case "rebase":
    case "merge":
    case "pull":
    case "cherry-pick":
      return [["commit", []]];
    case "rm":
      return args.includes("--cached") ? [] : [["delete", operands]];
    case "mv":
      return [["delete", operands.slice(0, -1)], ["write", operands.slice(-1)]];
    case "apply":
      return args.includes("--check") || args.includes("--cached") ? [] : [["write", []]];
    case "checkout":
    case "restore":
      return files.length === 0 || args.includes("--staged") ? [] : [["revert", files]];
    case "reset":
      return args.includes("--hard") ? [["revert", []]] : [];
    default:
      return [];
  }
}
