import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseFlatYaml } from "../../src/definitions/syntax/flat_yaml.ts";
import { parseYaml } from "../../src/definitions/syntax/yaml.ts";
import { fuzzing } from "../support/fuzzing.ts";

Deno.test("usual frontmatter takes the quick way, and the rest is left to the library", () => {
  const head = `name: reviewer\n\ndescription: "Reviews \\"C#\\": fast"\ntools: Read, Grep\ncolor: 'red'\n`;
  assert.deepEqual(parseFlatYaml(head, 2)?.value, {
    name: "reviewer",
    description: `Reviews "C#": fast`,
    tools: "Read, Grep",
    color: "red",
  });
  for (const other of ["a: [b]", "a: b\n  c", "a: true", "a: 1", "a: b # c", "a: b: c", "a:", "a: |\n  b"]) {
    assert.equal(parseFlatYaml(`${other}\n`, 2), null, other);
  }
});

Deno.test("flat YAML has the values and the lines that the library gives", async () => {
  const piece = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom("a", "Word", " ", "é", "库", "😀", "null", "True", "1") },
    fc.constantFrom(..."\"'\\:#,[]{}&*!|>%@`?-~.nt\t\n\r\u0085\u00a0\u2028\u3000\ufeff"),
  );
  const value = fc.tuple(fc.constantFrom("", "", '"', "'"), fc.string({ unit: piece, maxLength: 6 }))
    .map(([quote, text]) => quote + text + quote);
  const key = fc.constantFrom("name", "a-b", "b_1", "constructor", "y", "Null");
  const line = fc.tuple(key, fc.constantFrom(": ", ":  "), value, fc.constantFrom("\n", " \n", "\n\n"));
  let read = 0;
  await fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
      const text = lines.flat().join("");
      const flat = parseFlatYaml(text, 2);
      if (flat === null) return;
      read++;
      const general = parseYaml(text, 2);
      assert.deepEqual(Object.entries(flat.value as object), Object.entries(general.value as object));
      for (const keys of [[], ...Object.keys(flat.value as object).map((each) => [each])]) {
        assert.deepEqual(flat.locate(keys), general.locate(keys));
      }
    }),
    fuzzing(2000),
  );
  assert.ok(read > 200, `only ${read} were flat`);
});
