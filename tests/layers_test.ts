import assert from "node:assert/strict";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./support/sandbox.ts";

/** From the top down. A folder may import only from those after it. */
const LAYERS =
  "cli mcp report app sources ledger rank lessons audit grade evidence sessions probes check definitions domains stats crypto text base"
    .split(" ");
/** The folders that may touch the outside. A use case in `app/` goes through `sources/`. */
const SHELLS = ["cli", "mcp", "sources", "ledger"];
const SOURCE = join(ROOT, "src");

const layerOf = (path: string) => relative(SOURCE, path).split(sep)[0]!;
const filesIn = (folder: string): string[] =>
  [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(join(folder, name)) : [join(folder, name)]
  );
const sources = filesIn(SOURCE).filter((path) => /\.tsx?$/.test(path)).map((path) => ({
  path,
  text: Deno.readTextFileSync(path),
}));

Deno.test("imports point down the layers only", () => {
  const upward = sources.flatMap(({ path, text }) => {
    assert.ok(LAYERS.includes(layerOf(path)), `${path} is in no layer`);
    const targets = [...text.matchAll(/(?:from |import\()\s*"(\.[^"]+\.tsx?)"/g)].map(([, target]) =>
      join(dirname(path), target!)
    );
    return targets.filter((target) => LAYERS.indexOf(layerOf(target)) < LAYERS.indexOf(layerOf(path))).map((
      target,
    ) => `${path} -> ${target}`);
  });
  assert.deepEqual(upward, []);
});

Deno.test("use cases and the core touch no file, clock or environment", () => {
  const impure = sources.filter(({ path, text }) =>
    !SHELLS.includes(layerOf(path)) &&
    /\bDeno\.(?:[a-z]|Command)|Date\.now\(|new Date\(\)|"node:(?:fs|child_process|os|process)/.test(text)
  );
  assert.deepEqual(impure.map(({ path }) => path), []);
});

Deno.test("what a page in a browser reuses loads no module of Node's", () => {
  const reached = new Set(
    ["attention.ts", "totals.ts", "leaderboard.ts"].map((name) => join(SOURCE, "rank", name)),
  );
  for (const path of reached) {
    for (const [, target] of Deno.readTextFileSync(path).matchAll(/^import (?!type )[^;]*"([^"]+)";/gm)) {
      assert.ok(target!.startsWith("."), `${path} imports ${target}`);
      reached.add(join(dirname(path), target!));
    }
  }
});

Deno.test("no module imports itself through others, not even for a type", () => {
  const imports = new Map(sources.map(({ path, text }) => [
    path,
    [...text.matchAll(/(?:from |import\()\s*"(\.[^"]+\.tsx?)"/g)].map(([, target]) =>
      join(dirname(path), target!)
    ),
  ]));
  const [done, circles] = [new Set<string>(), [] as string[]];
  const visit = (path: string, route: string[]) => {
    if (route.includes(path)) {
      circles.push(route.slice(route.indexOf(path)).map((each) => relative(SOURCE, each)).join(" -> "));
    } else if (!done.has(path)) {
      for (const next of imports.get(path) ?? []) visit(next, [...route, path]);
      done.add(path);
    }
  };
  for (const path of imports.keys()) visit(path, []);
  assert.deepEqual(circles, []);
});
