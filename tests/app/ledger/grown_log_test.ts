/** A long log that has grown is read from a bookmark, and gives what a whole reading gives. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Privacy } from "../../../src/ledger/privacy.ts";
import { newDrafts } from "../../../src/ledger/revisions.ts";
import { readSeenFiles, writeSeenFiles } from "../../../src/ledger/seen_files.ts";
import { locateStore, openStore } from "../../../src/sources/ledger/location.ts";
import { reading } from "../../../src/sources/ledger/open.ts";
import { fuzzing } from "../../support/fuzzing.ts";
import { type Box, contextOf, history, meddle } from "../../support/ledger.ts";
import { type ClaudeLog, CodexLog, GREEN, type Json, jsonl, RED, START, task } from "../../support/logs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { play, turn } from "../../support/stories.ts";

const NOW = START + 86_400_000;
const HOUR = 3_600_000;
const BULK = "x".repeat(1_100_000);
const LOG = "logs/s1.jsonl";

const sync = (box: Box, now = NOW) => box.muster(["sync", "logs", "--ci", "--json"], { now });

/** All that the ledger says of tasks and sessions. */
async function contents(box: Box) {
  const all = await reading(await contextOf(box), {}, async (ledger) => {
    const tasks = [...ledger.contents.tasks.values()].filter(({ entry }) => !entry.withdrawn);
    const sessions = [...ledger.contents.sessions.values()];
    const [evidence, details] = [
      await ledger.evidenceOf(tasks),
      await ledger.detailOf([...tasks, ...sessions]),
    ];
    return [
      ...tasks.map((
        held,
      ) => [held.entry.task.id, { ...held.entry.task, evidence: evidence.get(held), ...details.get(held) }]),
      ...sessions.map((held) => {
        const { id, parent, trail, ...session } = held.entry.session;
        // A settled subagent keeps the reach that its parent had then.
        return [id, { ...session, trail: parent === null ? trail : trail?.turns, ...details.get(held) }];
      }),
    ];
  });
  return JSON.parse(JSON.stringify(Object.fromEntries(all!)).replaceAll(box.project, ""));
}

/** Only a task that was judged from the end of its log has no digest. */
async function undigested(box: Box) {
  const latest = new Map((await history(box)).filter(({ task }) => task).map((each) => [each.task.id, each]));
  return [...latest.values()].filter(({ digest, task }) => digest === null && task.parentTask === null)
    .length;
}

async function assertAsWhole(box: Box, files: Record<string, string>) {
  using whole = sandbox(files);
  await sync(whole);
  assert.deepEqual(await contents(box), await contents(whole));
}

/** Syncs the first files, then the second. Gives whether the second sync read only the end. */
async function grow(before: Record<string, string>, after: Record<string, string>) {
  using box = sandbox(before);
  await sync(box);
  for (const [name, text] of Object.entries(after)) if (text !== before[name]) box.write(name, text);
  assert.equal((await sync(box)).code, 0);
  await assertAsWhole(box, after);
  return await undigested(box) > 0;
}

function withTasks(log: ClaudeLog, count: number, check = (each: ClaudeLog) => each.green()) {
  for (let left = count; left > 0; left--) {
    const name = `part${log.records.length}`;
    check(log.prompt(`Add a field for ${name} to the checkout`).edit(`src/${name}.py`)).say("It is there.");
  }
  return log;
}

const bulky = () =>
  task().call("Read", { file_path: "/home/dev/shop/data.txt" }, BULK).edit().red().say("Done.");
const long = (tasks = 12) => withTasks(bulky(), tasks);

