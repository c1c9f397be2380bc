/** The one module that runs the user's `git`: it only reads, never fetches, and runs nothing that a config names. */
import { causeOf, MusterError } from "../../base/errors.ts";
import type { Environment } from "../environment.ts";
import { ByteReader } from "./byte_reader.ts";
import type { Checkout } from "./checkout.ts";

/** Git is not installed, or a command failed. */
export class GitError extends MusterError {
  override readonly name: string = "GitError";
  constructor(message: string, readonly isAbsent: boolean = false) {
    super(message);
  }
}

const DIFF_GUARDS = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=all"];

/** The commands that may run, each with the options that keep it from starting another program. */
const COMMANDS = {
  "cat-file": [],
  "config": [],
  "diff-index": DIFF_GUARDS,
  "diff-tree": DIFF_GUARDS,
  "for-each-ref": [],
  "grep": ["--no-textconv", "--no-color", "--no-recurse-submodules", "--no-line-number", "--no-column"],
  "ls-files": [],
  "ls-tree": [],
  "merge-base": [],
  "rev-list": [],
  "rev-parse": [],
} as const satisfies Record<string, readonly string[]>;

type GitCommand = keyof typeof COMMANDS;

/** These pass the files of the working tree through the config's filters. */
const READS_FILES: readonly GitCommand[] = ["diff-index", "ls-files"];

/** An empty `fsmonitor` is off in every git: before 2.35, "false" would be a program's name. */
const OVERRIDES = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.quotePath=false",
  "i18n.logOutputEncoding=UTF-8",
  "log.showSignature=false",
  "protocol.allow=never",
];

/** Any other variable could point git elsewhere, as `GIT_DIR` does inside a hook. */
const INHERITED = ["PATH", "SYSTEMROOT", "DEVELOPER_DIR"];

/** A git that hangs, as on a dead network drive, is ended. */
const LONGEST_SILENCE_MS = 120_000;

export interface GitRequest {
  /** Written in muster's source. Text from anywhere else may only follow the `=` of a long option. */
  readonly options?: readonly string[];
  /** Revisions, ranges and ref patterns, from anywhere. One that looks like an option is refused. */
  readonly revisions?: readonly string[];
  /** Paths from the repository's root, from anywhere. They are never patterns. */
  readonly paths?: readonly string[];
  /** Lines for standard input. */
  readonly input?: readonly string[];
}

/** What git holds under a name. */
interface GitObject {
  /** The name that was asked for. */
  readonly name: string;
  readonly id: string;
  readonly type: string;
  readonly size: number;
  /** Null where it is larger than the limit. */
  readonly bytes: Uint8Array | null;
}

/** One repository, bare or not. Each method throws a `GitError` where git is absent or fails, unless it says otherwise. */
export class Git {
  #filtersOff: Promise<string[]> | null = null;

  constructor(readonly checkout: Checkout, private readonly environment: GitEnvironment) {}

  /** The output as it comes. Leaving the loop early ends the process. */
  async *stream(command: GitCommand, request: GitRequest = {}): AsyncGenerator<Uint8Array> {
    const child = await this.#spawn(command, request);
    const complaint = lastLine(child.stderr);
    const fed = request.input &&
      new Blob([request.input.map((line) => `${line}\n`).join("")]).stream().pipeTo(child.stdin)
        .catch(() => {});
    const watch = () => setTimeout(stop, LONGEST_SILENCE_MS, child);
    let [isRead, watchdog] = [false, watch()];
    try {
      for await (const chunk of child.stdout) {
        clearTimeout(watchdog);
        yield chunk;
        watchdog = watch();
      }
      isRead = true;
    } finally {
      clearTimeout(watchdog);
      if (!isRead) stop(child);
      await Promise.all([child.status, complaint, fed]);
    }
    const { success, code } = await child.status;
    if (!success) throw new GitError(`git ${command} failed: ${await complaint || `exit code ${code}`}`);
  }

