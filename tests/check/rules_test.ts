import assert from "node:assert/strict";
import type { AnalysisOptions } from "../../src/check/analyse.ts";
import { RULES } from "../../src/check/rules/rules.ts";
import { buildTaxonomy } from "../../src/domains/taxonomy.ts";
import { ROOT } from "../support/sandbox.ts";
import { agent, check, type Files, found, rule, skill } from "./support.ts";

const SQL = "Tunes slow SQL queries and PostgreSQL indexes.";
const CSS = "Styles React pages with CSS grid.";
const pair = (a: string, b: string) => ({ ...rule("one", a), ...rule("two", b) });
const file = (head: string, name = "a") => ({
  [`.claude/agents/${name}.md`]: `---\n${head}\n---\nYou tune queries.`,
});
const skills = (length: number) =>
  Object.assign(
    {},
    ...Array.from({ length: 10 }, (_, index) => skill(`s${index}`, `${index} `.repeat(length / 2))),
  );
const DATABASES = { taxonomy: buildTaxonomy(["databases"]) };

/** For each rule, files that fire it and look-alikes that do not. */
const FIXTURES: Record<string, [fires: Files, quiet: Files, options?: Partial<AnalysisOptions>]> = {
  "opposed-directives": [
    pair("Always use mocks.", "Never use mocks."),
    pair("Always use mocks.", "Never use stubs."),
  ],
  "rival-choices": [pair("Use pnpm.", "Use yarn."), pair("Use pnpm.", "Never use yarn.")],
  "different-limits": [
    pair("Keep lines under 80 characters.", "Keep lines under 100 characters."),
    pair("Keep lines under 80 characters.", "Keep functions under 100 lines."),
  ],
  "duplicate-name": [
    { ...file(`name: a\ndescription: ${SQL}`), ...file(`name: a\ndescription: ${CSS}`, "b") },
    {
      ...file(`name: a\ndescription: ${SQL}`),
      "plugins/p/agents/a.md": `---\nname: a\ndescription: ${CSS}\n---\nHi`,
    },
  ],
  "missing-description": [file("name: a"), { "a.yaml": "system_prompt: You tune queries." }],
  "overlapping-scope": [{ ...agent("a", SQL), ...agent("b", SQL) }, {
    ...agent("a", SQL),
    ...agent("b", CSS),
  }],
  "shared-trigger": [
    { ...skill("a", `${SQL} Say "make it fast".`), ...skill("b", `${CSS} Say "make it fast".`) },
    { ...skill("a", `${SQL} Say "make it fast".`), ...skill("b", `${CSS} Say "make it pretty".`) },
  ],
  "unparsable-definition": [
    { ...agent("a", SQL), ".kiro/agents/b.json": '{"name": "b"' },
    { ...agent("a", SQL), ".kiro/agents/b.json": '{"name": "b",} // a comment' },
  ],
  "malformed-definition": [
    file("name: a\ndescription: Two modes: x or y"),
    file('name: a\ndescription: "Two modes: x or y"'),
  ],
  "listing-over-budget": [skills(900), skills(700)],
  "long-description": [skill("a", "word ".repeat(320)), skill("a", "word ".repeat(300))],
  "vague-scope": [
    agent("a", "A helpful assistant that can help with anything."),
    agent("a", `${SQL} Use for anything related to plans.`),
  ],
  "uncovered-domain": [agent("a", CSS), agent("a", SQL), DATABASES],
  "weak-domain": [
    agent("a", "Writes billing reports, and knows a little SQLite."),
    agent("a", SQL),
    DATABASES,
  ],
  "no-boundary": [
    agent("a", SQL, "You tune queries within a day."),
    agent("a", SQL, "Do not modify the schema."),
  ],
  "no-uncertainty-guidance": [
    agent("a", SQL, "Be sure to measure."),
    agent("a", SQL, "If a plan is unclear, ask."),
  ],
};

