/**
 * `check` on 1,000 and 10,000 definitions, against reading the same files and splitting them into words. Each runs
 * in a fresh process, and the best CPU time of a few runs is taken. Start-up is included.
 */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promptOf } from "../../src/definitions/definition.ts";
import { isolatedEnv } from "../isolation.ts";
import { definitionAt, labels } from "./definitions/collections.ts";

const RUNS = 3;
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const REPORT_USAGE =
  `addEventListener("unload", () => console.error(JSON.stringify(process.resourceUsage())));`;
const FLOOR = `let count = 0;
  for (const { name } of Deno.readDirSync(".claude/agents")) {
    count += Deno.readTextFileSync(".claude/agents/" + name).toLowerCase().split(/[^\\p{L}\\p{N}]+/u).length;
  }
  console.log(count);`;

const originals = labels("roles").map((row) => definitionAt(row.path!));

/** The real agents, then variants of them that each lack other lines, so that none is merged as a copy. */
function writeTeam(project: string, size: number): void {
  const folder = join(project, ".claude", "agents");
  Deno.mkdirSync(folder, { recursive: true });
  for (let index = 0; index < size; index++) {
    const original = originals[index % originals.length]!;
    const round = Math.floor(index / originals.length);
    const body = promptOf(original).split("\n")
      .filter((line, at) => round === 0 || line.includes("```") || at % 13 !== round % 13).join("\n");
    const description = JSON.stringify(original.description?.text ?? "");
    Deno.writeTextFileSync(
      join(folder, `a${index}.md`),
      `---\nname: a${index}\ndescription: ${description}\n---\n${body}`,
    );
  }
}

function measure(project: string, args: string[]): { seconds: number; megabytes: number } {
  const options = ["run", "-A", "--config", join(ROOT, "deno.json"), "--preload", join(project, "usage.js")];
  const runs = Array.from({ length: RUNS }, () => {
    const { success, stderr } = new Deno.Command(Deno.execPath(), {
      args: [...options, ...args],
      cwd: project,
      clearEnv: true,
      env: isolatedEnv(join(project, "home")),
      stdout: "null",
    }).outputSync();
    const text = new TextDecoder().decode(stderr);
    if (!success) throw new Error(text);
    const usage = JSON.parse(text.trim().split("\n").at(-1)!);
    return {
      seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
      megabytes: Math.round(usage.maxRSS / 1024),
    };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[0]!;
}

const times = [1000, 10_000].map((size) => {
  const project = Deno.makeTempDirSync({ prefix: "muster-bench-" });
  try {
    writeTeam(project, size);
    Deno.writeTextFileSync(join(project, "usage.js"), REPORT_USAGE);
    Deno.writeTextFileSync(join(project, "floor.js"), FLOOR);
    const floor = measure(project, ["floor.js"]).seconds;
    const { seconds, megabytes } = measure(project, [join(ROOT, "main.ts"), "check", "--json"]);
    console.log(
      `${size} definitions: ${seconds.toFixed(2)} s, ${(seconds / floor).toFixed(1)} times the floor`,
      `of ${floor.toFixed(2)} s, ${megabytes} MB`,
    );
    return seconds;
  } finally {
    Deno.removeSync(project, { recursive: true });
  }
});
console.log(`10,000 take ${(times[1]! / times[0]!).toFixed(1)} times as long as 1,000`);