  /** The output's lines as they come, or its records under `-z` with "\0" as the separator. */
  async *lines(command: GitCommand, request: GitRequest = {}, separator = "\n"): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of this.stream(command, request)) {
      const lines = decoder.decode(chunk, { stream: true }).split(separator);
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      yield* lines;
    }
    if (rest !== "") yield rest;
  }

  /** The whole output, for one that is known to be small. */
  async text(command: GitCommand, request: GitRequest = {}): Promise<string> {
    return await new Response(ReadableStream.from(this.stream(command, request))).text();
  }

  /** The full hash of the commit that a revision names, or null where there is none. Throws only where git is absent. */
  async commitOf(revision: string): Promise<string | null> {
    const request = { options: ["--verify", "--quiet"], revisions: [`${revision}^{commit}`] };
    const hash = (await unlessFailed(this.text("rev-parse", request)))?.trim() ?? "";
    return /^[0-9a-f]+$/.test(hash) ? hash : null;
  }

  /** The objects under some names (a hash, or `COMMIT:PATH`), in order, one in memory at a time. Missing ones are left out. */
  async *objects(names: readonly string[], limitBytes: number): AsyncGenerator<GitObject> {
    const input = names.filter((name) => !/[\0\r\n]/.test(name));
    if (input.length === 0) return;
    const chunks = this.stream("cat-file", { options: ["--batch", "--buffer"], input });
    const reader = new ByteReader(chunks);
    try {
      for (const name of input) {
        const [, id, type, digits] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(await reader.line()) ?? [];
        if (id === undefined || type === undefined) continue;
        const size = Number(digits);
        const bytes = await reader.take(size, size <= limitBytes);
        await reader.line();
        yield { name, id, type, size, bytes };
      }
    } finally {
      await chunks.return(undefined);
    }
  }

  /** The settings whose keys match a pattern, as pairs of key and value. */
  async settings(pattern: RegExp): Promise<[string, string][]> {
    const listed = await this.text("config", { options: ["--list", "-z"] });
    return listed.split("\0").flatMap((entry): [string, string][] => {
      const [key = "", ...value] = entry.split("\n");
      return pattern.test(key) ? [[key, value.join("\n")]] : [];
    });
  }

  async #spawn(command: GitCommand, request: GitRequest): Promise<Deno.ChildProcess> {
    const { options = [], revisions = [], paths = [], input } = request;
    const odd = revisions.find((revision) => /^-|\0/.test(revision));
    if (odd !== undefined) throw new GitError(`${JSON.stringify(odd)} is not a revision`);
    const { gitDir, workTree } = this.checkout;
    const filtersOff = READS_FILES.includes(command) ? await (this.#filtersOff ??= this.#filters()) : [];
    const args = [
      // Not `cwd`: with "." on the PATH, that would run a `git` that the repository holds.
      ...["-C", workTree ?? gitDir, `--git-dir=${gitDir}`, workTree ? `--work-tree=${workTree}` : "--bare"],
      ...["--no-pager", "--literal-pathspecs", "--no-replace-objects"],
      ...[...OVERRIDES, ...filtersOff].flatMap((setting) => ["-c", setting]),
      ...[command, ...COMMANDS[command], ...options, ...revisions],
      // The dashes also say that a revision is not the file of the same name.
      ...(paths.length > 0 || /^(?:rev-list|diff-)/.test(command) ? ["--", ...paths] : []),
    ];
    try {
      const stdin = input ? "piped" : "null";
      const env = gitVariables(this.environment);
      return new Deno.Command("git", { args, env, clearEnv: true, stdin, stdout: "piped", stderr: "piped" })
        .spawn();
    } catch (error) {
      const isAbsent = error instanceof Deno.errors.NotFound;
      throw new GitError(
        isAbsent ? "git is not on the PATH" : `git cannot start: ${causeOf(error)}`,
        isAbsent,
      );
    }
  }

  async #filters(): Promise<string[]> {
    const keys = (await this.settings(/^filter\./)).map(([key]) => key);
    // `-c` ends a key at its first "=", and a name that is not UTF-8 cannot be given back to git.
    if (keys.some((key) => /[=\ufffd]/.test(key))) {
      throw new GitError("a filter in git's config cannot be turned off");
    }
    return keys.map((key) => `${key}=`);
  }
}

type GitEnvironment = Pick<Environment, "home" | "variable">;

/** All the variables that git is given. */
export function gitVariables({ home, variable }: GitEnvironment): Record<string, string> {
  const passed = [
    ...INHERITED.map((name) => [name, variable(name) ?? Deno.env.get(name)]),
    ["HOME", home],
    ["XDG_CONFIG_HOME", variable("XDG_CONFIG_HOME")],
  ];
  return {
    ...Object.fromEntries(passed.filter(([, value]) => value)),
    // A partial clone would fetch what it lacks. The second stops a git too old to know the first.
    GIT_NO_LAZY_FETCH: "1",
    // Git would run `remote-NAME` for the one allowed, and no alias can have an underscore in its name.
    GIT_ALLOW_PROTOCOL: "no_protocol",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
  };
}

/** Null where the command failed. An absent git, and any other fault, is still thrown. */
export async function unlessFailed<T>(result: Promise<T>): Promise<T | null> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof GitError && !error.isAbsent) return null;
    throw error;
  }
}

async function lastLine(stream: ReadableStream<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let tail = "";
  for await (const chunk of stream) tail = (tail + decoder.decode(chunk, { stream: true })).slice(-2_000);
  const lines = tail.trim().split("\n");
  return (lines.findLast((line) => line.startsWith("fatal: ")) ?? lines.at(-1)!).replace(/^fatal: /, "");
}

function stop(child: Deno.ChildProcess): void {
  try {
    child.kill();
  } catch {
    // It has already ended.
  }
}
