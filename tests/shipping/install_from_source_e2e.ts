import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DBA } from "../probes/support/team.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";
import { assertLargeSync, outputOf, smoke, SYSTEM_PATH, task } from "./support.ts";

Deno.test("git clone and `deno task install` give a muster that works from any folder, without the clone", async () => {
  using box = sandbox({ ...DBA, "deno.json": "{ not JSON", "package.json": "{ nor this" });
  const [origin, clone] = [join(box.root, "origin"), join(box.root, "a clone")];
  for (const name of ["deno.json", "deno.lock", "main.ts", "src", "scripts"]) {
    cpSync(join(ROOT, name), join(origin, name), { recursive: true });
  }
  const git = (...args: string[]) =>
    outputOf(box, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: origin,
    });
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "The working tree");
  await git("clone", pathToFileURL(origin).href, clone);

  const bin = join(box.home, ".deno/bin");
  assert.ok((await outputOf(box, task("install"), { cwd: clone })).includes(`export PATH="${bin}:$PATH"`));
  const env = { PATH: `${bin}:${SYSTEM_PATH}` };
  assert.doesNotMatch(await outputOf(box, task("install"), { cwd: clone, env }), /not on your PATH/);
  Deno.removeSync(clone, { recursive: true });

  assert.equal(
    JSON.parse(await outputOf(box, ["sh", "-c", "muster check --json"], { env })).agents[0].id,
    "dba",
  );
  await smoke(box, [join(bin, "muster")]);
  await assertLargeSync(box, [join(bin, "muster")]);
});