Deno.test("a long log that grows by any turns, cut at any lines, ends as one reading of the whole", async () => {
  let endsRead = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(turn, { minLength: 10, maxLength: 50, size: "max" }),
      fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
      async (turns, cuts) => {
        const log = long(10);
        const [least, subagents] = [log.records.length, new Map<string, string>()];
        play(log, turns, subagents);
        const lines = log.text.split(/^/m);
        using box = sandbox();
        const files: Record<string, string> = {};
        const ends = [...cuts.map((cut) => least + cut % (lines.length - least)), lines.length];
        for (const end of ends.sort((a, b) => a - b)) {
          box.write(LOG, files[LOG] = lines.slice(0, end).join(""));
          for (const [name, text] of subagents) {
            const isStarted = Number(/(\d+)\.jsonl/.exec(name)![1]) < end;
            if (isStarted && !files[`logs/${name}`]) box.write(`logs/${name}`, files[`logs/${name}`] = text);
          }
          assert.equal((await sync(box)).code, 0);
        }
        using whole = sandbox(files);
        await sync(whole);
        // Which of equally frequent commands is the usual one, and which slips make the sample, wait for a whole reading.
        const [own, expected] = [await contents(box), await contents(whole)];
        for (const id of Object.keys({ ...own, ...expected })) {
          const exact = (all: Json) => ({ ...all[id], checks: null, slips: null });
          assert.deepEqual(exact(own), exact(expected));
        }
        if (await undigested(box) > 0) endsRead++;
      },
    ),
    { ...fuzzing(10), endOnFailure: true },
  );
  assert.ok(endsRead > 0);
});

Deno.test("a complaint in the new lines fails the task before it", async () => {
  const log = long();
  const before = log.text;
  log.prompt("That's wrong, the field is still missing").edit().green().say("You're right. Fixed.");
  assert.equal(await grow({ [LOG]: before }, { [LOG]: log.text }), true);
});

Deno.test("tokens of turns that are counted together add up across bookmarks", async () => {
  const log = long(100);
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  for (const tasks of [1, 1, 7, 2]) {
    box.write(LOG, withTasks(log, tasks).text);
    await sync(box);
  }
  assert.equal(await undigested(box), 12);
  await assertAsWhole(box, { [LOG]: log.text });
});

Deno.test("the end of a very long log is cut to the same bounds as in a whole reading", async () => {
  const log = bulky();
  for (let index = 0; index < 120; index++) log.bash(`make step${index}`, "y".repeat(48_000));
  const before = withTasks(log, 12).text;
  log.prompt(`Add this list to the page: ${"one more thing, ".repeat(400)}`).edit().green().say("Added.");
  assert.equal(await grow({ [LOG]: before }, { [LOG]: log.text }), true);
});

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

Deno.test("a failure that is edited out of a long log stands, before the bookmark and after it", async () => {
  for (const later of [1, 15]) {
    const log = withTasks(withTasks(long(), 1, (each) => each.red("pytest tests/late")), later);
    using box = sandbox({ [LOG]: log.text });
    await sync(box);
    const { content } = log.records.findLast(({ message }) => message.content[0].is_error).message;
    content[0] = { ...content[0], content: GREEN, is_error: undefined };
    box.write(LOG, withTasks(log, 1).text);
    const { code, out } = await sync(box);
    assert.equal(code, 1);
    assert.match(out, /no longer shows the failure/);
  }
});

Deno.test("a log that has come to rest is read whole once, for its digest and for edits that kept its length", async () => {
  const log = long(20);
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  box.write(LOG, withTasks(log, 1).text.replace("Add a field", "Add a label"));
  const goals = async () => Object.values(await contents(box)).map(({ goal }: Json) => goal).join();
  assert.equal((await sync(box)).json.added, 1);
  assert.doesNotMatch(await goals(), /label/);
  assert.equal((await sync(box)).json.read, 0);
  const { read, revised } = (await sync(box, NOW + HOUR)).json;
  // The tasks that only gain their digest are no news.
  assert.deepEqual([read, revised], [1, 0]);
  assert.match(await goals(), /label/);
  assert.equal(await undigested(box), 0);
  assert.equal((await sync(box, NOW + 2 * HOUR)).json.read, 0);
});

