import assert from "node:assert/strict";
import * as muster from "../mod.ts";
import { task } from "./support/logs.ts";

Deno.test("the library's exports only grow", () => {
  const released =
    "DEFAULT_THRESHOLDS DEFAULT_TOLERANCE MusterError UNWEIGHTED VERSION buildProfiles checkDefinitions gradeCall gradeLog gradeSession parseDefinitions wilson";
  assert.deepEqual(released.split(" ").filter((name) => !(name in muster)), []);
});

Deno.test("a program goes from logs to scores", () => {
  const tasks = ["a", "b", "c", "d"].flatMap((id) =>
    muster.gradeLog(task("Fix it", id).edit().green().say("Done.").text)[0]!.tasks
  );
  const [best] = muster.buildProfiles(tasks, muster.UNWEIGHTED);
  assert.deepEqual([best!.agent, best!.score!.toFixed(3)], ["claude-code", "0.510"]);
});

Deno.test("a program goes from definitions to findings", () => {
  const agent = (name: string) =>
    muster.parseDefinitions(
      `.claude/agents/${name}.md`,
      `---\nname: ${name}\ndescription: Writes PostgreSQL schema migrations and indexes.\n---\nYou are ${name}.`,
    ).definitions;
  const { findings } = muster.checkDefinitions([...agent("one"), ...agent("two")]);
  assert.ok(findings.some(({ category }) => category === "overlap"));
  assert.throws(() => muster.checkDefinitions([]), muster.MusterError);
});
