import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, sandbox, testdata } from "../../../support/sandbox.ts";

Deno.test("rank points from agentrank's store and from an export to import", async () => {
  using box = sandbox({
    "old/tasks.jsonl": '{"task_id":"task_1","agent_id":"a","outcome":"passed"}\n',
    "saved.jsonl": '{"format":"muster-ledger","version":1}\n',
  });
  for (const path of ["old", "old/tasks.jsonl", "saved.jsonl"]) {
    const { code, err } = await box.muster(["rank", path]);
    assert.equal(code, 2);
    assert.ok(err.includes(`muster import ${path}`), err);
  }
});

Deno.test("rank reads tables and logs from pipes", { ignore: Deno.build.os === "windows" }, async () => {
  using box = sandbox({ "a.csv": "agent,task,passed\na,1,1\n", "b.csv": "agent;task;passed\nb;1;0\n" });
  const logs = testdata("demo", "logs", "codex");
  const log = [...Deno.readDirSync(logs)].find((entry) => entry.isFile)!.name;
  const { stdout } = await new Deno.Command("/bin/bash", {
    args: [
      "-c",
      '"$0" run -A "$1" rank --json <(cat a.csv) <(cat b.csv) <(cat "$2") <(cat "$2")',
      Deno.execPath(),
      join(ROOT, "main.ts"),
      join(logs, log),
    ],
    cwd: box.project,
    clearEnv: true,
    env: box.childEnv({ PATH: "/usr/bin:/bin" }),
  }).output();
  const fromFiles = await box.muster(["rank", "--json", "a.csv", "b.csv", join(logs, log)]);
  assert.equal(fromFiles.json.agents.length, 3);
  assert.deepEqual(JSON.parse(new TextDecoder().decode(stdout)).agents, fromFiles.json.agents);
});

Deno.test("a mistyped domain and a mistyped agent each get a warning", async () => {
  using box = sandbox({
    "a.csv": "agent,task,passed,domain\nbob,1,1,billing\nbob.,2,1,billing\ngpt-4.1,1,1,\ngpt-41,1,1,\n",
  });
  const warnings = async (domain: string) => (await box.muster(["rank", "a.csv", "--domain", domain])).err;
  assert.match(await warnings("biling"), /did you mean "billing"/);
  assert.match(await warnings("fronted"), /did you mean "frontend"/);
  assert.match(await warnings("frontend"), /^warning: a.csv: "bob" and "bob." count as two agents.*\n$/);
});

Deno.test("check --evidence says so where the project has no tasks", async () => {
  using box = sandbox({ "agents/dba.yaml": "prompt: You tune PostgreSQL queries.\n" });
  assert.match((await box.muster(["check", "--evidence"])).out, /No task of this project is on record/);
});
