import { join } from "node:path";
import { VERSION } from "../../src/base/version.ts";
import { sha256 } from "../../src/crypto/digest.ts";
import { bundle, compile } from "./build.ts";
import { formula } from "./formula.ts";
import { archiveName, executableName, type Target } from "./targets.ts";
import { ROOT, runTool, withScratchFolder } from "./tools.ts";

export interface Assembly {
  readonly repository: string;
  readonly targets: readonly Target[];
  readonly rehearseWith?: string | undefined;
}

/** Writes the archives, the bundle, the installer, `SHA256SUMS` and the formula into an empty folder. */
export async function assemble(
  folder: string,
  { repository, targets, rehearseWith }: Assembly,
): Promise<void> {
  for (const target of targets) {
    await withScratchFolder(async (staging) => {
      await compile({
        output: join(staging, executableName(target.triple)),
        triple: target.triple,
        rehearseWith,
      });
      await archive(target, staging, join(folder, archiveName(target)));
    });
  }
  await bundle(join(folder, "muster.js"));
  const installer = Deno.readTextFileSync(join(ROOT, "scripts", "install.sh"))
    .replace("default_repository=''", `default_repository='${repository}'`);
  Deno.writeTextFileSync(join(folder, "install.sh"), installer);

  const digestOf = (name: string): string => sha256(Deno.readFileSync(join(folder, name)));
  const sums = [...targets.map(archiveName), "muster.js", "install.sh"].map((name) =>
    `${digestOf(name)}  ${name}\n`
  );
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), sums.join(""));
  const archives = targets.map((target) => ({ target, sha256: digestOf(archiveName(target)) }));
  Deno.writeTextFileSync(join(folder, "muster.rb"), formula({ repository, version: VERSION, archives }));
}

/** Packs the executable in a folder, with the licence. */
export async function archive(target: Target, staging: string, output: string): Promise<void> {
  Deno.copyFileSync(join(ROOT, "LICENSE"), join(staging, "LICENSE"));
  const [program, flags] = target.os === "windows" ? ["zip", "-qX"] as const : ["tar", "-czf"] as const;
  // Without the variable, macOS's tar adds a hidden file for each one's attributes.
  const options = { cwd: staging, env: { COPYFILE_DISABLE: "1" } };
  await runTool(program, [flags, output, executableName(target.triple), "LICENSE"], options);
}
