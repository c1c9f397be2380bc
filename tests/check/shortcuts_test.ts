/** The steps that save work must give what the plain way would. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findDirectives, findPositions } from "../../src/check/conflicts/extract.ts";
import { lineOf, mentionsIn, PageLines } from "../../src/check/references/mentions.ts";
import { best } from "../../src/check/similarity/search.ts";
import { countLineHolders } from "../../src/check/text/boilerplate.ts";
import { linesOf } from "../../src/check/text/lines.ts";
import { mergeCopies } from "../../src/definitions/merge.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { definitionsIn, rule } from "./support.ts";

const passage = (text: string) => ({ text, path: "AGENTS.md", line: 1, keepsLines: true });

Deno.test("the holders of thousands of lines are counted, each holder once", () => {
  const lines = Array.from({ length: 3000 }, (_, at) => `This is line ${at} of the text.`);
  const every = (step: number) => lines.filter((_, at) => at % step === 0).join("\n  ");
  const holdersOf = countLineHolders(
    definitionsIn({
      ...rule("a", `${every(1)}\n${every(5)}`),
      ...rule("b", every(2)),
      ...rule("c", every(3)),
    }),
  );
  assert.deepEqual(
    lines.map(holdersOf),
    lines.map((_, at) => 1 + Number(at % 2 === 0) + Number(at % 3 === 0)),
  );
  assert.equal(holdersOf("No definition has this line."), 1);
});

Deno.test("the best scores are those that sorting gives", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(6), { maxLength: 30 }), fc.integer({ min: 1, max: 6 }), (scores, count) => {
      const sorted = [...scores.keys()].filter((at) => scores[at]! > 0).sort((a, b) =>
        scores[b]! - scores[a]!
      );
      const isEven = (at: number) => at % 2 === 0;
      assert.deepEqual(best(Float32Array.from(scores), count), sorted.slice(0, count));
      assert.deepEqual(best(Float32Array.from(scores), count, isEven), sorted.filter(isEven).slice(0, count));
    }),
    fuzzing(300),
  );
});

Deno.test("a statement that is read again alone makes the same demands, under the same headings", () => {
  const lines = linesOf([passage(
    "# Rules\n## When testing\nNever:\n- Use mocks\n## Examples\n- Use tabs\n## Tools\nRun the linter. Use pnpm.",
  )]);
  const positions = findPositions(lines, () => true);
  const again = [...new Set(positions.map(({ start }) => start))]
    .flatMap((start) => findDirectives(lines, new Set([start])));
  assert.deepEqual(
    again.map(({ demand }) => [demand.topic, demand.value]),
    positions.map(({ topic, value }) => [topic, value]),
  );
  assert.deepEqual(again.map(({ demand, above }) => `${above.join("/")}: ${demand.value} ${demand.label}`), [
    "Rules/When testing/Never: dont use mocks",
    "Rules/Tools: do run the linter",
    "Rules/Tools: do use pnpm",
    "Rules/Tools: pnpm the package manager",
    "Rules/Tools: do use pnpm",
  ]);
});

Deno.test("a mention is found in a line that has no other sign of one, and outlives its page's lines", () => {
  const expected = {
    "It needs Node 22": "version Node 22",
    "USE PNPM.": "manager PNPM",
    "Package Manager: yarn": "manager yarn",
    "Then deno task lint": "command deno task lint",
    "Then npm run lint": "command npm run lint",
    "Ask the db-migrator subagent": "agent db-migrator",
    "Ask the db-migrator sub-agent": "agent db-migrator",
    "Set subagent_type: 'db-migrator'": "agent db-migrator",
    "Load the pdf skill": "skill pdf",
    "Keep the naming rule": "rule naming",
    "Type $deploy now": "skill deploy",
    "See src/main.ts": "path src/main.ts",
    "See @notes.md": "import notes.md",
    "See [this](notes.md)": "link notes.md",
    "Call `readAll`": "identifier readAll",
  };
  for (const [text, mention] of Object.entries(expected)) {
    const page = new PageLines(passage(`# Notes\n\n${text}`));
    const found = mentionsIn(page, true);
    page.release();
    assert.deepEqual(found.map((each) => [`${each.kind} ${each.target}`, lineOf(each).text]), [[
      mention,
      text,
    ]]);
  }
});

Deno.test("prompts of one length are copies only if they are the same, and keep their order", () => {
  const rules = {
    ...rule("a", "Use tabs."),
    ...rule("b", "Be brief"),
    ...rule("c", "Use pnpm."),
    ...rule("d", "Use tabs."),
  };
  assert.deepEqual(
    mergeCopies(definitionsIn(rules), false).map(({ name, alsoFoundIn }) => [name, alsoFoundIn.length]),
    [["a", 1], ["b", 0], ["c", 0]],
  );
});
