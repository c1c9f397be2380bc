import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lcsLength } from "../../src/text/lcs.ts";
import { Lexicon } from "../../src/text/lexicon.ts";
import { readWords, termOf, terms, words } from "../../src/text/tokenize.ts";
import { fuzzing } from "../support/fuzzing.ts";

Deno.test("words are whole in any script", () => {
  assert.deepEqual(words("C++, C# and Node.js"), ["c++", "c#", "and", "node", "js"]);
  assert.deepEqual(words("Cafe\u0301 Проверка"), ["café", "проверка"]);
  assert.deepEqual(words("SQL数据库 리뷰를"), ["sql", "数据", "据库", "리뷰", "뷰를"]);
});

Deno.test("terms are stems, without stop words or numbers", () => {
  assert.deepEqual(terms("Use it for reviewing the 3 APIs"), terms("reviews API"));
});

Deno.test("a lexicon reads the same words as the plain reader", async () => {
  const lexicon = new Lexicon((word) => ({ word }));
  // Long runs reach the words that are too long to be spelt as numbers.
  const text = fc.string({ unit: fc.constantFrom(..."abC1 +#-_é—库😀™\u212a", "aaaaa", "a".repeat(14)) });
  await fc.assert(
    fc.property(text, (each) => {
      assert.deepEqual(readWords(each, lexicon).map(({ word }) => word), words(each));
      assert.deepEqual(terms(each), words(each).flatMap((word) => termOf(word) ?? []));
    }),
    fuzzing(2000),
  );
});

Deno.test("a lexicon tells apart many words, and describes each once", () => {
  let described = 0;
  const lexicon = new Lexicon((word) => (described++, word));
  const written = Array.from({ length: 100_000 }, (_, at) => `${at.toString(36)}${"x".repeat(at % 17)}0`);
  for (const text of [written.join(" "), written.join("-").toUpperCase()]) {
    assert.deepEqual(readWords(text, lexicon), written);
  }
  assert.equal(described, new Set(written).size);
});

Deno.test("the bit-parallel LCS agrees with the textbook table", async () => {
  function byTable(a: string, b: string) {
    let row = new Array(b.length + 1).fill(0);
    for (const letter of a) {
      const next = [0];
      for (let at = 0; at < b.length; at++) {
        next.push(letter === b[at] ? row[at] + 1 : Math.max(row[at + 1], next[at]!));
      }
      row = next;
    }
    return row[b.length];
  }
  const text = fc.string({ unit: fc.constantFrom(..."abc한"), maxLength: 130, size: "max" });
  await fc.assert(fc.property(text, text, (a, b) => lcsLength(a, b) === byTable(a, b)), fuzzing(300));
});
