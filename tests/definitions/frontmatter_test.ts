import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stringify } from "yaml";
import { parseDefinitions } from "../../src/definitions/parse.ts";
import { parseMarkdown } from "../../src/definitions/syntax/frontmatter.ts";
import { fuzzing } from "../support/fuzzing.ts";

const parse = (head: string) => parseMarkdown("a.md", `---\n${head}\n---\nThe body.\n`);
const kinds = (head: string) => parse(head).faults.map(({ kind, line }) => `${kind}@${line}`);

Deno.test("block and wrapped descriptions are read whole", () => {
  for (
    const value of [
      ">-\n  Reviews code\n  for bugs.",
      "Reviews code\n  for bugs.",
      '"Reviews code\n  for bugs."',
    ]
  ) {
    assert.equal(
      parse(`description: ${value}\nname: a`).fields.string("description"),
      "Reviews code for bugs.",
    );
  }
  assert.deepEqual(parse("description: |\n  Reviews code\n  for bugs.").fields.text("description"), {
    text: "Reviews code\nfor bugs.",
    path: "a.md",
    line: 3,
    keepsLines: true,
  });
});

Deno.test("dashes and a hash inside a value stay in it", () => {
  for (const value of ["Before --- after", "Fixes issue #2 and more"]) {
    const { fields, body } = parse(`description: ${value}\nname: a`);
    assert.deepEqual([fields.string("description"), fields.string("name"), body.text], [
      value,
      "a",
      "The body.\n",
    ]);
  }
  assert.equal(parse("description: |\n  one\n  ---\n  two").fields.string("description"), "one\n---\ntwo");
  assert.deepEqual(kinds("description: Fixes issue #2"), ["comment@2"]);
  assert.deepEqual(kinds("description: Fixes issues # a remark"), []);
});

Deno.test("one broken field costs no other field", () => {
  const { fields } = parse("name: a\ndescription: Two modes: seed or maintain\ntools:\n  - Read\n  - Grep");
  assert.equal(fields.string("description"), "Two modes: seed or maintain");
  assert.deepEqual(fields.list("tools").map(({ text }) => text), ["Read", "Grep"]);
});

Deno.test("an unindented example dialogue belongs to the description", () => {
  const head =
    'name: a\ndescription: Reviews. Examples:\n<example>\nContext: done\nuser: "go"\n</example>\nmodel: fast';
  const { fields } = parse(head);
  assert.match(fields.string("description")!, /^Reviews\..*user: "go"\n<\/example>$/s);
  assert.equal(fields.string("model"), "fast");
  assert.deepEqual(kinds(head), ["block@3"]);
});

Deno.test("a missing or misplaced fence is reported, and a leading rule is no frontmatter", () => {
  const unclosed = parseMarkdown("a.md", "---\nname: a\n\nYou review.");
  assert.deepEqual([unclosed.fields.string("name"), unclosed.body.text.trim(), unclosed.faults[0]?.kind], [
    "a",
    "You review.",
    "fence",
  ]);
  assert.equal(parseMarkdown("a.md", "\n---\nname: a\n---\nHi").faults[0]?.kind, "fence");
  assert.equal(parseMarkdown("a.md", "---\nJust prose.\n---\nMore.").hasFrontmatter, false);
});

Deno.test("whatever a YAML writer writes is read back, without a fault", async () => {
  const value = fc.array(
    fc.constantFrom("word", " ", "\n", ": ", " #2", "---", '"', "'", "é", "- ", "[", "*"),
    { minLength: 1 },
  )
    .map((pieces) => pieces.join("")).filter((text) => text.trim() !== "");
  await fc.assert(
    fc.property(value, value, (description, body) => {
      const markdown = parseMarkdown("a.md", `---\n${stringify({ name: "a", description })}---\n${body}`);
      assert.deepEqual([markdown.fields.string("description"), markdown.body.text, markdown.faults], [
        description.trim(),
        body,
        [],
      ]);
    }),
    fuzzing(400),
  );
});

Deno.test("cut or shuffled frontmatter gives a definition or a reason", async () => {
  const lines = [
    "---",
    "name: a",
    "description: >-",
    "  Two modes: x",
    "tools: [Read,",
    "\tGrep]",
    "x: &a [*a]",
    "---",
    "You are a reviewer.",
  ];
  await fc.assert(
    fc.property(fc.shuffledSubarray(lines), fc.nat(120), (shuffled, length) => {
      const { definitions, reason } = parseDefinitions(
        ".claude/agents/a.md",
        `---\n${shuffled.join("\n")}`.slice(0, length),
      );
      assert.equal(definitions.length === 0, reason !== null);
    }),
    fuzzing(500),
  );
});

Deno.test("input past a limit is refused by name", () => {
  const reason = (path: string, text: string) => parseDefinitions(path, text).reason ?? "";
  assert.match(reason("a.json", "[".repeat(5000)), /limit of 200 levels/);
  assert.match(reason("a.md", `---\nname: ${"x".repeat(200_000)}\n---\nHi`), /limit of 128 KB/);
  const levels = [..."bcdefg"].map((key, at) => `${key}: &${key} [${`*${"abcdef"[at]}, `.repeat(9)}]`);
  assert.match(reason("a.yaml", ["prompt: &a Hi", ...levels].join("\n")), /100 aliases/);
  assert.match(reason(".roomodes", "customModes:\n- &a\n  slug: x\n  self: *a"), /refers to itself/);
});