Deno.test("a bookmark that was changed in the store is not used, and holds no words or paths", async () => {
  const log = long();
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  await meddle(box, async (kv) => {
    const all = await Array.fromAsync(kv.list<Json>({ prefix: ["muster"] }));
    const { key, value } = all.find(({ value }) => value?.bookmark)!;
    assert.doesNotMatch(value.bookmark, /shop|checkout|pytest|s1/);
    await kv.set(key, { ...value, bookmark: value.bookmark.replace(/"calls":\d+/, '"calls":999') });
  });
  box.write(LOG, withTasks(log, 1).text);
  await sync(box);
  assert.equal(await undigested(box), 0);
  await assertAsWhole(box, { [LOG]: log.text });
});

Deno.test("under hashes_only a grown log keeps the tokens of its earlier turns", async () => {
  const log = long();
  using box = sandbox({ [LOG]: log.text, "muster.yaml": "privacy_mode: hashes_only" });
  await sync(box);
  box.write(LOG, withTasks(log, 1).text);
  await sync(box);
  assert.equal(await undigested(box), 2);
  assert.equal(Object.values<Json>(await contents(box)).find(({ spending }) => spending).spending.length, 14);
});

const GIFT = "Add a gift box to the checkout";
const COMPLAINT = "That's wrong, the total is still off";
const SUBAGENT = "logs/s1/subagents/agent-a1.jsonl";

/** Grows a log by what `more` adds to it. */
function growBy(log: ClaudeLog, more: (log: ClaudeLog) => unknown) {
  const before = log.text;
  more(log);
  return grow({ [LOG]: before }, { [LOG]: log.text });
}

/** A task whose lines `mend` rewrites. */
const withTotal = (log: ClaudeLog) =>
  log.prompt("Show the total on the page").edit("src/total.py", "pass", "total = 1").green().say("Shown.");
const mend = (log: ClaudeLog) => log.edit("src/total.py", "total = 1", "total = 2").green().say("Fixed.");

Deno.test("a repair that is under way can still be traced to the third task before it", async () => {
  const log = withTasks(withTotal(long()), 2).prompt(COMPLAINT).edit("src/other.py");
  assert.equal(await growBy(log, mend), true);
});

Deno.test("tasks that began as checks do not push an earlier task out of a complaint's reach", async () => {
  const log = withTotal(long());
  for (let index = 0; index < 5; index++) {
    log.prompt("Run the tests").edit(`src/check${index}.py`).green().say("They pass.");
  }
  assert.equal(await growBy(log, () => mend(log.prompt(COMPLAINT))), true);
});

Deno.test("the first open task is traced through as many tasks as in a whole reading", async () => {
  for (const between of [2, 5]) {
    const log = withTasks(mend(withTasks(withTotal(long()), between).prompt(COMPLAINT)), 3);
    assert.equal(await growBy(log, () => withTasks(log, 1)), true);
  }
});

