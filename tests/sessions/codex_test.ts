import assert from "node:assert/strict";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { gradeLog } from "../../src/grade/library.ts";
import { CodexLog, GREEN, jsonl, kindsOf, RED } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

const start = () => new CodexLog().prompt("Fix the total").patch();
const outcome = (log: CodexLog) => log.say("That is all.").grade().tasks.map((task) => task.outcome).join();
const script = (
  output: string,
) => [{ type: "input_text", text: "Script completed\nWall time 1 seconds\nOutput:\n" }, {
  type: "input_text",
  text: output,
}];

Deno.test("each generation of the shell tool gives its exit code", () => {
  const shell = (exit_code: number) =>
    start().call(
      "shell",
      { command: ["bash", "-lc", "pytest"] },
      JSON.stringify({ output: "", metadata: { exit_code } }),
    );
  const command = (code: number) =>
    start().call(
      "shell_command",
      { command: "pytest" },
      `Exit code: ${code}\nWall time: 1 seconds\nOutput:\n`,
    );
  const exec = (code: number) => start().exec("pytest", "Process exited with code 7", code);
  for (const make of [shell, command, exec]) {
    assert.deepEqual([outcome(make(0)), outcome(make(1))], ["passed", "failed"]);
  }
});

Deno.test("polls are joined to their command, and are no loop", () => {
  const running = "Chunk ID: a\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\n";
  const log = start().call("exec_command", { cmd: "pytest" }, running);
  for (let poll = 0; poll < 6; poll++) log.call("write_stdin", { session_id: 7, chars: "" }, running);
  assert.equal(log.grade().calls[1]!.verifications[0]!.result, "unknown");
  log.call(
    "write_stdin",
    { session_id: 7 },
    `Chunk ID: b\nWall time: 1 seconds\nProcess exited with code 1\nOutput:\n${RED}`,
  );
  const report = log.say("One test fails.").grade();
  assert.deepEqual([report.callCount, report.calls[1]!.verifications[0]!.result, kindsOf(report)], [
    9,
    "failed",
    [],
  ]);
});

Deno.test("in code mode a script's completion says nothing of its commands", () => {
  const run = (output: unknown) =>
    outcome(
      start().call("exec", 'const r = await tools.exec_command({cmd:"npm test"}); text(r.output)', output),
    );
  assert.equal(run(script("working")), "unknown");
  assert.equal(run(`Script completed\nWall time 1 seconds\nOutput:\n${RED}`), "failed");
  assert.equal(run(script('{"exit_code":0,"output":""}')), "passed");
  const patch = `text(await tools.apply_patch(${
    JSON.stringify("*** Begin Patch\n*** Update File: a.py\n+x\n*** End Patch")
  }))`;
  assert.equal(
    start().exec("pytest", GREEN).call("exec", patch, script("{}")).say("Done.").grade().tasks[0]!.cause,
    "stale_pass",
  );
});

Deno.test("refusals and failed patches are told apart", () => {
  const log = start().call("exec_command", { cmd: "pytest" }, "aborted by user after 2.0s").call(
    "apply_patch",
    "x",
    "apply_patch verification failed: no",
  );
  assert.deepEqual(log.grade().calls.map(({ status }) => status), ["ok", "not_run", "failed"]);
});

Deno.test("the oldest shape has no envelope", () => {
  const items = start().exec("pytest", GREEN).records.filter(({ type }) => type === "response_item").map((
    { payload },
  ) => payload);
  const [report] = gradeLog(
    jsonl([
      { id: "old", timestamp: "2025-08-01T00:00:00Z", instructions: null },
      { record_type: "state" },
      ...items,
    ]),
  );
  assert.partialDeepStrictEqual(report, {
    id: "old",
    format: "codex",
    callCount: 2,
    tasks: [{ goal: "Fix the total", outcome: "passed" }],
  });
});

Deno.test("a fork replays its parent, and is credited with its own work alone", async () => {
  const parent = start().exec("pytest", GREEN).say("Done.");
  const source = { subagent: { thread_spawn: { parent_thread_id: parent.id, agent_role: "worker" } } };
  const fork = new CodexLog("019d0000-0002", { forked_from_id: parent.id, source }, parent.time);
  for (const { type, payload } of parent.records) fork.add(type, payload);
  fork.prompt("Add a discount").patch().exec("pytest", RED, 1).say("It fails.");
  using box = sandbox({ "a.jsonl": fork.text, "b.jsonl": parent.text });
  assert.equal((await box.muster(["grade", ".", "--json"])).json.summary.calls, 4);
  assert.equal((await box.muster(["grade", "a.jsonl", "--json"])).json.sessions[0].callCount, 4);
  assert.partialDeepStrictEqual((await box.muster(["rank", ".", "--json"])).json.agents, [{
    agent: "codex",
    n: 1,
    passed: 1,
  }, { agent: "worker", n: 1, failed: 1 }]);
});

Deno.test("compressed logs are read, and a plain sibling is the same session", async () => {
  const { text } = start().exec("pytest", GREEN).say("Done.");
  using box = sandbox({
    "z/a.jsonl.zst": zstdCompressSync(text),
    "g/a.gz": gzipSync(text),
    "both/a.jsonl": text,
    "both/a.jsonl.zst": zstdCompressSync(text),
  });
  for (const folder of ["z", "g", "both"]) {
    assert.deepEqual(
      (await box.muster(["grade", folder, "--json"])).json.sessions.map(({ callCount }: never) => callCount),
      [2],
    );
  }
  box.write("cut.jsonl.gz", gzipSync(text).subarray(0, 90));
  assert.match((await box.muster(["grade", "cut.jsonl.gz"])).err, /cut\.jsonl\.gz: its gzip data is damaged/);
});
