/** `deno task release [--out DIR] [--target TRIPLE]... [--rehearse-with DENO]`: writes every file of a release. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { MusterError } from "../src/base/errors.ts";
import { assemble } from "./release/assemble.ts";
import { type Target, TARGETS } from "./release/targets.ts";
import { replaceFolder, runScript } from "./release/tools.ts";

/** A name that is reserved never to resolve. */
const NO_REPOSITORY = "https://unpublished.invalid/muster";

function repositoryAddress(): string {
  const address = Deno.env.get("MUSTER_REPOSITORY")?.replace(/\/$/, "");
  if (!address) {
    console.error(
      "warning: MUSTER_REPOSITORY is not set, so the formula and the installer will lead nowhere",
    );
    return NO_REPOSITORY;
  }
  // It is written into a shell script and a Ruby string.
  if (/^https?:\/\/[\w.:/-]+$/.test(address)) return address;
  throw new MusterError(`MUSTER_REPOSITORY must be the repository's web address, not "${address}"`);
}

function targetNamed(triple: string): Target {
  const target = TARGETS.find((each) => each.triple === triple);
  if (target !== undefined) return target;
  throw new MusterError(
    `Unknown target ${triple}. The targets are ${TARGETS.map((each) => each.triple).join(", ")}`,
  );
}

await runScript(async () => {
  const { values } = parseArgs({
    options: {
      "out": { type: "string", default: "dist" },
      "target": { type: "string", multiple: true },
      "rehearse-with": { type: "string" },
    },
  });
  const targets = values.target?.map(targetNamed) ?? TARGETS;
  const repository = repositoryAddress();
  const rehearseWith = values["rehearse-with"] && resolve(values["rehearse-with"]);
  const folder = join(values.out, "release");
  await replaceFolder(resolve(folder), (empty) => assemble(empty, { repository, targets, rehearseWith }));
  console.log(`Wrote ${folder}:\n${Deno.readTextFileSync(join(folder, "SHA256SUMS"))}`);
});
