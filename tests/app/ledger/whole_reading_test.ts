/** Where a bookmark is not enough, a long log that has grown is read whole. */
import assert from "node:assert/strict";
import { CodexLog, GREEN, type Json, jsonl, RED, START } from "../../support/logs.ts";
import {
  assertAsWhole,
  BULK,
  bulkyCodex,
  contents,
  GIFT,
  grow,
  growBy,
  LOG,
  long,
  NOW,
  sync,
  undigested,
  withCodexTasks,
  withTasks,
} from "../../support/long_logs.ts";
import { sandbox } from "../../support/sandbox.ts";

Deno.test("a Codex log is read from a bookmark too, unless it is rolled back past its open tasks", async () => {
  const log = new CodexLog().prompt("Look at the data").exec("cat data.txt", BULK).say("Seen.");
  const add = (index: number, output = GREEN) =>
    log.prompt(`Add field number ${index} to the checkout`).patch(`src/f${index}.py`)
      .exec("pytest", output, output === RED ? 1 : 0).say("It is there.");
  for (let index = 0; index < 14; index++) add(index);
  const before = { [LOG]: log.text };
  assert.equal(await grow(before, { [LOG]: add(14, RED).text }), true);
  log.add("event_msg", { type: "thread_rolled_back", num_turns: 13 });
  assert.equal(await grow(before, { [LOG]: add(15).text }), false);
});

Deno.test("new lines that reach back past the open tasks call for a whole reading", async () => {
  const rewound = (back: number) => {
    const log = long(20);
    const before = log.text;
    const { parentUuid } = log.records.filter(({ message }) => typeof message.content === "string").at(-back);
    log.prompt("Add a gift box to the checkout", { parentUuid }).edit().green().say("Added.");
    return grow({ [LOG]: before }, { [LOG]: log.text });
  };
  assert.deepEqual([await rewound(2), await rewound(7), await rewound(18)], [true, false, false]);

  const waiting = long().prompt("Add a gift box to the checkout").edit()
    .call("Bash", { command: "pytest" }, "Command running in background with ID: job1").say("Started.");
  const whileWaiting = withTasks(waiting, 5).text;
  waiting.prompt("<task-notification><task-id>job1</task-id><status>failed</status></task-notification>");
  assert.equal(await grow({ [LOG]: whileWaiting }, { [LOG]: withTasks(waiting, 1).text }), false);

  const unrun = withTasks(long(), 7, (log) => log);
  assert.equal(await grow({ [LOG]: unrun.text }, { [LOG]: withTasks(unrun, 1).text }), false);
});

Deno.test("a subagent that goes on calls for a whole reading only if its task is no longer open", async () => {
  for (const [later, isEndEnough] of [[1, true], [6, false], [15, false]] as const) {
    const log = long().prompt("Add a gift box to the checkout").edit();
    const [child, name] = [log.subagent("a1").edit("src/box.py").red(), "logs/s1/subagents/agent-a1.jsonl"];
    withTasks(log.delegate("api-dev", "a1").say("Added."), later);
    const before = { [LOG]: log.text, [name]: child.text };
    const after = { [LOG]: withTasks(log, 1).text, [name]: child.edit().green().say("Done.").text };
    assert.equal(await grow(before, after), isEndEnough);
    assert.equal(await grow(before, { ...after, [name]: before[name]! }), true);
  }
});

Deno.test("a rewind to a prompt that an earlier bookmark had passed calls for a whole reading", async () => {
  const log = long();
  const { parentUuid } = log.records.filter(({ message }) => typeof message.content === "string")[1];
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  box.write(LOG, withTasks(log, 2).text);
  await sync(box);
  box.write(LOG, log.prompt(GIFT, { parentUuid }).edit().green().say("Added.").text);
  await sync(box);
  await assertAsWhole(box, { [LOG]: log.text });
});

Deno.test("a repeated turn that follows no record calls for a whole reading", async () => {
  const log = long(1).prompt(GIFT, { parentUuid: null }).edit().green().say("Added.");
  const repeated = log.records.slice(-6);
  const more = () => {
    log.records.push(...repeated);
    withTasks(log.add("system", {}), 1);
  };
  assert.equal(await growBy(withTasks(log, 12), more), false);
});

Deno.test("a log with a resumed copy is read whole", async () => {
  const log = long();
  const before = { [LOG]: log.text };
  const copy = withTasks(log, 1).text.replaceAll('"sessionId":"s1"', '"sessionId":"s2"');
  using box = sandbox(before);
  await sync(box);
  box.write("logs/s2.jsonl", copy);
  assert.equal((await sync(box)).json.added, 1);
  box.write(LOG, withTasks(log, 1).text);
  assert.equal((await sync(box)).json.added, 1);
  assert.equal(await undigested(box), 0);
});

