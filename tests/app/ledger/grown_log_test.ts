/** A long log that has grown is read from a bookmark, and gives what a whole reading gives. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { reading } from "../../../src/sources/ledger/open.ts";
import { fuzzing } from "../../support/fuzzing.ts";
import { type Box, contextOf, history, meddle } from "../../support/ledger.ts";
import { type ClaudeLog, CodexLog, GREEN, type Json, RED, START, task } from "../../support/logs.ts";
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
  assert.equal((await sync(box, NOW + HOUR)).json.read, 1);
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
