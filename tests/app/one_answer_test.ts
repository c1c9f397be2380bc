/** Every way from logs to tasks gives the same ids and outcomes. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { evaluate, readSessions } from "../../mod.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { type Box, storedTasks } from "../support/ledger.ts";
import { ClaudeLog, type Json, jsonl, RED, task } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";
import { play, turn } from "../support/stories.ts";

const verdicts = (tasks: readonly Json[]) =>
  tasks.map(({ id, agent, outcome, cause }) => `${id} ${agent} ${outcome} ${cause}`).sort();
const outcomes = async (box: Box) => (await storedTasks(box)).map(({ outcome }) => outcome).sort();
const sync = (box: Box, ...args: string[]) => box.muster(["sync", ...args, "--json"]);

/** The verdicts of the ledger, once they are seen to be those of every other way in. */
async function agreed(box: Box, folder = "logs") {
  await sync(box, folder);
  const stored = verdicts(await storedTasks(box));
  const listed = await box.muster(["tasks", "--from", folder, "--recent", "1000", "--json"]);
  assert.deepEqual(verdicts(listed.json.tasks), stored, "tasks --from");
  const graded = await box.muster(["grade", folder, "--json"]);
  assert.deepEqual(verdicts(graded.json.sessions.flatMap(({ tasks }: Json) => tasks)), stored, "grade");
  return stored;
}

/** A new session that repeats the first records of another, as Claude Code writes a resumed or forked one. */
function resumed(from: ClaudeLog, id: string, records = from.records.length) {
  const log = new ClaudeLog(id, {}, from.time);
  log.records = from.records.slice(0, records).map((record) => ({ ...record, sessionId: id }));
  return log;
}

const story = fc.record({
  // Each session but the first resumes the one before it, or forks it at some line.
  sessions: fc.array(
    fc.record({ turns: fc.array(turn, { minLength: 1, maxLength: 3 }), fork: fc.option(fc.nat()) }),
    {
      minLength: 1,
      maxLength: 3,
    },
  ),
  syncs: fc.array(fc.record({ file: fc.nat(), lines: fc.nat(), isAlone: fc.boolean() }), { maxLength: 5 }),
  isMoved: fc.boolean(),
});

Deno.test("histories that are cut, resumed, forked, moved and synced in any order end as one reading of the whole", async () => {
  await fc.assert(
    fc.asyncProperty(story, async ({ sessions, syncs, isMoved }) => {
      const files = new Map<string, string>();
      let log = task("Look at the cart", "s0").read("README.md").say("Seen.");
      sessions.forEach(({ turns, fork }, index) => {
        if (index > 0) {
          log = resumed(log, `s${index}`, fork === null ? undefined : 1 + fork % log.records.length);
        }
        play(log, turns, files);
        files.set(`${log.id}.jsonl`, log.text);
      });
      using box = sandbox();
      const names = [...files.keys()];
      for (const { file, lines, isAlone } of syncs) {
        const name = names[file % names.length]!;
        const all = files.get(name)!.split(/^/m);
        const path = box.write(`logs/${name}`, all.slice(0, 1 + lines % all.length).join(""));
        await sync(box, isAlone ? path : "logs");
      }
      for (const [name, text] of files) box.write(`logs/${name}`, text);
      if (isMoved) Deno.renameSync(join(box.project, "logs"), join(box.project, "moved"));

      const read = (names: string[]) => names.flatMap((name) => readSessions(files.get(name)!, name));
      const whole = verdicts(evaluate(read(names)));
      assert.deepEqual(await agreed(box, isMoved ? "moved" : "logs"), whole, "the ledger");
      assert.deepEqual(verdicts(evaluate(read(names.toReversed()))), whole, "in another order");
      if (sessions.slice(1).every(({ fork }) => fork === null)) {
        const last = names.filter((name) => name.includes("/") || name === `${log.id}.jsonl`);
        assert.deepEqual(verdicts(evaluate(read(last))), whole, "the last log alone");
      }
    }),
    fuzzing(40),
  );
});

