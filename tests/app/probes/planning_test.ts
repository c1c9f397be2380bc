import assert from "node:assert/strict";
import { expert, modelServer } from "../../probes/support/model_server.ts";
import { agentFile, DBA, QUICK } from "../../probes/support/team.ts";
import { sandbox } from "../../support/sandbox.ts";

const DRY = ["test", "--dry-run", "--json"];

async function questionsFor(description: string, sources: string[]): Promise<string> {
  const files = Object.fromEntries(sources.map((path) => [path, ""]));
  using box = sandbox({ ...agentFile("runner", "testing", description), ...files });
  const { plan } = (await box.muster([...DRY, "--probes-per-kind", "50"])).json;
  return plan.agents[0].probes.map(({ question }: { question: string }) => question).join("\n");
}

Deno.test("questions fit the project's languages, or those that the agent names", async () => {
  const rust = [...Array.from({ length: 12 }, (_, n) => `src/m${n}.rs`), "scripts/release.py", "README.md"];
  const inRust = await questionsFor("Runs the tests and reports failures.", rust);
  assert.match(inRust, /Rust/);
  assert.doesNotMatch(inRust, /pytest|Python|Jest|JUnit|go test/);

  const forPython = await questionsFor("Runs the Python tests.", rust);
  assert.match(forPython, /pytest/);
  assert.doesNotMatch(forPython, /Rust/);
  assert.match(await questionsFor("Runs the tests.", []), /^(?=[^]*Rust)(?=[^]*pytest)/);
});

Deno.test("an application's own prompts are probed only when named, and its skills are probed", async () => {
  const prompt = (name: string) =>
    `---\nname: ${name}\ndescription: Does the ${name} work.\n---\nYou are a helper for ${name} work.\n`;
  using box = sandbox({
    "server/agents/generated/support.md": prompt("support"),
    "examples/demo/.claude/agents/sample.md": prompt("sample"),
    ".claude/skills/build/SKILL.md": prompt("build"),
  });
  const probed = async (...args: string[]) => {
    const { agents, leftOut } = (await box.muster([...DRY, ...args])).json.plan;
    return [agents.map(({ id }: { id: string }) => id), leftOut.sort()];
  };
  assert.deepEqual(await probed(), [["build"], ["sample", "support"]]);
  assert.deepEqual(await probed("--agent", "support"), [["support"], ["sample"]]);
  assert.deepEqual(await probed("examples/demo"), [["sample"], []]);
});

Deno.test("the price is shown before a run, for the calls that are not cached", async () => {
  await using server = modelServer(expert);
  using box = sandbox(DBA);
  const args = [...server.flags(), ...QUICK];
  assert.equal((await box.muster([...DRY, ...args, "--model", "gpt-4o"])).json.plan.estimatedCost, null);
  assert.ok((await box.muster(DRY)).json.plan.estimatedCost > 0);

  box.write("muster.yaml", "prices: {m: {input: 0, output: 1000}}");
  const { plan } = (await box.muster([...DRY, ...args])).json;
  assert.deepEqual([plan.calls, plan.estimatedCost, plan.maxCost], [18, 3.6, 36.864]);
  assert.match(
    (await box.muster(["test", ...args])).err,
    /^Making 18 calls .*\$3\.60 at list prices \(at most \$36\.86\)/,
  );
  assert.equal((await box.muster(["test", ...args])).err, "");
});

Deno.test("an estimate says when it borrows another model's price", async () => {
  using box = sandbox(agentFile("runner", "testing", "Runs the tests."));
  const said = async (...args: string[]) =>
    (await box.muster(["test", "--dry-run", ...args])).out.replaceAll("\n", " ");
  assert.match(await said(), /\S+ has no known price of its own, so these are those of \S+/);
  assert.doesNotMatch(await said("--model", "claude-sonnet-4-6"), /no known price/);
});
