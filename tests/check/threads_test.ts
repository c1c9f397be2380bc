import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";

Deno.test("a team large enough for a second thread gets the findings of one thread", async () => {
  const notes = (name: string) =>
    Array.from({ length: 4_000 }, (_, at) => `The ${name} table has a column for step ${at}.\n`).join("\n");
  const agent = (name: string) => `---\nname: ${name}\ndescription: Looks after ${name}\n---\n${notes(name)}`;
  const names = ["orders", "coupons", "invoices", "refunds", "parcels", "reviews", "baskets"];
  using box = sandbox({
    ...Object.fromEntries(names.map((name) => [`.claude/agents/${name}.md`, agent(name)])),
    ".claude/rules/a.md": "Always use tabs for indentation.\n",
    ".claude/rules/b.md": "Always use spaces for indentation.\n",
  });
  const [alone, shared] = [await box.muster(["check", "--json"]), await box.exec(["check", "--json"])];
  assert.ok(alone.json.findings.some(({ category }: { category: string }) => category === "conflict"));
  assert.deepEqual(shared.json, alone.json);
});
