/** What PowerShell's own commands do, as the POSIX commands that do the same. */
import { wordSet } from "../../base/collections.ts";

const ALIASES: Readonly<Record<string, string>> = Object.fromEntries(
  `sl chdir:set-location|gc type:get-content|select:select-object|sls:select-string|tee:tee-object|ac:add-content|ni:new-item|
  del erase rd ri rm rmdir:remove-item|move mi mv:move-item|copy cpi cp:copy-item|ren:rename-item|% foreach:foreach-object|
  ? where:where-object|measure:measure-object|dir gci:get-childitem`.split("|").flatMap((row) => {
    const [names, cmdlet] = row.trim().split(":");
    return names!.split(" ").map((name) => [name, cmdlet!]);
  }),
);
const SWITCHES = wordSet(
  "force recurse raw append nonewline passthru wait nonewwindow simplematch casesensitive notmatch quiet whatif rf r f",
);
/** Verbs whose commands neither change a file nor run the project's code. */
const HARMLESS =
  /^(?:get|test|format|sort|group|convert\w*|resolve|join|split|compare|where|import|measure|stop|wait)-|^(?:start-sleep|set-(?:executionpolicy|strictmode|variable))$/;

class Parameters {
  readonly #named = new Map<string, string[]>();
  readonly #bare: string[][] = [];

  /** Each argument is a list, as `a,b` is. */
  constructor(args: readonly string[][]) {
    for (let at = 0; at < args.length; at++) {
      const name = /^-([a-z]+)(?::.*)?$/i.exec(args[at]![0] ?? "");
      if (name === null) this.#bare.push(args[at]!);
      else {
        const key = name[1]!.toLowerCase();
        this.#named.set(key, SWITCHES.has(key) || name[0].includes(":") ? [] : args[++at] ?? []);
      }
    }
  }

  has(name: string): boolean {
    return this.#named.has(name);
  }

  named(...names: string[]): string[] | undefined {
    return names.map((name) => this.#named.get(name)).find(Boolean);
  }

  /** The values under one of these names, else the next that has no name. */
  take(...names: string[]): string[] {
    return this.named(...names) ?? this.#bare.shift() ?? [];
  }
}

/** A command's words, and the file that takes its output. */
interface PosixCommand {
  readonly words: readonly string[];
  readonly output?: { readonly path: string; readonly appends: boolean };
}

/** Null for a program that is no cmdlet, or one that muster knows as a runner. */
export function cmdletAsPosix(name: string, args: readonly string[][]): PosixCommand | null {
  const lower = name.toLowerCase();
  const cmdlet = Object.hasOwn(ALIASES, lower) ? ALIASES[lower]! : lower;
  const given = new Parameters(args);
  const path = (): string[] => given.take("path", "literalpath", "filepath");
  if (given.has("whatif")) return { words: ["true"] };
  switch (cmdlet) {
    case "set-location":
    case "push-location":
      return { words: ["cd", ...path()] };
    case "pop-location":
      return { words: ["popd"] };
    case "write-host":
    case "write-output":
    case "write-error":
      return { words: ["echo", ...given.take("object", "inputobject")] };
    case "get-content":
      return {
        words: [
          ...ends(given.named("totalcount", "head", "first"), given.named("tail", "last")) ?? ["cat"],
          ...path(),
        ],
      };
    case "select-object":
      return { words: ends(given.named("first"), given.named("last")) ?? ["awk"] };
    case "select-string":
      return {
        words: ["grep", given.has("notmatch") ? "-viE" : "-iE", given.take("pattern").join("|"), ...path()],
      };
    case "out-string":
    case "out-host":
    case "foreach-object":
      return { words: ["cat"] };
    case "out-null":
      return { words: ["cat"], output: { path: "/dev/null", appends: false } };
    case "tee-object":
      return { words: ["tee", ...given.has("variable") ? [] : path()] };
    case "new-item":
    case "set-content":
    case "add-content":
    case "out-file": {
      const [file = "", value] = [path()[0], given.take("value", "inputobject")];
      if (cmdlet === "new-item" && value.length === 0) return { words: ["touch", file] };
      const output = { path: file, appends: cmdlet === "add-content" || given.has("append") };
      return { words: value.length === 0 ? ["cat"] : ["echo", value.join("\n")], output };
    }
    case "remove-item":
      return { words: ["rm", ...path()] };
    case "move-item":
    case "copy-item":
      return { words: [cmdlet === "move-item" ? "mv" : "cp", ...path(), ...given.take("destination")] };
    case "rename-item": {
      const [from = ""] = path();
      return { words: ["mv", from, from.replace(/[^/]*$/, "") + given.take("newname")[0]] };
    }
    case "start-process":
      return { words: [...path(), ...given.take("argumentlist").flatMap((each) => each.split(" "))] };
    default:
      return HARMLESS.test(cmdlet) ? { words: ["awk"] } : null;
  }
}

function ends(first: string[] | undefined, last: string[] | undefined): string[] | null {
  return first ? ["head", "-n", ...first] : last ? ["tail", "-n", ...last] : null;
}