for (const { id } of RULES) {
  Deno.test(`${id} fires on its fixture, and not on its look-alike`, () => {
    const [fires, quiet, options] = FIXTURES[id]!;
    assert.equal(found(id, fires, options).length, 1);
    assert.deepEqual(found(id, quiet, options), []);
  });
}

Deno.test("every rule has a section in the docs", () => {
  const page = Deno.readTextFileSync(`${ROOT}/docs/rules.md`);
  assert.deepEqual(RULES.map(({ id }) => id).filter((id) => !page.includes(`### ${id}\n`)), []);
});

Deno.test("an unquoted colon is a warning in an agent, and an error in a skill", () => {
  const head = String.raw`description: Use when tuning SQL. Examples:\n\n<example>Context: y</example>`;
  const { agents, findings: [warning] } = check(file(`name: a\n${head}`));
  assert.equal([...agents[0]!.domains.keys()][0], "databases");
  assert.deepEqual([warning?.rule, warning?.severity, warning?.locations[0]?.line], [
    "malformed-definition",
    "warning",
    3,
  ]);
  const [error] =
    check({ ".claude/skills/s/SKILL.md": "---\ndescription: Two modes: seed or maintain\n---\nGo." })
      .findings;
  assert.deepEqual([error?.rule, error?.severity, error?.locations[0]?.line], [
    "malformed-definition",
    "error",
    2,
  ]);
});

Deno.test("only a needed domain is a gap", () => {
  const shop = agent("a", CSS);
  assert.deepEqual(check(shop).gaps, []);
  const { gaps, pass, overallScore } = check(shop, {
    projectFiles: ["web/a.tsx", "web/b.tsx", "db/schema.sql"],
  });
  assert.deepEqual(gaps.map(({ domain, verdict, sign }) => [domain, verdict, sign]), [[
    "databases",
    "uncovered",
    "db/schema.sql",
  ]]);
  assert.ok(pass && overallScore < 1);
  assert.equal(check(shop, { taxonomy: buildTaxonomy(["medical", "legal"]) }).pass, false);
});

Deno.test("one well-scoped agent passes, even where the project needs much more", () => {
  assert.equal(check(agent("a", SQL)).overallScore, 1);
  const projectFiles = ["Dockerfile", "manage.py", "openapi.yaml", "a.tsx", "b.tsx"];
  assert.ok(check(agent("a", SQL, "You tune queries."), { projectFiles }).pass);
});

Deno.test("the score does not fall with the size of the team, and a team of copies fails", () => {
  const team = (size: number) =>
    Object.assign(
      {},
      ...Array.from({ length: size }, (_, n) => agent(`a${n}`, `a${n}x b${n}x c${n}x d${n}x`, "Work.")),
    );
  assert.equal(check(team(40)).overallScore, check(team(2)).overallScore);
  assert.equal(check({ ...agent("a", SQL), ...agent("b", SQL) }).pass, false);
});

Deno.test("a comment silences its line, the next line or its file, and only for the rules it names", () => {
  const count = (text: string) => found("conflict", pair(text, "Use yarn.")).length;
  assert.equal(count("Use pnpm. <!-- muster-ignore -->"), 0);
  assert.equal(count("<!-- muster-ignore rival-choices -- we are moving -->\nUse pnpm."), 0);
  assert.equal(count("Use pnpm.\n\n<!-- muster-ignore-file: conflict -->"), 0);
  assert.equal(count("<!-- muster-ignore no-boundary -->\nUse pnpm."), 1);
  assert.equal(count("<!-- muster-ignore -->\nBe brief.\nUse pnpm."), 1);
  const quiet = file(`name: b\n# muster-ignore overlapping-scope\ndescription: ${SQL}`, "b");
  assert.equal(check({ ...agent("a", SQL), ...quiet }).suppressed, 1);
  assert.equal(found("overlap", { ...agent("a", SQL), ...agent("c", SQL), ...quiet }).length, 1);
});