Deno.test("a long log of a host whose entries form a tree is read whole", async () => {
  const records: Json[] = [{ type: "session", id: "p1", cwd: "/home/dev/shop", timestamp: new Date(START) }];
  const add = (message: Json) =>
    records.push({ type: "message", id: `e${records.length}`, timestamp: new Date(START), message });
  const withTask = (result = "Done") => {
    const id = `part${records.length}`;
    const edit = { path: `src/${id}.py`, oldText: "a", newText: "b" };
    add({ role: "user", content: `Add a field for ${id} to the checkout` });
    add({ role: "assistant", content: [{ type: "toolCall", id, name: "edit", arguments: edit }] });
    add({ role: "toolResult", toolCallId: id, content: result });
    add({ role: "assistant", content: "It is there.", stopReason: "stop" });
  };
  withTask(BULK);
  for (let left = 12; left > 0; left--) withTask();
  const before = jsonl(records);
  withTask();
  assert.equal(await grow({ [LOG]: before }, { [LOG]: jsonl(records) }), false);
});

Deno.test("a log is read whole if it has not grown, if its start has changed, and under --rebuild", async () => {
  const log = long(20);
  const [before, grown] = [log.text, withTasks(log, 1).text];
  const withOtherStart = grown.replace("cart total", "cart price");
  for (const [text, flags] of [[before, []], [withOtherStart, []], [grown, ["--rebuild"]]] as const) {
    using box = sandbox({ [LOG]: before });
    await sync(box);
    const edited = text.replace("Add a field", "Add a label");
    Deno.utimeSync(box.write(LOG, edited), 1, 1);
    await box.muster(["sync", "logs", ...flags], { now: NOW });
    assert.match(Object.values<Json>(await contents(box)).map(({ goal }) => goal).join(), /label/);
  }
});

Deno.test("news of a command or a subagent that started in the unread lines calls for a whole reading", async () => {
  const started = () => long().prompt("Add a gift box to the checkout").edit();
  const inBackground = () =>
    withTasks(
      started().call("Bash", { command: "pytest" }, "Command running in background with ID: job1").say(
        "Started.",
      ),
      11,
    );
  const [noticed, polled] = [inBackground(), inBackground()];
  const notice = "<task-notification><task-id>job1</task-id><status>failed</status></task-notification>";
  assert.equal(await growBy(noticed, () => withTasks(noticed.prompt(notice), 1)), false);
  const poll = () =>
    polled.prompt("Add a ribbon to the gift box").edit().call(
      "TaskOutput",
      { task_id: "job1" },
      "<status>failed</status>",
    );
  assert.equal(await growBy(polled, poll), false);

  const resumed = started();
  const child = resumed.subagent("a1").edit("src/box.py").red().say("It fails.");
  resumed.records.push(...child.records.splice(0));
  withTasks(resumed.delegate("api-dev", "a1").say("Added."), 12);
  const resume = () => {
    child.id = "again";
    child.extra.sessionId = "s1";
    child.time = resumed.prompt("Add a ribbon to the gift box").time;
    resumed.records.push(...child.prompt("Go on").edit("src/box.py").green().say("Done.").records);
    resumed.call("Agent", { resume: "a1", prompt: "Go on" }, "Done.", { result: { agentId: "a1" } }).say(
      "Added.",
    );
  };
  assert.equal(await growBy(resumed, resume), false);

  const reply = (state: string) => `Chunk ID: a1\nWall time: 1.0 seconds\nProcess ${state}\nOutput:\n`;
  const codex = withCodexTasks(bulkyCodex(), 2).prompt("Add a gift box to the checkout").patch()
    .call("exec_command", { cmd: "pytest" }, reply("running with session ID 77")).say("Started.");
  const wait = () =>
    codex.prompt("Add a ribbon to the gift box").patch("r.py")
      .call("write_stdin", { session_id: 77, chars: "" }, reply("exited with code 1") + RED).say("Added.");
  assert.equal(await growBy(withCodexTasks(codex, 12), wait), false);
});

Deno.test("records of the unread lines that are written again count once", async () => {
  const calls = long(20);
  const repeatCalls = () => {
    calls.prompt("Add a gift box to the checkout").records.push(...calls.records.slice(3, 8));
    calls.edit().say("Done.");
  };
  assert.equal(await growBy(calls, repeatCalls), false);

  const turn = long(20);
  const repeatTurn = () => {
    const [prompt, ...rest] = turn.records.slice(8, 14);
    const parentUuid = turn.add("system", { subtype: "compact_boundary" }).records.at(-1).uuid;
    turn.records.push({ ...prompt, parentUuid }, ...rest);
    withTasks(turn.add("system", { subtype: "informational" }), 1);
  };
  assert.equal(await growBy(turn, repeatTurn), false);
});

Deno.test("a model or a request that only the unread lines name is not lost", async () => {
  const codex = withCodexTasks(withCodexTasks(bulkyCodex(), 2).add("turn_context", { model: "gpt-6" }), 12);
  assert.equal(await growBy(codex, () => withCodexTasks(codex, 1)), false);

  const log = long().prompt("Which of the problems in the checkout matter most?").read("a.py").say(
    "These twenty.",
  );
  const fix = () =>
    log.prompt("fix it").edit(`src/p${log.records.length}.py`).green().say("Fixed.")
      .prompt("next?").read("b.py").say("This one is off.");
  for (let left = 12; left > 0; left--) fix();
  assert.equal(await growBy(log, fix), false);
});

Deno.test("a change of settings calls for a whole reading", async () => {
  const log = long();
  const before = { [LOG]: log.text };
  const runners = "runners:\n  - { command: ./prove, kind: test }";
  assert.equal(await grow(before, { [LOG]: withTasks(log, 1).text, "muster.yaml": runners }), false);
});
