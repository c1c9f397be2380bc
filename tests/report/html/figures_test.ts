/** The page's figures are the command line's. */
import assert from "node:assert/strict";
import { DAY_MS } from "../../../src/base/time.ts";
import { summariseCost } from "../../../src/rank/cost.ts";
import { coverageOf } from "../../../src/rank/coverage.ts";
import { failuresOf } from "../../../src/rank/failures.ts";
import { boardRow, Explorer } from "../../../src/report/html/figures.ts";
import { dayOf } from "../../../src/report/html/parts.tsx";
import { changesIn, timeBucketsOf } from "../../../src/report/html/time_buckets.ts";
import { addressOf, type PageView, viewAt } from "../../../src/report/html/view.ts";
import { NOW } from "../../cli/commands/scores/logs.ts";
import type { Json } from "../../support/logs.ts";
import { HOSTILE, pageOf, sampleProject } from "./sample.ts";
import { unpack } from "./unpack.ts";

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

Deno.test("the page's figures", async (test) => {
  using box = sampleProject();
  await box.muster(["sync", "logs"], { now: NOW });
  const cli = async (...args: string[]) => (await box.muster([...args, "--json"], { now: NOW })).json;
  const explorer = new Explorer(unpack(await pageOf(box, ["--period", "60"])).data);
  const day = dayOf(NOW - 15 * DAY_MS);
  const filters: [PageView, string[]][] = [
    [{}, []],
    [{ domain: "frontend" }, ["--domain", "frontend"]],
    [{ repository: box.project }, ["--project", box.project]],
    [{ to: day }, ["--as-of", day]],
  ];

  for (const [view, given] of filters) {
    await test.step(`equal rank, status, failures and coverage under [${Object.keys(view)}]`, async () => {
      const [figures, flags] = [explorer.figuresOf(view), ["--period", "60", ...given]];
      assert.ok(figures.score.n > 0);
      for (const by of ["agent", "model", "domain"] as const) {
        const [ranking, { agents }] = [figures.ranking(by), await cli("rank", "--by", by, ...flags)];
        const rows = plain(ranking.rows.map((row) => boardRow(row, ranking)));
        assert.equal(rows.length, agents.length);
        assert.deepEqual(rows.map((row: Json, at: number) => ({ ...agents[at], ...row })), agents);
      }
      const { totals } = await cli("status", "--all", ...flags);
      assert.deepEqual({ ...totals, ...figures.score, tasks: figures.observations.length }, totals);
      assert.equal(summariseCost(figures.observations).onFailedTasks, totals.costOnFailedTasks);
      const counts = (groups: readonly Json[]) => groups.map(({ cause, count }) => [cause, count]);
      const once = ["--by", "project", ...flags];
      assert.deepEqual(
        counts(failuresOf(figures.observations).failures),
        counts((await cli("failures", ...once)).failures),
      );
      assert.deepEqual(
        counts(coverageOf(figures.observations).reasons),
        counts((await cli("coverage", ...once)).reasons),
      );
    });
  }

  await test.step("list the tasks that `tasks` and `status` list", async () => {
    const idsOf = (view: PageView) => explorer.figuresOf(view).observations.map(({ task }) => task.id).sort();
    const lists: [PageView, string[]][] = [
      [{ agent: "claude-code", cause: "tests_failed" }, [
        "--agent",
        "claude-code",
        "--cause",
        "tests_failed",
      ]],
      [{ agent: "ui-fixer", outcome: "passed" }, ["--agent", "ui-fixer", "--outcome", "passed"]],
      [{ branch: "fix-b" }, ["--branch", "fix-b"]],
      [{ text: "TOTAL round" }, ["--text", "TOTAL round"]],
    ];
    for (const [view, flags] of lists) {
      const { tasks } = await cli("tasks", "--period", "60", "--recent", "100", ...flags);
      assert.ok(tasks.length > 0);
      assert.deepEqual(idsOf(view), tasks.map(({ id }: Json) => id).sort());
    }
    const { attention, totals } = await cli("status", "--all", "--period", "60");
    assert.deepEqual(idsOf({ attention: "any" }), attention.map(({ task }: Json) => task).sort());
    assert.equal(explorer.data.sessionsCost, totals.cost);
  });

  await test.step("an agent's row keeps its score under that agent's filter", () => {
    const [row] = explorer.figuresOf({ agent: "ui-fixer" }).ranking("agent").rows;
    assert.equal(
      row!.score,
      explorer.figuresOf({}).ranking("agent").rows.find(({ agent }) => agent === "ui-fixer")!.score,
    );
  });

  await test.step("hold the mistakes of `lessons`, which follow the filters and lead to their tasks", async () => {
    const { mistakes } = await cli("lessons", "--all", "--period", "60");
    const python = (all: Json[]) => all.find(({ subject }) => subject.includes("python"));
    assert.equal(python(mistakes).sessions, 3);
    assert.deepEqual(plain(explorer.figuresOf({}).mistakes()), mistakes);
    const to = dayOf(NOW - 4 * DAY_MS);
    const earlier = (await cli("lessons", "--all", "--period", "60", "--as-of", to)).mistakes;
    assert.equal(python(earlier).sessions, 2);
    assert.deepEqual(plain(explorer.figuresOf({ to }).mistakes()), earlier);
    assert.deepEqual(explorer.figuresOf({ agent: "ui-builder" }).mistakes(), []);
    assert.equal(explorer.figuresOf({ mistake: python(mistakes).summary }).observations.length, 3);
  });

  await test.step("a bar holds the tasks of its dates, and a new model is marked", () => {
    const figures = explorer.figuresOf({});
    const { unit, buckets } = timeBucketsOf(figures.observations);
    assert.equal(unit, "day");
    for (const { start, tasks } of buckets) {
      assert.deepEqual(explorer.figuresOf({ from: dayOf(start), to: dayOf(start) }).observations, tasks);
    }
    const marks = changesIn(figures, buckets).map(({ time, text }) => [dayOf(time), text]);
    assert.deepEqual(marks, [[dayOf(NOW - 5 * DAY_MS), "first task on claude-opus-4-5"]]);
  });

  await test.step("dates take no undated task, and no subagent's apart from its parent's", () => {
    const part = explorer.data.tasks.find(({ parentTask }) => parentTask !== null)!;
    const tasks = [
      ...explorer.data.tasks.map((task) =>
        task === part
          ? { ...task, endedAt: new Date(Date.parse(task.endedAt!) - DAY_MS).toISOString() }
          : task
      ),
      { ...part, id: "undated", parentTask: null, startedAt: null, endedAt: null },
    ];
    const mixed = new Explorer({ ...explorer.data, tasks });
    const { observations } = mixed.figuresOf({});
    assert.equal(observations[0]!.task.id, "undated");
    for (const { start, tasks } of timeBucketsOf(observations).buckets) {
      assert.deepEqual(mixed.figuresOf({ from: dayOf(start), to: dayOf(start) }).observations, tasks);
    }
    assert.deepEqual(mixed.figuresOf({ to: "2999-01-01" }).observations, observations.slice(1));
  });

  await test.step("long spans go by weeks from Monday, and then by months", () => {
    const [first] = explorer.figuresOf({}).observations;
    const startsOf = (...days: string[]) =>
      timeBucketsOf(days.map((each) => ({ ...first!, time: Date.parse(each) }))).buckets.map(({ start }) =>
        dayOf(start)
      );
    assert.deepEqual(startsOf("2026-01-04", "2026-01-05", "2026-06-03"), [
      "2025-12-29",
      "2026-01-05",
      "2026-06-01",
    ]);
    assert.deepEqual(startsOf("2024-02-29", "2026-06-03"), ["2024-02-01", "2026-06-01"]);
  });
});

Deno.test("a view survives its address, and a damaged address is read as far as it goes", () => {
  const view = { text: `${HOSTILE} & ü #`, from: "2026-01-02", page: "3" };
  assert.deepEqual(viewAt(addressOf(view, { task: "abc" })), { ...view, task: "abc" });
  assert.equal(viewAt(addressOf(view, { outcome: "failed" })).page, undefined);
  assert.deepEqual(viewAt("#from=soon&to=2026-13-40&agent=a&other=1&%"), { agent: "a" });
});
