/** Measures muster as a real process, from its start to its end. */
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolatedEnv } from "../isolation.ts";

export interface MeteredRun {
  /** Seconds. */
  readonly wall: number;
  readonly cpu: number;
  /** The peak of resident memory. */
  readonly megabytes: number;
  readonly out: string;
}

const MAIN = fileURLToPath(new URL("../../main.ts", import.meta.url));

const METER = new URL("meter.ts", import.meta.url).href;

/** Runs muster from source in `cwd`. */
export function measureRun(
  home: string,
  args: readonly string[],
  { cwd = home } = {},
): MeteredRun {
  const command = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--preload", METER, MAIN, ...args],
    cwd,
    clearEnv: true,
    env: isolatedEnv(home),
  });
  const started = performance.now();
  const { code, stdout, stderr } = command.outputSync();
  const wall = (performance.now() - started) / 1000;
  const [out = "", err = ""] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (code !== 0) throw new Error(`muster ${args.join(" ")} ended with ${code}: ${err}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(err.trimEnd().split("\n").at(-1)!);
  return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, out };
}

/** Installs this checkout in a folder, and gives the path of its launcher. */
export function installMuster(root: string): string {
  const options = { args: ["task", "--quiet", "install", "--root", root], cwd: dirname(MAIN) };
  const { success, stderr } = new Deno.Command(Deno.execPath(), options).outputSync();
  if (!success) throw new Error(`muster was not installed: ${new TextDecoder().decode(stderr)}`);
  return join(root, "bin", "muster");
}

/** The run with the median wall time. */
export function medianRun(runs: number, run: () => MeteredRun): MeteredRun {
  return Array.from({ length: runs }, run).sort((a, b) => a.wall - b.wall)[runs >> 1]!;
}

export function described({ wall, cpu, megabytes }: Omit<MeteredRun, "out">): string {
  return `${wall.toFixed(2)} s, ${cpu.toFixed(2)} CPU s, ${megabytes.toFixed(0)} MB`;
}

/** Runs a job with a home folder of its own, which is removed afterwards. */
export function inScratchHome<T>(job: (home: string) => T): T {
  const home = Deno.makeTempDirSync({ prefix: "muster-bench-" });
  try {
    return job(home);
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
