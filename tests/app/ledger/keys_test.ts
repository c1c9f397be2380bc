import assert from "node:assert/strict";
import { join } from "node:path";
import { claudeLog, storedTasks } from "../../support/ledger.ts";
import { sandbox } from "../../support/sandbox.ts";

Deno.test("the key is made once, for its owner alone", async () => {
  using box = sandbox();
  const first = (await box.muster(["init", "--json"])).json;
  assert.equal(first.created, true);
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(first.keyFile).mode! & 0o777, 0o600);
  assert.deepEqual((await box.muster(["init", "--json"])).json, { ...first, created: false });
  assert.equal((await box.muster(["pubkey"])).out, `${first.publicKey}\n`);
  assert.equal([...Deno.readDirSync(join(box.home, ".muster/keys"))].length, 1);
});

Deno.test("a damaged or empty key is an error, and is never overwritten", async () => {
  for (const content of ["half a key", ""]) {
    using box = sandbox({ "a.jsonl": claudeLog("a", [{}]) });
    const path = box.write("~/.muster/keys/signing.key", content);
    for (const args of [["init"], ["pubkey"], ["sync", "a.jsonl"]]) {
      const { code, err } = await box.muster(args);
      assert.equal(code, 2);
      assert.match(err, /signing\.key is damaged/);
    }
    assert.equal(Deno.readTextFileSync(path), content);
  }
});

Deno.test("MUSTER_SIGNING_KEY signs without touching the disk, and a key file then counts for nothing", async () => {
  using box = sandbox({ "a.jsonl": claudeLog("a", [{ runs: [false] }]) });
  const env = { MUSTER_SIGNING_KEY: "3".repeat(64) };
  await box.muster(["sync", "a.jsonl"], { env });
  assert.throws(() => Deno.statSync(join(box.home, ".muster/keys")), Deno.errors.NotFound);
  await box.muster(["task", "log", "--goal", "Written without the secret", "--outcome", "passed"]);
  assert.deepEqual((await storedTasks(box, env)).map(({ outcome }) => outcome), ["failed"]);
});

Deno.test("a bad MUSTER_SIGNING_KEY is named, and not echoed", async () => {
  using box = sandbox();
  const { code, err } = await box.muster(["pubkey"], { env: { MUSTER_SIGNING_KEY: "nearly-right" } });
  assert.equal(code, 2);
  assert.match(err, /MUSTER_SIGNING_KEY must be/);
  assert.doesNotMatch(err, /nearly-right/);
});
