/** `deno task bundle [--out DIR]`: writes `muster.js`, the whole program in one file. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "./release/build.ts";
import { runScript } from "./release/tools.ts";

await runScript(async () => {
  const { values } = parseArgs({ options: { out: { type: "string", default: "dist" } } });
  const output = join(values.out, "muster.js");
  await bundle(resolve(output));
  console.log(`Wrote ${output}. Run it with: deno run -A --unstable-kv ${output}`);
});
