/** `deno task test [PATH...] [FLAG...]`: runs the tests in isolation, and ends with `N passed, N failed`. */
import { join } from "node:path";
import { installDependencies, isolatedEnv } from "./isolation.ts";

installDependencies();
const home = Deno.makeTempDirSync({ prefix: "muster-home-" });
try {
  const results = join(home, "results.xml");
  const paths = Deno.args.some((arg) => arg.startsWith("tests")) ? [] : ["tests/"];
  const { code } = await new Deno.Command(Deno.execPath(), {
    args: [
      "test",
      "-A",
      "--no-check",
      "--parallel",
      "--reporter=dot",
      `--junit-path=${results}`,
      ...paths,
      ...Deno.args,
    ],
    clearEnv: true,
    env: isolatedEnv(home),
  }).spawn().status;
  console.log(tally(results, code !== 0));
  Deno.exitCode = code;
} finally {
  Deno.removeSync(home, { recursive: true });
}

function tally(junitPath: string, hasFailed: boolean): string {
  let xml: string;
  try {
    xml = Deno.readTextFileSync(junitPath);
  } catch {
    return "The tests did not start.";
  }
  const count = (tag: RegExp): number => xml.match(tag)?.length ?? 0;
  const failed = count(/<(?:failure|error)\b/g);
  const skipped = count(/<skipped\b/g);
  const passed = count(/<testcase\b/g) - failed - skipped;
  // A module that fails to load is not in the file.
  return `${passed} passed, ${failed || Number(hasFailed)} failed${
    skipped > 0 ? `, ${skipped} skipped` : ""
  }`;
}
