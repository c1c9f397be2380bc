/** `deno task compile [--out DIR] [--rehearse-with DENO]`: writes an executable for this machine. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./release/build.ts";
import { executableName } from "./release/targets.ts";
import { runScript } from "./release/tools.ts";

await runScript(async () => {
  const { values } = parseArgs({
    options: { "out": { type: "string", default: "dist" }, "rehearse-with": { type: "string" } },
  });
  const triple = Deno.build.target;
  const output = join(values.out, executableName(triple));
  const rehearseWith = values["rehearse-with"] && resolve(values["rehearse-with"]);
  await compile({ output: resolve(output), triple, rehearseWith });
  console.log(
    `Wrote ${output}${rehearseWith === undefined ? "" : ", a rehearsal on an old runtime. Do not ship it"}.`,
  );
});