Deno.test("a bare answer is not joined to the log's first request across the unread lines", async () => {
  const log = long().prompt("Which problems in the checkout matter most?").read("src/cart.py").say("These.");
  const answer = () =>
    log.prompt("fix it").edit(`src/part${log.records.length}.py`).green().say("Fixed.")
      .prompt("next?").read("src/cart.py").say("This one is off.");
  for (let left = 12; left > 0; left--) answer();
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  box.write(LOG, answer().text);
  await sync(box);
  const goals = Object.values<Json>(await contents(box)).map(({ goal }) => goal).join();
  assert.doesNotMatch(goals, /Fix the cart total →/);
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

Deno.test("what the unread lines gave a session stays: its end, green checks, usual checks and bad lines", async () => {
  const log = task("What does the data hold?").call("Read", { file_path: "/home/dev/shop/data.txt" }, BULK)
    .say("Orders.").prompt("Run the linter").bash("ruff check .", "All checks passed!").say("Clean.");
  // The clock was set back after this turn.
  log.wait(600).prompt("How does the cart work?").say("Like this.").wait(-600);
  const withBadLine = (text: string) => text.replace(/\n(?=.*"Orders\.")/, "\n{oops\n");
  const before = withBadLine(withTasks(log, 12).text);
  assert.equal(await grow({ [LOG]: before }, { [LOG]: withBadLine(withTasks(log, 1).text) }), true);
});

Deno.test("turns that share one time all keep their tokens", async () => {
  const log = long();
  const atOneTime = () => jsonl(log.records.map((each) => ({ ...each, timestamp: new Date(START) })));
  const before = atOneTime();
  withTasks(log, 1);
  assert.equal(await grow({ [LOG]: before }, { [LOG]: atOneTime() }), true);
});

Deno.test("a subagent that nothing links to its call yet is read with the log's end", async () => {
  const log = long();
  const before = log.text;
  const child = log.prompt(GIFT).edit().subagent("a1").edit("src/box.py").red().say("It fails.");
  assert.equal(await grow({ [LOG]: before }, { [LOG]: log.text, [SUBAGENT]: child.text }), true);
});

Deno.test("an open subagent's last words are stored, though nothing else has grown", async () => {
  const log = long().prompt(GIFT);
  const child = log.subagent("a1").edit("src/box.py").green();
  const started = { result: { agentId: "a1", isAsync: true } };
  log.call("Agent", { prompt: "Do your part" }, "Started.", started).wait(5).say("It is under way.");
  const before = { [LOG]: log.text, [SUBAGENT]: child.text };
  await grow(before, { ...before, [SUBAGENT]: child.say("Done.").text });
});

Deno.test("subagents within the log are read with its end while their task is open, however deep", async () => {
  for (const [later, isEndEnough] of [[1, true], [6, false]] as const) {
    const log = long().prompt(GIFT);
    const child = log.subagent("a1").edit("src/box.py");
    const grandchild = child.subagent("a2", "Do the lid").edit("src/lid.py").red();
    log.records.push(...child.delegate("api-dev", "a2", "Do the lid").records, ...grandchild.records);
    withTasks(log.delegate("api-dev", "a1").say("Added."), later);
    const more = () => {
      log.records.push(...grandchild.wait(60).edit("src/lid.py").green().say("Done.").records.slice(-5));
      withTasks(log.add("system", {}), 1);
    };
    assert.equal(await growBy(log, more), isEndEnough);
  }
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

Deno.test("a late result that changes only a task's evidence is stored", async () => {
  const log = task().edit().call("Bash", { command: "pytest" }, "Command running in background with ID: job1")
    .edit().green().say("Done.");
  const notice = "<task-notification><task-id>job1</task-id><status>failed</status></task-notification>";
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  box.write(LOG, log.prompt(notice).text);
  await sync(box);
  const { evidence } = Object.values<Json>(await contents(box)).find(({ goal }) => goal);
  assert.deepEqual(evidence.map(({ result }: Json) => result), ["failed", "passed"]);
});

Deno.test("a task that was stored with no outline is not revised for that alone", async () => {
  using box = sandbox({ [LOG]: task().edit().green().say("Done.").text });
  await sync(box);
  const drafts = await reading(await contextOf(box), {}, ({ contents }) => {
    const { entry } = [...contents.tasks.values()][0]!;
    const fresh = { entry: { ...entry }, evidence: [] };
    Object.assign(entry, { outline: undefined });
    return Promise.resolve(newDrafts([fresh], contents, { privacy: new Privacy("full", String) }));
  });
  assert.deepEqual(drafts, []);
});

Deno.test("the bookmark of a log with very many prompts fits in the store, and so do many such", async () => {
  const log = long(1);
  for (let index = 0; index < 5_000; index++) log.prompt(`How does part ${index} work?`).say("Like this.");
  using box = sandbox({ [LOG]: withTasks(log, 12).text });
  assert.equal((await sync(box)).code, 0);

  const context = await contextOf(box);
  using store = await openStore(locateStore(context, {}), context);
  const file = { stamp: "", names: [], dueAt: null, isUnusable: false, bookmark: "x".repeat(45_000) };
  await writeSeenFiles(store, "scope", Array.from({ length: 30 }, (_, index) => [`log${index}`, file]));
  assert.equal((await readSeenFiles(store, "scope")).size, 30);
});
