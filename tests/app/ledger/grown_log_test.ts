/** A long log that has grown is read from a bookmark, and gives what a whole reading gives. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Privacy } from "../../../src/ledger/privacy.ts";
import { newDrafts } from "../../../src/ledger/revisions.ts";
import { readSeenFiles, writeSeenFiles } from "../../../src/ledger/seen_files.ts";
import { locateStore, openStore } from "../../../src/sources/ledger/location.ts";
import { reading } from "../../../src/sources/ledger/open.ts";
import { fuzzing } from "../../support/fuzzing.ts";
import { contextOf, meddle } from "../../support/ledger.ts";
import { type ClaudeLog, GREEN, type Json, jsonl, START, task } from "../../support/logs.ts";
import {
  assertAsWhole,
  BULK,
  bulky,
  COMPLAINT,
  contents,
  GIFT,
  grow,
  growBy,
  HOUR,
  LOG,
  long,
  NOW,
  SUBAGENT,
  sync,
  undigested,
  withTasks,
} from "../../support/long_logs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { play, turn } from "../../support/stories.ts";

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

Deno.test("a sync that was killed before it moved the bookmark doubles nothing", async () => {
  for (const later of [0, 7]) {
    const log = long();
    using box = sandbox({ [LOG]: log.text });
    await sync(box);
    let seen: Json;
    await meddle(box, async (kv) => {
      seen = (await Array.fromAsync(kv.list<Json>({ prefix: ["muster"] }))).find(({ value }) =>
        value?.bookmark
      );
    });
    box.write(LOG, mend(withTotal(withTasks(log, 6)).prompt(COMPLAINT)).text);
    await sync(box);
    await meddle(box, (kv) => kv.set(seen.key, seen.value));
    box.write(LOG, withTasks(log, later).text);
    const { read, added } = (await sync(box)).json;
    assert.deepEqual([read, added], [1, later]);
    assert.ok(await undigested(box) > 0);
    await assertAsWhole(box, { [LOG]: log.text });
  }
});

Deno.test("a line that the host was still writing is read once it is whole", async () => {
  const log = long();
  using box = sandbox({ [LOG]: log.text });
  await sync(box);
  const { text } = log.prompt(GIFT).edit().red().say("It fails.");
  for (const end of [text.indexOf(GIFT) + 5, text.lastIndexOf("is_error"), text.length]) {
    box.write(LOG, text.slice(0, end));
    assert.equal((await sync(box)).code, 0);
  }
  assert.ok(await undigested(box) > 0);
  const gifts = Object.values<Json>(await contents(box)).filter(({ goal }) => goal === GIFT);
  assert.deepEqual(gifts.map(({ cause }) => cause), ["tests_failed"]);
  // The session's count of bad lines falls only in a whole reading.
  await sync(box, NOW + HOUR);
  await assertAsWhole(box, { [LOG]: text });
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

Deno.test("a subagent's own subagent that was judged from a bookmark can still turn abandoned", async () => {
  const log = long();
  using box = sandbox({ [LOG]: log.text });
  await sync(box, log.time);
  const child = log.prompt("Add a gift box to the checkout").subagent("a1").edit();
  const nested = child.subagent("a2", "Do the lid").say("Ready.").prompt("Go on").edit("lid.py");
  child.wait(1).call("Agent", { prompt: "Do the lid" }, "Started", {
    result: { agentId: "a2", isAsync: true },
  });
  box.write(LOG, log.wait(3).delegate("api-dev", "a1").say("Started.").text);
  box.write("logs/s1/subagents/agent-a1.jsonl", child.say("Under way.").text);
  box.write("logs/s1/subagents/agent-a2.jsonl", nested.text);
  for (const hours of [0, 1]) await sync(box, log.time + hours * HOUR);
  const tasks = Object.values<Json>(await contents(box));
  assert.equal(tasks.find(({ session }) => session === "s1/a2").cause, "stopped_mid_work");
});

Deno.test("thousands of prompts and a model's name outside Latin-1 still fit a bookmark", async () => {
  const log = long(1);
  log.extra.model = "通义-coder";
  for (let part = 0; part < 3_100; part++) log.prompt(`How does part ${part} work?`).say("So.");
  assert.equal(await growBy(withTasks(log, 12), () => withTasks(log, 1)), true);
});
