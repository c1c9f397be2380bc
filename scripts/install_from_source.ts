/**
 * `deno task install [--root DIR]`: puts `muster` where `deno install` would. That command's launcher needs
 * the checkout to stay and Deno to be on PATH, which it is not under npx. This one needs neither.
 */
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { MusterError } from "../src/base/errors.ts";
import { bundleForRunning, ENTRY_MODULE, RUNTIME_FLAGS } from "./release/build.ts";
import { replaceFolder, runScript } from "./release/tools.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const RUN = `run --quiet ${RUNTIME_FLAGS.join(" ")}`;

function binFolder(flag: string | undefined): string {
  const home = Deno.env.get(IS_WINDOWS ? "USERPROFILE" : "HOME");
  const root = flag || Deno.env.get("DENO_INSTALL_ROOT") || (home && join(home, ".deno"));
  if (!root) throw new MusterError("There is no home folder to install in: pass --root DIR");
  const folder = resolve(Deno.env.get("INIT_CWD") ?? ".", root);
  return basename(folder) === "bin" ? folder : join(folder, "bin");
}

function shellLauncher(program: string): string {
  const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;
  return `#!/bin/sh
deno=${quoted(Deno.execPath())}
[ -x "$deno" ] || deno=deno
DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1 exec "$deno" ${RUN} ${quoted(program)} "$@"
`;
}

function windowsLauncher(program: string): string {
  const lines = ["@setlocal", "@set DENO_NO_UPDATE_CHECK=1", "@set DENO_NO_PACKAGE_JSON=1"];
  return [...lines, `@"${Deno.execPath()}" ${RUN} "${program}" %*`, ""].join("\r\n");
}

await runScript(async () => {
  const { values } = parseArgs({ options: { root: { type: "string" } } });
  const folder = binFolder(values.root);
  const library = join(dirname(folder), "lib", "muster");
  await replaceFolder(library, bundleForRunning);
  const program = join(library, ENTRY_MODULE);

  const launcher = join(folder, IS_WINDOWS ? "muster.cmd" : "muster");
  Deno.mkdirSync(folder, { recursive: true });
  // A rename replaces a running binary, and a link rather than the file that it leads to.
  Deno.writeTextFileSync(`${launcher}.new`, (IS_WINDOWS ? windowsLauncher : shellLauncher)(program), {
    mode: 0o755,
  });
  Deno.renameSync(`${launcher}.new`, launcher);

  console.log(`Installed ${launcher}`);
  if (Deno.env.get("PATH")?.split(delimiter).some((entry) => resolve(entry) === folder)) return;
  const advice = IS_WINDOWS ? `$env:Path = "${folder};$env:Path"` : `export PATH="${folder}:$PATH"`;
  console.log(`That folder is not on your PATH. Add this to your shell's profile:\n  ${advice}`);
});
