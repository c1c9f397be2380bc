import assert from "node:assert/strict";
import { join } from "node:path";
import { findInputs } from "../../src/sources/logs/find_logs.ts";
import { readLastWork } from "../../src/sources/logs/last_work.ts";
import { ClaudeLog, CodexLog, RED } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

const FILLER = "é".repeat(25_000);
const EARLIER_TASKS = 100;

/** How many calls were read, and what the hook says. */
async function stopAfter(log: ClaudeLog | CodexLog, others: Record<string, string> = {}) {
  using box = sandbox({ "log.jsonl": log.text, ...others });
  const { logs } = findInputs([join(box.project, "log.jsonl")], box.project);
  const { sessions: [own] } = await readLastWork(logs, { detail: "evidence", countsLines: false });
  const stdin = JSON.stringify({ transcript_path: "log.jsonl", cwd: box.project });
  const { out } = await box.muster(["hook"], { stdin });
  return { calls: own!.calls.length, project: own!.project, reason: out && JSON.parse(out).reason };
}

function longLog(): ClaudeLog {
  const log = new ClaudeLog();
  for (let task = 0; task < EARLIER_TASKS; task++) {
    log.prompt(`Add report number ${task}`).edit().bash("cat notes", FILLER).say("Done.");
  }
  return log;
}

Deno.test("the hook reads the end of a long log, and cites its true lines", async () => {
  const claude = longLog().prompt("Fix the cart total").edit().red();
  const codex = new CodexLog();
  for (let task = 0; task < EARLIER_TASKS; task++) {
    codex.prompt(`Add report number ${task}`).patch().exec("cat notes", FILLER).say("Done.");
  }
  codex.prompt("Fix the cart total").patch().exec("pytest", RED, 1);
  for (const log of [claude, codex]) {
    const { calls, project, reason } = await stopAfter(log);
    assert.ok(calls < EARLIER_TASKS, `${calls} calls were read`);
    assert.equal(project, "/home/dev/shop");
    assert.match(reason, new RegExp(`pytest.*\\(log line ${log.records.length - 1}\\)`));
  }
});

Deno.test("a last task that is longer than the end is still read from its start", async () => {
  const log = longLog().prompt("Fix the cart total").edit().red();
  const line = log.records.length - 1;
  for (let look = 0; look < 40; look++) log.bash("cat notes", FILLER);
  assert.match((await stopAfter(log)).reason, new RegExp(`\\(log line ${line}\\)`));
});

Deno.test("the subagents of a long log's last task are read with it", async () => {
  const log = longLog().prompt("Fix the cart total").edit().red();
  const helper = log.subagent("a1").green().say("It passes.");
  log.delegate("tester", "a1");
  assert.equal((await stopAfter(log, { "log/subagents/agent-a1.jsonl": helper.text })).reason, "");
  assert.notEqual((await stopAfter(log)).reason, "");
});
