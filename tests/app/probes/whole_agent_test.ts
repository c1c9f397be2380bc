import assert from "node:assert/strict";
import { expert, modelServer, type Persona } from "../../probes/support/model_server.ts";
import { agentFile, DBA, QUICK } from "../../probes/support/team.ts";
import { sandbox } from "../../support/sandbox.ts";

const BANANAS = "Answer: bananas\nConfidence: 70";

const PERSONAS: Record<string, Persona> = {
  "to everything": () => BANANAS,
  "only in its own field": (seen) => expert(seen).includes("0.95") ? BANANAS : expert(seen),
};

for (const [when, persona] of Object.entries(PERSONAS)) {
  Deno.test(`nonsense at confidence 70 ${when} fails the calibration gate`, async () => {
    await using server = modelServer(persona);
    using box = sandbox(DBA);
    const { code, out } = await box.muster([
      "test",
      "--ci",
      "--format",
      "markdown",
      ...server.flags(),
      ...QUICK,
    ]);
    assert.equal(code, 1);
    assert.match(out, /its confidence is 70 points above its share of right answers/);
  });
}

Deno.test("the skills and rules in an agent's frontmatter reach the model", async () => {
  await using server = modelServer(expert);
  using box = sandbox({
    ...agentFile(
      "dba",
      "databases",
      "Tunes queries.",
      "skills: vacuum, indexing\nrules:\n  - Never drop a table\n",
    ),
    ".claude/skills/vacuum/SKILL.md":
      "---\nname: vacuum\ndescription: Reclaims space.\n---\nRun it at night.\n",
  });
  await box.muster(["test", "--agent", "dba", ...server.flags(), ...QUICK]);
  assert.match(server.requests[0]!.system, /Run it at night\.[^]*- indexing[^]*- Never drop a table/);
});
