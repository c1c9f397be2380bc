/**
 * `deno task bench DATA [--large] [--ccusage PROGRAM]`: the speed figures of docs/performance.md, from one run of an
 * installed muster. `--large` adds the memory figures, which need 4 GB of scratch disk.
 */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sourcesIn, writeCopies, writeOneLog } from "./speed/corpus.ts";
import { type Job, measure, type Measurement } from "./speed/measure.ts";

const MB = 1024 * 1024;
const scratch = Deno.makeTempDirSync({ prefix: "muster-bench-" });
const at = (...parts: string[]): string => join(scratch, ...parts);
const own = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const deno = (...args: string[]): Job => ({
  command: [Deno.execPath(), "run", "-A", "--no-config", "--unstable-kv", ...args],
  home: at("home"),
});
const muster = (...args: string[]): Job => ({ command: [at("bin", "muster"), ...args], home: at("home") });
const firstSync = (path: string): Job => ({ ...muster("sync", path), prepare: forgetLedger });

function forgetLedger(): void {
  Deno.mkdirSync(at("home", ".muster"), { recursive: true });
  Deno.removeSync(at("home", ".muster"), { recursive: true });
}

function show(
  label: string,
  { seconds, megabytes }: Measurement,
  base?: Measurement,
  baseName: string = "the floor",
): void {
  const ratio = base ? `  ${(seconds / base.seconds).toFixed(2)} x ${baseName}` : "";
  console.log(
    `${label.padEnd(44)}${seconds.toFixed(3).padStart(8)} s${megabytes.toFixed(0).padStart(6)} MB${ratio}`,
  );
}

async function throughput(): Promise<void> {
  const claude = sourcesIn("claude-code");
  writeCopies(at("300"), claude, (bytes) => bytes >= 300 * MB);
  writeCopies(at("30"), claude, (bytes) => bytes >= 30 * MB);
  writeCopies(at("codex"), sourcesIn("codex"), (bytes) => bytes >= 300 * MB);
  const floor = await measure(deno(own("speed/floor.ts"), at("300")));
  show("floor, 300 MB of Claude Code", floor);
  const sync = await measure(firstSync(at("300")));
  show("first sync", sync, floor);
  const ccusage = Deno.args[Deno.args.indexOf("--ccusage") + 1];
  if (Deno.args.includes("--ccusage") && ccusage) {
    const env = { CLAUDE_CONFIG_DIR: at("300", "claude-code") };
    show(
      "ccusage daily",
      await measure({ command: [ccusage, "daily", "--offline"], home: at("home"), env }),
      floor,
    );
  }
  show(
    "first sync, 300 MB of Codex",
    await measure(firstSync(at("codex"))),
    await measure(deno(own("speed/floor.ts"), at("codex"))),
    "its floor",
  );
  show("first sync, ten times the input", sync, await measure(firstSync(at("30"))), "30 MB");
  show(
    "grade, ten times the input",
    await measure(muster("grade", at("300"))),
    await measure(muster("grade", at("30"))),
    "30 MB",
  );
}

async function latency(): Promise<void> {
  writeCopies(at("files"), sourcesIn("claude-code", "codex"), (_, files) => files >= 1000);
  await measure(firstSync(at("files")), 1);
  show("second sync, 1,000 files", await measure(muster("sync", at("files")), 5));
  writeOneLog(at("5.jsonl"), sourcesIn("claude-code"), 5 * MB);
  show(
    "hook, 5 MB log",
    await measure({ ...muster("hook"), stdin: JSON.stringify({ transcript_path: at("5.jsonl") }) }, 5),
  );
  Deno.writeTextFileSync(at("empty.js"), "");
  show(
    "--help",
    await measure(muster("--help"), 9),
    await measure(deno(at("empty.js")), 9),
    "an empty script",
  );
}

async function memory(): Promise<void> {
  writeOneLog(at("1000.jsonl"), sourcesIn("claude-code"), 1024 * MB);
  show("sync, one 1 GB log", await measure(firstSync(at("1000.jsonl")), 1));
  show("grade, one 1 GB log", await measure(muster("grade", at("1000.jsonl")), 1));
  writeCopies(at("3000"), sourcesIn("claude-code", "codex"), (bytes) => bytes >= 3072 * MB);
  show("sync, 3 GB of logs", await measure(firstSync(at("3000")), 1));
  show("grade, 3 GB of logs", await measure(muster("grade", at("3000")), 1));
}

try {
  new Deno.Command(Deno.execPath(), { args: ["task", "install", "--root", scratch], stderr: "inherit" })
    .outputSync();
  await throughput();
  await latency();
  if (Deno.args.includes("--large")) await memory();
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
