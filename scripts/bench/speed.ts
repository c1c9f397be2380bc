/**
 * `deno task bench DATA [--history FOLDER] [--only PARTS] [--large] [--ccusage PROGRAM]`: the speed figures of
 * docs/performance.md, from one run of an installed muster. `--history` names a folder of real logs. `--large` adds the
 * memory figures, which need 4 GB of scratch disk. `--only` takes some of history, throughput, latency, growth, giant
 * and many, with commas between them.
 */
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { MB } from "../../src/base/limits.ts";
import { ClaudeLog } from "../../tests/support/logs.ts";
import { installMuster } from "./process.ts";
import { sourcesIn, writeCopies, writeOneLog } from "./speed/corpus.ts";
import { type Job, measure, type Measurement } from "./speed/measure.ts";

const TEXT = { type: "string" } as const;
const { values: flags } = parseArgs({
  allowPositionals: true,
  options: { history: TEXT, only: TEXT, ccusage: TEXT, large: { type: "boolean" } },
});
const scratch = Deno.makeTempDirSync({ prefix: "muster-bench-" });
const at = (...parts: string[]): string => join(scratch, ...parts);
const own = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const deno = (...args: string[]): Job => ({
  command: [Deno.execPath(), "run", "-A", "--no-config", "--unstable-kv", ...args],
  home: at("home"),
});
const muster = (...args: string[]): Job => ({ command: [at("bin", "muster"), ...args], home: at("home") });
const sync = (path: string): Job => muster("sync", "--no-git", path);
const firstSync = (path: string): Job => ({ ...sync(path), prepare: forgetLedger });
const hook = (log: string): Job => ({ ...muster("hook"), stdin: JSON.stringify({ transcript_path: log }) });
const floor = (folder: string): Job => deno(own("speed/floor.ts"), resolve(scratch, folder));

function forgetLedger(): void {
  Deno.mkdirSync(at("home", ".muster"), { recursive: true });
  Deno.removeSync(at("home", ".muster"), { recursive: true });
}

function show(label: string, { seconds, cpu, megabytes }: Measurement, note: string = ""): void {
  console.log(
    `${label.padEnd(36)}${seconds.toFixed(3).padStart(8)} s${cpu.toFixed(2).padStart(7)} CPU s${
      megabytes.toFixed(0).padStart(6)
    } MB  ${note}`,
  );
}

/** A shared machine's speed drifts, so the two take turns, and the ratio is the median of the pairs. */
async function compare(
  label: string,
  job: Job,
  base: Job,
  baseName: string,
  pairs: number = 7,
): Promise<void> {
  const runs: (Measurement & { ratio: number })[] = [];
  for (let pair = 0; pair < pairs; pair++) {
    const [theirs, own] = [await measure(base, 1), await measure(job, 1)];
    runs.push({ ...own, ratio: own.seconds / theirs.seconds });
  }
  const ratios = runs.sort((a, b) => a.ratio - b.ratio).map(({ ratio }) => ratio.toFixed(2));
  show(label, runs[pairs >> 1]!, `${ratios[pairs >> 1]} x ${baseName} (${ratios[0]} to ${ratios.at(-1)})`);
}

async function history(): Promise<void> {
  if (flags.history === undefined) return;
  const folder = resolve(flags.history);
  await compare("first sync, a real history", firstSync(folder), floor(folder), "the floor", 5);
  show("second sync, a real history", await measure(sync(folder), 5));
}

async function throughput(): Promise<void> {
  const claude = sourcesIn("claude-code");
  writeCopies(at("300"), claude, (bytes) => bytes >= 300 * MB);
  writeCopies(at("30"), claude, (bytes) => bytes >= 30 * MB);
  writeCopies(at("codex"), sourcesIn("codex"), (bytes) => bytes >= 300 * MB);
  await compare("first sync, 300 MB of Claude Code", firstSync(at("300")), floor("300"), "the floor");
  const { ccusage } = flags;
  if (ccusage) {
    const env = { CLAUDE_CONFIG_DIR: at("300", "claude-code") };
    await compare(
      "ccusage daily",
      { command: [ccusage, "daily", "--offline"], home: at("home"), env },
      floor("300"),
      "the floor",
    );
  }
  await compare("first sync, 300 MB of Codex", firstSync(at("codex")), floor("codex"), "the floor");
  await compare("first sync, 300 MB", firstSync(at("300")), firstSync(at("30")), "30 MB");
  await compare("grade, 300 MB", muster("grade", at("300")), muster("grade", at("30")), "30 MB");
}

async function latency(): Promise<void> {
  writeCopies(at("files"), sourcesIn("claude-code", "codex"), (_, files) => files >= 1000);
  await measure(firstSync(at("files")), 1);
  show("second sync, 1,000 files", await measure(muster("sync", at("files")), 5));
  Deno.writeTextFileSync(at("empty.js"), "");
  await compare("--help", muster("--help"), deno(at("empty.js")), "an empty script", 21);
}

/** A log gains one task before each run. */
async function growth(): Promise<void> {
  for (const megabytes of [0, 5, 50]) {
    const log = at(`${megabytes}.jsonl`);
    writeOneLog(log, sourcesIn("claude-code"), megabytes * MB);
    let tasks = 0;
    const prepare = (): void => {
      const added = new ClaudeLog(`added-${tasks++}`, { sessionId: "grown" }, Date.now());
      added.prompt("Add an export for the report").edit().green().say("The export is in place.");
      Deno.writeTextFileSync(log, added.text, { append: true });
    };
    show(`hook, ${megabytes} MB log that has grown`, await measure({ ...hook(log), prepare }, 5));
    await measure(firstSync(log), 1);
    show(`sync, ${megabytes} MB log that has grown`, await measure({ ...sync(log), prepare }, 3));
  }
}

async function giant(): Promise<void> {
  writeOneLog(at("1000.jsonl"), sourcesIn("claude-code"), 1024 * MB);
  show("sync, one 1 GB log", await measure(firstSync(at("1000.jsonl")), 1));
  show("grade, one 1 GB log", await measure(muster("grade", at("1000.jsonl")), 1));
  show("grade --json, one 1 GB log", await measure(muster("grade", "--json", at("1000.jsonl")), 1));
}

async function many(): Promise<void> {
  writeCopies(at("3000"), sourcesIn("claude-code", "codex"), (bytes) => bytes >= 3072 * MB);
  show("sync, 3 GB of logs", await measure(firstSync(at("3000")), 1));
  show("rank, 3 GB of logs", await measure(muster("rank", at("3000")), 1));
  show("grade, 3 GB of logs", await measure(muster("grade", at("3000")), 1));
}

try {
  installMuster(scratch);
  const parts = { history, throughput, latency, growth, ...(flags.large || flags.only) && { giant, many } };
  for (const [name, part] of Object.entries(parts)) {
    if (flags.only?.split(",").includes(name) ?? true) await part();
  }
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
