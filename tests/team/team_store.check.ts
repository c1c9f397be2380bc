/** `deno task test:team`: a team's ledger on the real `denokv` server, which must be on PATH, over loopback. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { type Box, claudeLog, replaceStored } from "../support/ledger.ts";
import { sandbox } from "../support/sandbox.ts";

const TOKEN = crypto.randomUUID();
const env = { DENO_KV_ACCESS_TOKEN: TOKEN };

async function startServer(box: Box) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const address = `127.0.0.1:${listener.addr.port}`;
  listener.close();
  const child = new Deno.Command("denokv", {
    args: [
      "--sqlite-path",
      join(box.root, "team.sqlite3"),
      "serve",
      "--access-token",
      TOKEN,
      "--addr",
      address,
    ],
    stdout: "null",
    stderr: "null",
  }).spawn();
  const url = `http://${address}/`;
  const answers = () => fetch(url).then((response) => response.text()).then(() => true, () => false);
  for (let tries = 0; !await answers() && tries < 200; tries++) {
    await new Promise((wake) => setTimeout(wake, 25));
  }
  let isRunning = true;
  const stop = async () => {
    if (isRunning) child.kill("SIGKILL");
    isRunning = false;
    await child.status;
  };
  return { url, stop, [Symbol.asyncDispose]: stop };
}

function member(url: string, files: Record<string, string> = {}) {
  const box = sandbox(files);
  const run = (...args: string[]) => box.exec([...args, "--store", url], { env });
  const trust = async (other: Box) =>
    box.write("muster.yaml", `ledger:\n  trusted_keys:\n    - ${(await other.muster(["pubkey"])).out}`);
  const outcomes = async () =>
    (await run("tasks", "--json", "--period", "all", "--recent", "10000")).json.tasks
      .map(({ outcome }: { outcome: string }) => outcome).sort();
  return { ...box, run, trust, outcomes };
}

Deno.test("each evaluator keeps a chain, trusted chains count, and a shared log counts once", async () => {
  using host = sandbox();
  await using server = await startServer(host);
  const shared = claudeLog("shared", [{}]);
  using first = member(server.url, { "logs/s.jsonl": shared, "logs/a.jsonl": claudeLog("a", [{}]) });
  using second = member(server.url, {
    "logs/s.jsonl": shared,
    "logs/b.jsonl": claudeLog("b", [{ runs: [false] }]),
  });
  await Promise.all([first.run("sync", "logs"), second.run("sync", "logs")]);
  assert.deepEqual(await first.outcomes(), ["passed", "passed"]);
  assert.match((await first.run("profile", "--period", "all")).err, /its key is not trusted/);

  await Promise.all([first.trust(second), second.trust(first)]);
  assert.deepEqual(await first.outcomes(), ["failed", "passed", "passed"]);
  const { tasks } = (await first.run("tasks", "--json", "--period", "all")).json;
  await first.run(
    "task",
    "review",
    tasks.find(({ outcome }: { outcome: string }) => outcome === "failed").id,
    "--approve",
  );
  assert.deepEqual(await second.outcomes(), ["passed", "passed", "passed"]);

  const { status, trusted, heads } = (await second.run("verify", "--json")).json;
  assert.deepEqual([status, trusted, heads.length], ["valid", true, 2]);
  await second.run("snapshot", "--sign", "--with-tasks", "--period", "all", "-o", "s.json");
  assert.equal((await second.muster(["verify", "s.json", "--json"])).json.recomputed, true);
  await second.run("export", "-o", "team.jsonl");
  assert.equal((await host.muster(["import", join(second.project, "team.jsonl"), "--json"])).json.added, 3);
});

Deno.test("parallel writers under one key double nothing, in commits of full size", async () => {
  using host = sandbox();
  await using server = await startServer(host);
  using box = member(server.url);
  for (let index = 0; index < 60; index++) {
    box.write(`logs/${index}.jsonl`, claudeLog(`l${index}`, Array(25).fill({})));
  }
  const results = await Promise.all([1, 2, 3, 4].map(() => box.run("sync", "logs", "--json")));
  assert.equal(results.reduce((added, { json }) => added + json.added, 0), 1500);
  assert.equal((await box.outcomes()).length, 1500);
  assert.equal((await box.run("sync", "logs", "--json")).json.read, 0);
});

Deno.test("an edit on the server, a wrong token and a server that is down are each named", async () => {
  using host = sandbox();
  await using server = await startServer(host);
  using box = member(server.url, { "a.jsonl": claudeLog("a", [{ runs: [false] }]) });
  await box.run("sync", "a.jsonl");
  Deno.env.set("DENO_KV_ACCESS_TOKEN", TOKEN);
  using kv = await Deno.openKv(server.url);
  const { keyId } = (await box.muster(["pubkey", "--json"])).json;
  await replaceStored(kv, ["muster", "page", keyId, 1], '"outcome":"failed"', '"outcome":"passed"');
  assert.equal((await box.run("verify")).code, 1);
  assert.match((await box.run("profile")).err, /does not verify/);

  const wrong = await box.exec(["verify", "--store", server.url], {
    env: { DENO_KV_ACCESS_TOKEN: "not-the-token" },
  });
  assert.match(wrong.err, /refused the token/);
  await server.stop();
  const down = await box.run("verify");
  assert.equal(down.code, 2);
  assert.match(down.err, /cannot be reached/);
});