Deno.test("a red log whose resumed copy goes on to green is one passed task, with no alarm", async () => {
  const first = task("Fix the total", "a").edit().red("pytest | tail").say("All tests pass.");
  const second = resumed(first, "b").prompt("continue").edit().green().say("Fixed.");
  using box = sandbox({ "logs/a.jsonl": first.text, "logs/b.jsonl": second.text });
  assert.match((await agreed(box)).join("\n"), /^\w+ claude-code passed verified$/);
  const { sessions } = (await box.muster(["grade", "logs", "--json"])).json;
  assert.deepEqual(sessions.map(({ callCount, pathologies }: Json) => [callCount, pathologies]), [[2, []], [
    2,
    [],
  ]]);
  assert.equal(sessions[1].tasks[0].evidence.at(-1).call, 1);
});

Deno.test("a green log whose resumed copy says to revert it is failed, whichever is synced first", async () => {
  const first = task("Fix the total", "a").edit().green().say("Fixed.");
  for (const name of ["a", "b"]) {
    using box = sandbox({
      "logs/a.jsonl": first.text,
      "logs/b.jsonl": resumed(first, "b").prompt("revert that").text,
    });
    await sync(box, `logs/${name}.jsonl`);
    assert.match((await agreed(box)).join("\n"), /^\w+ claude-code failed rejected$/);
  }
});

Deno.test("a person's words in the log freeze nothing", async () => {
  const log = task().edit().say("Fixed.").prompt("looks good").say("Thanks.");
  using box = sandbox({ "logs/a.jsonl": log.text });
  await sync(box, "logs");
  assert.deepEqual(await outcomes(box), ["passed"]);
  box.write("logs/a.jsonl", log.prompt("that's wrong").text);
  await agreed(box);
  assert.deepEqual(await outcomes(box), ["failed"]);
});

Deno.test("a review stands through what the log shows later, by every way in", async () => {
  const log = task().edit().green().say("Fixed.");
  using box = sandbox({ "logs/a.jsonl": log.text });
  await sync(box, "logs");
  await box.muster(["task", "review", (await storedTasks(box))[0]!.id, "--reject"]);
  box.write("logs/a.jsonl", log.prompt("commit it").bash("git commit -am fix").say("Committed.").text);
  assert.match((await agreed(box)).join("\n"), /^\w+ claude-code failed rejected$/);
});

Deno.test("a review can come after the log has gone", async () => {
  using box = sandbox({ "logs/a.jsonl": task().edit().green().say("Fixed.").text });
  await sync(box, "logs");
  Deno.removeSync(join(box.project, "logs"), { recursive: true });
  await box.muster(["task", "review", (await storedTasks(box))[0]!.id, "--reject"]);
  assert.deepEqual(await outcomes(box), ["failed"]);
});

Deno.test("a task that the rest of its log shows to be none is withdrawn", async () => {
  const refused = "The user doesn't want to proceed with this tool use.";
  const log = task().call(
    "Edit",
    { file_path: "/home/dev/shop/a.py", old_string: "a", new_string: "b" },
    refused,
    { isError: true },
  )
    .say("I left it alone.").prompt("Add a coupon field").edit().green().say("Added.");
  using box = sandbox({ "logs/a.jsonl": jsonl(log.records.slice(0, 2)) });
  await sync(box, "logs");
  assert.deepEqual(await outcomes(box), ["abandoned"]);
  box.write("logs/a.jsonl", log.text);
  assert.equal((await sync(box, "logs")).json.withdrawn, 1);
  assert.match((await agreed(box)).join("\n"), /^\w+ claude-code passed verified$/);
});

for (const mode of ["full", "hashes_only"]) {
  Deno.test(`a log that names no session is one task after a move, and keeps its review (${mode})`, async () => {
    const calls = JSON.stringify([{ tool: "bash", args: { command: "pytest" }, response: RED }]);
    using box = sandbox({ "old/calls.json": calls, "muster.yaml": `privacy_mode: ${mode}` });
    await sync(box, "old");
    await box.muster(["task", "review", (await storedTasks(box))[0]!.id, "--approve"]);
    Deno.renameSync(join(box.project, "old"), join(box.project, "new"));
    await sync(box, "new");
    assert.deepEqual(await outcomes(box), ["passed"]);
    assert.equal((await box.muster(["rank", "--period", "all", "--json"])).json.basis.sessions, 1);
  });
}

