/** Wall time and peak memory of a whole process, in a scratch home. Needs GNU time. */
import { join } from "node:path";
import { isolatedEnv } from "../../isolation.ts";

export interface Measurement {
  readonly seconds: number;
  readonly megabytes: number;
}

export interface Job {
  readonly command: readonly string[];
  readonly home: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  /** Runs before each repeat. */
  readonly prepare?: () => void;
}

/** The median time of some runs, and the most memory that any took. */
export async function measure(
  { command, home, env, stdin, prepare }: Job,
  repeats: number,
): Promise<Measurement> {
  Deno.mkdirSync(home, { recursive: true });
  const report = join(home, "peak.txt");
  const environment = { ...isolatedEnv(home), ...env };
  const times: number[] = [];
  let megabytes = 0;
  for (let run = 0; run < repeats; run++) {
    prepare?.();
    const started = performance.now();
    const child = new Deno.Command("/usr/bin/time", {
      args: ["-f", "%M", "-o", report, ...command],
      cwd: home,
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
    megabytes = Math.max(megabytes, Number(Deno.readTextFileSync(report)) / 1024);
  }
  return { seconds: times.sort((a, b) => a - b)[repeats >> 1]!, megabytes };
}
