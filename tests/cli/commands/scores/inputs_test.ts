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
