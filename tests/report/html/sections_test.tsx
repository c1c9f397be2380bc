/** What the sections say, and where their links lead, for tasks that the sample project lacks. */
import assert from "node:assert/strict";
import type { VNode } from "preact";
import { render } from "preact-render-to-string";
import type { ReportTask } from "../../../src/app/report/report.ts";
import { Explorer, type Figures } from "../../../src/report/html/figures.ts";
import { Board } from "../../../src/report/html/sections/board.tsx";
import { Causes } from "../../../src/report/html/sections/causes.tsx";
import { Domains } from "../../../src/report/html/sections/domains.tsx";
import { titleOf } from "../../../src/report/html/sections/frame.tsx";
import { OverTime } from "../../../src/report/html/sections/over_time.tsx";
import { TaskList } from "../../../src/report/html/sections/task_list.tsx";
import { type PageView, viewAt } from "../../../src/report/html/view.ts";
import { pageOf, sampleProject } from "./sample.ts";
import { unpack } from "./unpack.ts";

Deno.test("the page's sections", async (test) => {
  using box = sampleProject();
  const { data } = unpack(await pageOf(box, ["logs"]));
  const base = data.tasks.find(({ parentTask }) => parentTask === null)!;

  /** One task a day, named by its place. */
  function figuresOf(changes: readonly Partial<ReportTask>[], view: PageView = {}): Figures {
    const tasks = changes.map((change, at) => ({
      ...base,
      id: `t${at}`,
      endedAt: `2026-01-0${at + 1}T12:00:00Z`,
      ...change,
    }));
    return new Explorer({ ...data, tasks, team: null }).figuresOf(view);
  }

  /** The tasks behind the first link with these words. */
  function behind(words: string, section: VNode, { explorer }: Figures): string[] {
    const address = new RegExp(`href="([^"]*)"[^>]*>[^<]*${words}`).exec(render(section))![1]!;
    return explorer.figuresOf(viewAt(address.replaceAll("&amp;", "&"))).observations.map(({ task }) =>
      task.id
    );
  }

  await test.step("a bar of recorded failures leads to no recorded pass", () => {
    const figures = figuresOf([
      { outcome: "failed", cause: "recorded" },
      { outcome: "failed", cause: "recorded" },
      { outcome: "passed", cause: "recorded" },
      { outcome: "failed", cause: "tests_failed" },
    ]);
    assert.deepEqual(behind("", <Causes figures={figures} />, figures), ["t0", "t1"]);
  });

  await test.step("a link over time keeps a narrower outcome filter", () => {
    const figures = figuresOf([{ outcome: "failed" }, { outcome: "partial" }, { outcome: "failed" }], {
      outcome: "failed",
    });
    assert.deepEqual(behind("2 did not hold up", <OverTime figures={figures} />, figures), ["t0", "t2"]);
  });

  await test.step("a domain's link keeps a narrower domain filter", () => {
    const tasks = ["frontend.react", "frontend.css"].map((domain) => ({
      domain,
      outcome: "passed" as const,
    }));
    const figures = figuresOf(tasks, { domain: "frontend.css" });
    assert.deepEqual(behind("frontend", <Domains figures={figures} />, figures), ["t1"]);
  });

  await test.step("a task without a cost comes last in either order", () => {
    const orderBy = (sort: string) => {
      const figures = figuresOf([{ cost: 2 }, { cost: undefined }, { cost: 1 }], { sort });
      return render(<TaskList figures={figures}>{null}</TaskList>).match(/(?<=data-task=")\w+/g);
    };
    assert.deepEqual([orderBy("cost"), orderBy("-cost")], [["t0", "t2", "t1"], ["t2", "t0", "t1"]]);
  });

  await test.step("the leaderboard offers a grouping whichever task comes first", () => {
    for (const models of [["a", null], [null, "a"]]) {
      assert.match(render(<Board figures={figuresOf(models.map((model) => ({ model })))} />), /#by=model/);
    }
  });

  await test.step("the title counts no repositories where there are none", () => {
    assert.equal(titleOf({ ...data, tasks: [], privacyMode: "hashes_only" }), "muster report");
  });
});
