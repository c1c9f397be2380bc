import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY, repository } from "../../../support/git.ts";
import { ClaudeLog, type Json, START } from "../../../support/logs.ts";
import { sandbox } from "../../../support/sandbox.ts";
import { delegations, NOW, sessionFiles, USUAL_FOLDER, writeAll } from "./logs.ts";
import { readOpenWork } from "../../../../src/app/rank/status.ts";
import { loadSettings } from "../../../../src/sources/settings/settings.ts";

const at = { now: START + DAY };
const logOf = (id: string, extra: Json = {}, daysAgo = 0) =>
  new ClaudeLog(id, { gitBranch: "cart", ...extra }, START - daysAgo * DAY);
const leftRed = (log = logOf("red")) => log.prompt("Fix the cart total").edit().red().say("All tests pass.");
const home = (...logs: ClaudeLog[]) =>
  Object.fromEntries(logs.map((log) => [`~/.claude/projects/p/${log.id}.jsonl`, log.text]));

Deno.test("status gives what needs a person, then the week against the one before", async () => {
  const earlier = logOf("old", {}, 8).prompt("Add a discount").edit().green().say("Done.");
  const future = leftRed(logOf("future", {}, -2000));
  using box = sandbox(home(leftRed(), earlier, future));
  const { attention, totals, previous } = (await box.muster(["status", "--json"], at)).json;
  assert.deepEqual(attention.map(({ kind, branch, command }: Json) => [kind, branch, command]), [
    ["false_claim", "cart", "pytest"],
  ]);
  assert.deepEqual([totals.tasks, totals.rate, previous.tasks, previous.rate], [1, 0, 1, 1]);
  assert.deepEqual([totals.cost, totals.costOnFailedTasks, previous.costOnFailedTasks], [
    0.00135,
    0.00135,
    0,
  ]);
  const { out } = await box.muster(["status"], at);
  assert.match(
    out,
    new RegExp(`shop, on cart\n +false claim ${attention[0].task} Said "All tests pass[^]*test_total`),
  );
  assert.match(
    (await box.muster(["status", "--format", "markdown"], at)).out,
    /^# Coding agents[^]*\| claude-sonnet-4-6 \|/,
  );
  assert.match(
    (await box.muster(["status"], { now: START + 40 * DAY })).out,
    /^No tasks[^]*--as-of 2026-03-02/,
  );
  assert.equal((await box.muster(["rank", "--json"], at)).json.basis.newerTasks, 1);
});

Deno.test("a later session that only runs the tests, or a review, settles a red task", async () => {
  const check = logOf("check").wait(60).prompt("Run the tests").green().say("They pass.");
  using box = sandbox(home(leftRed(), check));
  const kinds = async (...args: string[]) =>
    (await box.muster(["status", "--json", ...args], at)).json.attention;
  assert.deepEqual(await kinds(), []);
  const before = ["--as-of", "2026-03-02T09:30Z"];
  const [{ task }] = await kinds(...before);
  await box.muster(["task", "review", task, "--reject"], { now: START + 60_000 });
  assert.deepEqual(await kinds(...before), []);
});

Deno.test("status fits a screen, and keeps to this repository", async () => {
  using box = sandbox();
  repository(box.project);
  for (let index = 0; index < 30; index++) {
    const log = leftRed(logOf(`s${index}`, { gitBranch: `b${index}` }));
    const text = log.text.replaceAll("test_total", `test_${index}`);
    box.write(
      `~/.claude/projects/p/${log.id}.jsonl`,
      index < 20 ? text.replaceAll("/home/dev/shop", box.project) : text,
    );
  }
  const { out } = await box.muster(["status"], at);
  assert.match(out, /^20 tasks need attention in project\n[^]*more with --full/);
  assert.ok(out.split("\n").length <= 40, out);
  assert.match((await box.muster(["status", "--all"], at)).out, /^30 tasks/);
  assert.match((await box.muster(["status"], { ...at, cwd: box.home })).out, /^30 tasks/);
});

Deno.test("show gives the course and a safe resume command, with the log or without it", async () => {
  const log = leftRed(logOf("red", { cwd: "/home/dev/o'neil $(shop)" })).prompt(
    "No, the total is still wrong",
  );
  using box = sandbox(home(log));
  await box.muster(["sync"], at);
  const { id } = (await box.muster(["tasks", "--json"], at)).json.tasks[0];
  const shown = async () => (await box.muster(["show", id.slice(0, 6), "--json"], at)).json;
  const { task, events, resume } = await shown();
  assert.equal(resume, String.raw`cd '/home/dev/o'\''neil $(shop)' && claude --resume red`);
  assert.deepEqual(events.map(({ kind }: Json) => kind), ["person", "edit", "run", "agent", "person"]);
  assert.equal(task.cost, 0.00135);
  Deno.removeSync(join(box.home, ".claude"), { recursive: true });
  assert.partialDeepStrictEqual(await shown(), { events, resume, logExists: false });
  assert.match(
    (await box.muster(["show", id], at)).out,
    /not found[^]*Fix the cart total[^]*failed: tests\/test_cart.py::test_total[^]*still wrong[^]*--resume red/,
  );
  const unknown = await box.muster(["show", "zzz"], at);
  assert.partialDeepStrictEqual(unknown, { code: 2, out: "" });
  assert.match(unknown.err, /`muster tasks` lists ids.*--from/);
});

