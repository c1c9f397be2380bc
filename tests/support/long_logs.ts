/** Logs that are long enough for a bookmark, and ways to hold their ledger against a whole reading. */
import assert from "node:assert/strict";
import { reading } from "../../src/sources/ledger/open.ts";
import { type Box, contextOf, history } from "./ledger.ts";
import { type ClaudeLog, CodexLog, GREEN, START, task } from "./logs.ts";
import { sandbox } from "./sandbox.ts";

export const NOW = START + 86_400_000;
export const HOUR = 3_600_000;
export const BULK = "x".repeat(1_100_000);
export const LOG = "logs/s1.jsonl";

export const sync = (box: Box, now = NOW) => box.muster(["sync", "logs", "--ci", "--json"], { now });

/** All that the ledger says of tasks and sessions. */
export async function contents(box: Box) {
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
export async function undigested(box: Box) {
  const latest = new Map((await history(box)).filter(({ task }) => task).map((each) => [each.task.id, each]));
  return [...latest.values()].filter(({ digest, task }) => digest === null && task.parentTask === null)
    .length;
}

export async function assertAsWhole(box: Box, files: Record<string, string>) {
  using whole = sandbox(files);
  await sync(whole);
  assert.deepEqual(await contents(box), await contents(whole));
}

/** Syncs the first files, then the second. Gives whether the second sync read only the end. */
export async function grow(before: Record<string, string>, after: Record<string, string>) {
  using box = sandbox(before);
  await sync(box);
  for (const [name, text] of Object.entries(after)) if (text !== before[name]) box.write(name, text);
  assert.equal((await sync(box)).code, 0);
  await assertAsWhole(box, after);
  return await undigested(box) > 0;
}

export function withTasks(log: ClaudeLog, count: number, check = (each: ClaudeLog) => each.green()) {
  for (let left = count; left > 0; left--) {
    const name = `part${log.records.length}`;
    check(log.prompt(`Add a field for ${name} to the checkout`).edit(`src/${name}.py`)).say("It is there.");
  }
  return log;
}

export const bulky = () =>
  task().call("Read", { file_path: "/home/dev/shop/data.txt" }, BULK).edit().red().say("Done.");
export const long = (tasks = 12) => withTasks(bulky(), tasks);

export const GIFT = "Add a gift box to the checkout";
export const COMPLAINT = "That's wrong, the total is still off";
export const SUBAGENT = "logs/s1/subagents/agent-a1.jsonl";

/** Grows a log by what `more` adds to it. */
export function growBy<Log extends ClaudeLog | CodexLog>(log: Log, more: (log: Log) => unknown) {
  const before = log.text;
  more(log);
  return grow({ [LOG]: before }, { [LOG]: log.text });
}

export function withCodexTasks(log: CodexLog, count: number) {
  for (let left = count; left > 0; left--) {
    log.prompt(`Add field number ${log.records.length} to the checkout`).patch(
      `src/f${log.records.length}.py`,
    )
      .exec("pytest", GREEN).say("It is there.");
  }
  return log;
}

export const bulkyCodex = () =>
  new CodexLog().prompt("Look at the data").exec("cat data.txt", BULK).say("Seen.");
