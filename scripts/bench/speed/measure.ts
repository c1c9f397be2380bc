/** Wall time and peak memory of a whole process, in a scratch home. Needs GNU time. */
import { join } from "node:path";
import { isolatedEnv } from "../../isolation.ts";

export interface Measurement {
  readonly seconds: number;
  /** Seconds, over all threads. */
  readonly cpu: number;
  readonly megabytes: number;
}

export interface Job {
  readonly command: readonly string[];
  readonly home: string;
  /** Default: the home. */
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  /** Runs before each repeat. */
  readonly prepare?: () => void;
}

/** The median time of some runs, and the most memory that any took. */
export async function measure(
  { command, home, cwd = home, env, stdin, prepare }: Job,
  repeats: number,
): Promise<Measurement> {
  Deno.mkdirSync(home, { recursive: true });
  const report = join(home, "peak.txt");
  const environment = { ...isolatedEnv(home), ...env };
  const [times, cpus]: [number[], number[]] = [[], []];
  let megabytes = 0;
  for (let run = 0; run < repeats; run++) {
    prepare?.();
    const started = performance.now();
    const child = new Deno.Command("/usr/bin/time", {
      args: ["-f", "%M %U %S", "-o", report, ...command],
      cwd,
      clearEnv: true,
      env: environment,
      stdin: "piped",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    await new Blob([stdin ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stderr } = await child.output();
    times.push((performance.now() - started) / 1000);
    if (code !== 0) {
      throw new Error(`${command.join(" ")} exited with ${code}: ${new TextDecoder().decode(stderr)}`);
    }
    const [kilobytes = 0, user = 0, system = 0] = Deno.readTextFileSync(report).split(" ").map(Number);
    megabytes = Math.max(megabytes, kilobytes / 1024);
    cpus.push(user + system);
  }
  const median = (values: number[]): number => values.sort((a, b) => a - b)[repeats >> 1]!;
  return { seconds: median(times), cpu: median(cpus), megabytes };
}