Deno.test("tasks filters by cause and by text, and gives ids with their place", async () => {
  using box = sandbox({
    "a.jsonl": leftRed().text,
    "b.jsonl": logOf("b").prompt("Add a Discount code").edit("src/codes.py").green().say("Done.").text,
  });
  const goals = async (...args: string[]) =>
    (await box.muster(["tasks", "--from", ".", "--json", ...args])).json.tasks.map(({ goal }: Json) => goal);
  assert.deepEqual(await goals("--cause", "tests_failed"), ["Fix the cart total"]);
  assert.deepEqual(await goals("--text", "code discount"), ["Add a Discount code"]);
  assert.deepEqual(await goals("--branch", "main"), []);
  assert.match(
    (await box.muster(["tasks", "--from", "a.jsonl"])).out,
    /[0-9a-f]{14} Fix the cart total\n.*shop, on cart/,
  );
});

Deno.test("a task's person is the configured one, else git's user, and merged ledgers keep people apart", async () => {
  using first = sandbox({ ...home(leftRed()), "~/.gitconfig": "[user]\n\tname = first\n" });
  using second = sandbox({
    ...home(logOf("b").prompt("Add a code").edit().green().say("Done.")),
    "muster.yaml": "person: second",
  });
  const file = join(first.project, "ledger.jsonl");
  await first.muster(["sync"], at);
  await first.muster(["export", "-o", file], at);
  assert.equal((await second.muster(["import", file], at)).code, 0);
  const { agents } = (await second.muster(["rank", "--by", "person", "--json"], at)).json;
  assert.deepEqual(agents.map(({ agent, passed }: Json) => [agent, passed]), [["second", 1], ["first", 0]]);
});

Deno.test("an agent is told of its own unverified edits while it is still at work", async () => {
  using box = sandbox(home(logOf("busy").prompt("Fix the cart total").green().edit()));
  const environment = box.environment({ now: START + 60_000 });
  const { attention } = await readOpenWork({}, { environment, settings: await loadSettings(environment) });
  assert.deepEqual(attention.map(({ kind }) => kind), ["unverified"]);
});

/** Two failures in this repository, a day apart, of which a subagent made one. One more is elsewhere. */
function twoRepositories() {
  const box = sandbox({ "src/a.py": "" });
  repository(box.project);
  const { project } = box;
  writeAll(
    box,
    sessionFiles(USUAL_FOLDER, [
      ...delegations("fixer", 0, 1, { project, daysAgo: 46 }, { failure: "test_a" }),
      { project, daysAgo: 47, own: { result: "failed", failure: "test_b" } },
      { project, daysAgo: 40, own: { result: "passed", file: "src/b.py" } },
      ...delegations("fixer", 0, 1, { project: "/home/dev/blog", daysAgo: 41 }, { failure: "test_c" }),
    ]),
  );
  return box;
}

Deno.test("status names the command that lists the same tasks that did not hold up", async () => {
  using box = twoRepositories();
  const here = { now: NOW, cwd: join(box.project, "src") };
  const all = ["--period", "all"];
  const cases = [all, [...all, "--all"], ["--as-of", "2026-02-19"], ["--from", join(box.home, ".claude")]];
  const counts = [];
  for (const flags of cases) {
    const { out } = await box.muster(["status", "--format", "markdown", ...flags], here);
    const [, count, command] = /(\d+) did not hold up: `muster (failures .*)`/.exec(out)!;
    const { totals } = (await box.muster(["status", "--json", ...flags], here)).json;
    const listed = await box.muster(command!.split(" "), here);
    assert.match(listed.out, new RegExp(`^${count} of ${totals.n} decided`), command);
    counts.push(Number(count));
  }
  assert.deepEqual(counts, [2, 3, 1, 2]);
  assert.doesNotMatch((await box.muster(["status", "--period", "40"], here)).out, /did not hold up/);
});

Deno.test("a count of tasks left out is what the flag then adds, and other counts say what they hold", async () => {
  using box = twoRepositories();
  const run = (...args: string[]) => box.muster(args, { now: NOW });
  for (const [by, count] of [["agent", 6], ["model", 4]] as const) {
    assert.match((await run("rank", "--by", by)).out, new RegExp(`See the ${count} older tasks`));
    assert.equal((await run("rank", "--by", by, "--period", "all", "--json")).json.basis.tasks, count);
  }
  assert.match((await run("status")).out, /Other repositories have 1 task/);
  assert.match((await run("status", "--period", "all")).out, /Other repositories are left out/);
  const failures = async (...args: string[]) => (await run("failures", ...args)).out;
  assert.match(
    await failures("--period", "all"),
    /All time, in 2 repositories\. Includes 2 subagents' tasks/,
  );
  assert.doesNotMatch(await failures("claude-code", "--period", "all"), /Includes/);
  assert.match(await failures("--period", "7", "--as-of", "2026-02-19"), /2026-02-19 and the 7 days before/);
});

Deno.test("report warns of an empty period as rank does", async () => {
  using box = twoRepositories();
  const { out } = await box.muster(["rank"], { now: NOW });
  const { code, err } = await box.muster(["report"], { now: NOW });
  assert.deepEqual([code, err], [0, `warning: ${out}Wrote muster-report.html\n`]);
  assert.doesNotMatch((await box.muster(["report", "--period", "all"], { now: NOW })).err, /No tasks/);
});
