/**
 * `deno run -A scripts/bench/status.ts [DAYS]`: an installed `muster status` with nothing new, on 10,000 tasks in 2,500
 * logs over that many days (default: 90). One task in ten is left red.
 */
import { join } from "node:path";
import { DAY_MS } from "../../src/base/time.ts";
import { ClaudeLog, RED } from "../../tests/support/logs.ts";
import { installMuster } from "./process.ts";
import { seeded } from "./seeded.ts";
import { type Job, measure } from "./speed/measure.ts";

const [SESSIONS, TASKS_EACH, RUNS] = [2500, 4, 9];
const days = Number(Deno.args[0] ?? 90);
const random = seeded(1);

function sessionAt(index: number): ClaudeLog {
  const start = Date.now() - DAY_MS / 24 - days * DAY_MS * index / SESSIONS;
  const log = new ClaudeLog(`session-${index}`, { gitBranch: `feature-${index >> 3}` }, start);
  for (let task = 0; task < TASKS_EACH; task++) {
    const name = `report_${index}_${task}`;
    const red = (): ClaudeLog => log.bash(`pytest tests/test_${name}.py`, RED.replaceAll("cart", name), 1);
    log.prompt(`Add an export for ${name} that keeps its column order, and cover the empty case with a test`)
      .edit(`src/${name}.py`);
    red().edit(`src/${name}.py`);
    (random() < 0.1 ? red() : log.green()).say("The export is in place.");
  }
  return log;
}

const home = Deno.makeTempDirSync({ prefix: "muster-bench-" });
try {
  const launcher = installMuster(home);
  const logs = join(home, ".claude", "projects", "shop");
  Deno.mkdirSync(logs, { recursive: true });
  for (let index = 0; index < SESSIONS; index++) {
    const [path, { text, time }] = [join(logs, `session-${index}.jsonl`), sessionAt(index)];
    Deno.writeTextFileSync(path, text);
    Deno.utimeSync(path, new Date(time), new Date(time));
  }
  const muster = (...args: string[]): Job => ({ command: [launcher, ...args], home });
  const written = join(home, "status.json");
  await measure(muster("status", "--period", "all", "--json", "-o", written), 1);
  const { tasks } = JSON.parse(Deno.readTextFileSync(written)).totals;
  for (const command of ["status", "sync", "--version"]) {
    const { seconds, cpu, megabytes } = await measure(muster(command), RUNS);
    console.log(
      `${command}, ${tasks} tasks, median of ${RUNS}: ${seconds.toFixed(3)} s, ${cpu.toFixed(2)} CPU s, ${
        megabytes.toFixed(0)
      } MB`,
    );
  }
} finally {
  Deno.removeSync(home, { recursive: true });
}
