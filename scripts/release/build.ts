import { dirname, join } from "node:path";
import { MusterError } from "../../src/base/errors.ts";
import { ROOT, runTool, withScratchFolder } from "./tools.ts";

const V8_FLAGS = [
  // On a machine with memory to spare, V8 lets garbage grow to several times what is live.
  "--heap-growing-percent=10",
  // Garbage also piles up while a large heap is marked bit by bit.
  "--no-incremental-marking",
  // For src/sources/logs/garbage.ts, which the flag above makes necessary.
  "--expose-gc",
  // It starts with a heap so small that a short command spends a quarter of its time collecting.
  "--initial-old-space-size=64",
  "--min-semi-space-size=8",
  "--max-semi-space-size=8",
  // Deno's code cache then holds every function, and not only each module's top level.
  "--no-lazy",
  // A pattern is otherwise compiled twice, the first time for an interpreter.
  "--no-regexp-tier-up",
  // Few functions are hot enough to repay the optimising compilers, which take a core from the workers.
  "--invocation-count-for-maglev=2000",
  "--invocation-count-for-turbofan=300000",
];

/** All that muster may do: no native libraries, no system information, no remote code. See docs/install.md. */
export const RUNTIME_FLAGS = [
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-net",
  "--allow-run",
  "--no-prompt",
  "--unstable-kv",
  `--v8-flags=${V8_FLAGS.join(",")}`,
  // Or Deno would apply the deno.json of whichever project muster runs in.
  "--no-config",
];

export const ENTRY_MODULE = "main.js";

/**
 * Not `--minify`, which inlines a `using` variable that is read once, so that a lock is never released. Nor
 * `--keep-names`, under which the CommonJS libraries can no longer `require` Node's modules.
 */
const BUNDLE = ["bundle", "--quiet"];

/** Writes the whole program, with its libraries, as one module that can run from a URL. */
export async function bundle(output: string): Promise<void> {
  Deno.mkdirSync(dirname(output), { recursive: true });
  await runTool(Deno.execPath(), [...BUNDLE, "--output", output, join(ROOT, "main.ts")]);
  // The bundler's `require` insists on a file's address. It only ever loads Node's modules, so any will do.
  const code = Deno.readTextFileSync(output)
    .replace("createRequire(import.meta.url)", 'createRequire("file:///C:/muster.js")');
  Deno.writeTextFileSync(output, code);
}

/** Writes the same in parts, which start several times faster: a command loads only the parts that it needs. */
async function bundleInParts(folder: string): Promise<void> {
  await runTool(Deno.execPath(), [...BUNDLE, "--code-splitting", "--outdir", folder, join(ROOT, "main.ts")]);
}

/** Parts for `deno run`, which at every start reads each module that it can see an import of, however lazy. */
export async function bundleForRunning(folder: string): Promise<void> {
  await bundleInParts(folder);
  for (const { name } of Deno.readDirSync(folder)) {
    const code = Deno.readTextFileSync(join(folder, name));
    const lazy = code.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");
    Deno.writeTextFileSync(join(folder, name), withLateBuiltIns(lazy));
  }
}

/** Commander and the bundler import some of Node's modules that muster seldom needs. They take 30 ms to load. */
function withLateBuiltIns(code: string): string {
  const builtIn = "globalThis.process.getBuiltinModule";
  return code
    .replace(
      /^import \{ createRequire as (__deno_internal_createRequire) \} from "node:module";$/m,
      `const $1 = () => (name) => ${builtIn}(name);`,
    )
    .replace(
      /^import (\w+) from ("node:(?:fs|child_process)");$/gm,
      `const $1 = new Proxy({}, { get: (_, key) => ${builtIn}($2)[key] });`,
    )
    .replace(
      /^import \{ (?:\w+ as )?(stripVTControlCharacters\d*) \} from "node:util";$/gm,
      `const $1 = (text) => ${builtIn}("node:util").stripVTControlCharacters(text);`,
    );
}

export interface CompileOptions {
  readonly output: string;
  readonly triple: string;
  /** An older Deno that can serve as its own runtime, for a machine that cannot download one. */
  readonly rehearseWith?: string | undefined;
}

/** Writes an executable. */
export async function compile({ output, triple, rehearseWith }: CompileOptions): Promise<void> {
  if (rehearseWith !== undefined && triple !== Deno.build.target) {
    throw new MusterError(`A rehearsal can only build for this machine: pass --target ${Deno.build.target}`);
  }
  Deno.mkdirSync(dirname(output), { recursive: true });
  const args = ["compile", "--no-check", ...RUNTIME_FLAGS, "--output", output];
  await withScratchFolder(async (parts) => {
    await bundleInParts(parts);
    if (rehearseWith === undefined) await compileFor(triple, args, parts);
    else await rehearse(rehearseWith, args, parts);
  });
}

async function compileFor(triple: string, args: readonly string[], parts: string): Promise<void> {
  try {
    await runTool(Deno.execPath(), [...args, "--target", triple, ENTRY_MODULE], { cwd: parts });
  } catch (error) {
    if (!(error instanceof MusterError && /denort/i.test(error.message))) throw error;
    throw new MusterError(
      `Deno's runtime for ${triple} could not be downloaded, and \`deno compile\` needs it.\n` +
        "Build on a machine with internet access, or use `deno task install`, which needs no runtime.\n\n" +
        error.message,
    );
  }
}

/** Deno 1.41 has the newer built-ins only behind flags, and knows `using` only in TypeScript. */
async function rehearse(oldDeno: string, args: readonly string[], parts: string): Promise<void> {
  const asTypeScript = (name: string): string => name.replace(/\.js$/, ".ts");
  const names = [...Deno.readDirSync(parts)].map(({ name }) => name);
  for (const name of names) {
    const code = Deno.readTextFileSync(join(parts, name))
      .replace(/(?<="\.\/)[\w-]+\.js(?=")/g, (part) => names.includes(part) ? asTypeScript(part) : part);
    Deno.writeTextFileSync(join(parts, asTypeScript(name)), code);
  }
  Deno.copyFileSync(join(ROOT, "scripts", "release", "old_runtime.js"), join(parts, "old_runtime.js"));
  const entry = join(parts, asTypeScript(ENTRY_MODULE));
  Deno.writeTextFileSync(entry, `import "./old_runtime.js";\n${Deno.readTextFileSync(entry)}`);
  const withNewerBuiltIns = args.map((arg) =>
    arg.replace("--v8-flags=", "$&--harmony-set-methods,--harmony-iterator-helpers,")
  );
  const env = { DENORT_BIN: oldDeno, DENO_DIR: join(parts, "cache"), DENO_NO_UPDATE_CHECK: "1" };
  await runTool(oldDeno, [...withNewerBuiltIns, "--unstable-fs", entry], { cwd: parts, env });
}
