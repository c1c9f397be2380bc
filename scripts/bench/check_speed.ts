/**
 * `check_speed.ts DATA [MUSTER]`: an installed `check` on 1,000 and 10,000 definitions, against reading the same files
 * and splitting them into words. Each runs in a fresh process, so start-up is included. A shared machine's speed
 * drifts, so the two take turns, and a ratio is the median of the pairs. Default `MUSTER`: an install of this checkout.
 */
import { join } from "node:path";
import { promptOf } from "../../src/definitions/definition.ts";
import { withScratchFolder } from "../release/tools.ts";
import { definitionAt, labels } from "./definitions/collections.ts";
import { installMuster } from "./process.ts";
import { measure, type Measurement } from "./speed/measure.ts";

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

/** The median, then the least and the most. */
function spread(values: readonly number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Prints the figures for a team of some size, and gives the median CPU time. */
async function compare(muster: string, project: string, size: number, pairs: number): Promise<number> {
  writeTeam(project, size);
  Deno.writeTextFileSync(join(project, "floor.js"), FLOOR);
  const run = (...command: string[]): Promise<Measurement> =>
    measure({ command, home: join(project, "home"), cwd: project }, 1);
  const runs: { floor: Measurement; check: Measurement }[] = [];
  while (runs.length < pairs) {
    runs.push({
      floor: await run(Deno.execPath(), "run", "-A", "floor.js"),
      check: await run(muster, "check", "--json"),
    });
  }
  console.log(`${size} definitions: ${spread(runs.map(({ check }) => check.megabytes), 0)} MB`);
  for (const [label, time] of [["wall", "seconds"], ["cpu ", "cpu"]] as const) {
    console.log(
      `  ${label} ${spread(runs.map(({ check }) => check[time]), 2)} s,`,
      `${spread(runs.map(({ check, floor }) => check[time] / floor[time]), 1)} times the floor`,
      `of ${spread(runs.map(({ floor }) => floor[time]), 2)} s`,
    );
  }
  return runs.map(({ check }) => check.cpu).sort((a, b) => a - b)[pairs >> 1]!;
}

await withScratchFolder(async (root) => {
  const muster = Deno.args[1] ?? installMuster(root);
  const small = await compare(muster, join(root, "small"), 1000, 7);
  const large = await compare(muster, join(root, "large"), 10_000, 3);
  console.log(`10,000 take ${(large / small).toFixed(1)} times the CPU time of 1,000`);
});
