/** `deno run -A scripts/bench/sync.ts DATA [MB...]`: a first sync, what storing adds to it, and a second sync. */
import { basename, dirname, join, relative } from "node:path";
import { findInputs } from "../../src/app/logs/find_logs.ts";
import { installDependencies } from "../isolation.ts";
import { dataPath } from "./data.ts";
import { described, inScratchHome, measureRun, medianRun } from "./process.ts";

const MB = 1024 * 1024;
const SIZES = Deno.args.length > 1 ? Deno.args.slice(1).map(Number) : [300, 3000];
const IDS =
  /\b[0-9a-f]{8}(?=-[0-9a-f]{4}-)|(?<=\b(?:toolu|call|msg)_)\w{8}|(?<=agent-|"agentId":")[0-9a-f]{6}/g;

const root = dataPath("logs");
const originals = findInputs([join(root, "claude-code"), join(root, "codex")], root).logs
  .filter(({ path }) => path.endsWith(".jsonl"))
  .map(({ path }) => ({ name: relative(root, path), text: Deno.readTextFileSync(path) }));

/** Writes copies of the logs, each with ids of its own, until `isEnough`. */
function copyLogs(folder: string, isEnough: (files: number, bytes: number) => boolean): void {
  for (let files = 0, bytes = 0; !isEnough(files, bytes); files++) {
    const { name, text } = originals[files % originals.length]!;
    const copy = Math.floor(files / originals.length).toString(16).padStart(3, "0");
    const fresh = (original: string): string => original.replace(IDS, (id) => copy + id);
    const path = join(folder, copy, fresh(dirname(name)), fresh(basename(name)));
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, fresh(text));
    bytes += Deno.statSync(path).size;
  }
}

installDependencies();
inScratchHome((home) => {
  copyLogs(join(home, ".claude", "projects"), (files) => files >= 1000);
  measureRun(home, ["sync"]);
  const again = medianRun(9, () => measureRun(home, ["sync"]));
  console.log(`second sync (${again.out.trim()}) median of 9: ${described(again)}`);
});
for (const size of SIZES) {
  inScratchHome((home) => {
    copyLogs(join(home, "logs"), (_, bytes) => bytes >= size * MB);
    const runs = size > 1000 ? 1 : 3;
    const unstored = medianRun(runs, () => measureRun(home, ["rank", "logs", "--json"]));
    const first = medianRun(runs, () => {
      const usage = measureRun(home, ["sync", "logs"]);
      Deno.removeSync(join(home, ".muster"), { recursive: true });
      return usage;
    });
    console.log(`first sync of ${size} MB (${first.out.trim()}) ${described(first)}`);
    console.log(`  rank on the same logs, storing nothing: ${described(unstored)}`);
  });
}
