/**
 * `deno run -A scripts/bench/page.ts [FILE]`: the report for 10,000 generated tasks in Chromium: its size, the time until
 * its list shows, and the time that a filter takes. FILE keeps the page, and is measured if it exists.
 */
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DAY_MS } from "../../src/base/time.ts";
import { tryStat } from "../../src/sources/files.ts";
import { spreadOf } from "../../src/stats/quantile.ts";
import { unpack } from "../../tests/report/html/unpack.ts";
import { ClaudeLog, RED } from "../../tests/support/logs.ts";
import { launchChromium } from "../chromium.ts";
import { runTool, withScratchFolder } from "../release/tools.ts";
import { installMuster } from "./process.ts";
import { seeded } from "./seeded.ts";

const [SESSIONS, TASKS_EACH, DAYS, RUNS] = [2500, 4, 90, 5];
const MODELS = ["claude-sonnet-4-6", "claude-opus-4-7", "claude-haiku-4-5"];
const random = seeded(1);
const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)]!;
/** Made-up words in any order, since repeated sentences would pack far better than real ones. */
const WORDS = Array.from(
  { length: 3000 },
  () => Array.from({ length: 3 }, () => pick([..."bdgklmnprst"]) + pick([..."aeiou"])).join(""),
);
const words = (length: number): string => Array.from({ length }, () => pick(WORDS)).join(" ");

function sessionAt(index: number): ClaudeLog {
  const start = Date.now() - DAY_MS / 24 - DAYS * DAY_MS * index / SESSIONS;
  const log = new ClaudeLog(
    `session-${index}`,
    { gitBranch: `feature-${index >> 3}`, model: pick(MODELS) },
    start,
  );
  for (let task = 0; task < TASKS_EACH; task++) {
    const name = `${words(1)}_${index}_${task}`;
    const red = (): ClaudeLog => log.bash(`pytest tests/test_${name}.py`, RED.replaceAll("cart", name), 1);
    log.prompt(`Add an export for ${words(80)}`);
    for (let file = 0; file < 4; file++) {
      log.edit(`src/${words(1)}/${name}.${pick(["py", "py", "tsx", "sql"])}`);
    }
    red().edit(`src/${name}.py`);
    const chance = random();
    (chance < 0.1 ? red() : chance < 0.3 ? log.green().edit(`src/${name}.py`) : log.green()).say(
      `It is in place: ${words(55)}`,
    );
  }
  return log;
}

async function writePage(home: string, path: string): Promise<void> {
  const logs = join(home, ".claude", "projects", "shop");
  Deno.mkdirSync(logs, { recursive: true });
  for (let index = 0; index < SESSIONS; index++) {
    const [log, { text, time }] = [join(logs, `session-${index}.jsonl`), sessionAt(index)];
    Deno.writeTextFileSync(log, text);
    Deno.utimeSync(log, new Date(time), new Date(time));
  }
  const options = { cwd: home, clearEnv: true, env: { HOME: home, PATH: Deno.env.get("PATH") ?? "" } };
  await runTool(installMuster(home), ["report", "--period", "all", "-o", path], options);
}

/** Run in the page: goes to an address, and gives the milliseconds until the list is drawn, and until all is. */
const timesOf = (hash: string): string =>
  `(async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => scheduler.postTask(done, { priority: "user-blocking" })));
    const start = performance.now();
    location.hash = ${JSON.stringify(hash)};
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    await frame();
    const list = performance.now() - start;
    do await frame(); while (document.querySelector("[aria-busy=true]"));
    return { list, all: performance.now() - start };
  })()`;

await withScratchFolder(async (home) => {
  const path = resolve(Deno.args[0] ?? join(home, "report.html"));
  if (tryStat(path) === null) await writePage(home, path);
  const { data: { tasks }, stories } = unpack(Deno.readTextFileSync(path));
  console.log(
    `${tasks.length} tasks, ${stories.length} with a timeline: ${
      (Deno.statSync(path).size / 1e6).toFixed(2)
    } MB`,
  );
  const { model, endedAt } = tasks[tasks.length >> 1]!;
  const filters = [
    "outcome=passed",
    `model=${model}`,
    "text=e",
    `from=${endedAt?.slice(0, 10)}`,
    "sort=cost",
  ];
  const samples = new Map<string, { list: number; all: number; busy: number }[]>(
    ["load", ...filters, "no filter"].map((name) => [name, []]),
  );
  await using browser = await launchChromium();
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    const tools = await page.context().newCDPSession(page);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async (): Promise<number> =>
      1000 *
      (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector("#tasks tbody a", { state: "attached" });
    const loaded = await page.evaluate<number>(
      "new Promise((done) => setTimeout(() => done(performance.now())))",
    );
    samples.get("load")!.push({ list: loaded, all: loaded, busy: await busy() });
    for (const filter of [...filters, "no filter"]) {
      const before = await busy();
      const times = await page.evaluate<{ list: number; all: number }>(timesOf(filter));
      samples.get(filter)!.push({ ...times, busy: await busy() - before });
    }
    await page.close();
  }
  for (const [name, own] of samples) {
    const [list, all, busy] = (["list", "all", "busy"] as const).map((key) =>
      spreadOf(own.map((each) => each[key]))!.median.toFixed(0)
    );
    console.log(
      `${name}, median of ${RUNS}: the list in ${list} ms, all in ${all} ms, with ${busy} ms of the page's thread`,
    );
  }
});