Deno.test("a prompt that is edited by a full stop doubles nothing, and loses no review", async () => {
  const { text } = task("Fix the total").edit().green().say("Fixed.");
  using box = sandbox({ "logs/a.jsonl": text });
  await sync(box, "logs");
  await box.muster(["task", "review", (await storedTasks(box))[0]!.id, "--reject"]);
  box.write("logs/a.jsonl", text.replace("Fix the total", "Fix the total."));
  assert.match((await agreed(box)).join("\n"), /^\w+ claude-code failed rejected$/);
});

Deno.test("stored tasks stay when a subagent's file or its parent's is deleted", async () => {
  const parent = task("Fix the cart", "s");
  const child = parent.subagent("a1").edit().green().say("Done.");
  parent.delegate("api-dev", "a1").say("Done.");
  const files = { "logs/s.jsonl": parent.text, "logs/s/subagents/agent-a1.jsonl": child.text };
  for (const [gone, kept] of [Object.keys(files), Object.keys(files).reverse()]) {
    using box = sandbox(files);
    const before = await agreed(box);
    assert.equal(before.length, 2);
    Deno.removeSync(join(box.project, gone!));
    Deno.utimeSync(join(box.project, kept!), 1, 1);
    assert.equal((await sync(box, dirname(kept!))).json.read, 1);
    assert.deepEqual(verdicts(await storedTasks(box)), before);
  }
});

Deno.test("a failure that is edited out of a log that also grew stands, and fails the gate until it is reviewed", async () => {
  using box = sandbox({ "a.jsonl": task().edit().red("pytest | tail").say("Done.").text });
  await sync(box, "a.jsonl");
  box.write("a.jsonl", task().edit().green("pytest | tail").say("Done.").bash("ls").say("Done.").text);
  for (const _ of [1, 2]) assert.equal((await sync(box, "a.jsonl", "--ci")).code, 1);
  assert.deepEqual(await outcomes(box), ["failed"]);
  await box.muster(["task", "review", (await storedTasks(box))[0]!.id, "--reject"]);
  assert.equal((await sync(box, "a.jsonl", "--ci")).code, 0);
  assert.deepEqual(await outcomes(box), ["failed"]);
});

Deno.test("of a log and a longer fork from the middle of its turn, the one that saw the whole turn decides", async () => {
  const first = task("Fix the total", "a").edit().edit().green().say("Fixed.");
  const fork = resumed(first, "b", 3).prompt("continue").edit().edit().edit().red().say("It is red.");
  using box = sandbox({ "logs/a.jsonl": first.text, "logs/b.jsonl": fork.text });
  assert.match((await agreed(box)).join("\n"), /^\w+ claude-code passed verified$/);
});

Deno.test("two sessions whose calls have the same numbers are two tasks", async () => {
  const numbered = (goal: string, id: string) =>
    task(goal, id).edit().green().say("Done.").text.replaceAll(`toolu_${id}_`, "call_");
  using box = sandbox({
    "logs/a.jsonl": numbered("Fix the total", "a"),
    "logs/b.jsonl": numbered("Add a coupon field", "b"),
  });
  assert.equal((await agreed(box)).length, 2);
});

Deno.test("a task that a resumed log only repeats is cited from the first", () => {
  const first = task("Fix the total", "a").edit().green().say("Fixed.");
  const second = resumed(first, "b").prompt("Add a coupon field").edit("src/coupon.py").green().say("Added.");
  const tasks = evaluate([second, first].flatMap(({ id, text }) => readSessions(text, `${id}.jsonl`)));
  assert.deepEqual(tasks.map(({ goal, session }) => `${session} ${goal}`).sort(), [
    "a Fix the total",
    "b Add a coupon field",
  ]);
});
