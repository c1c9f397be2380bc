import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  appendix,
  type Block,
  code,
  codeBlock,
  fields,
  grid,
  heading,
  list,
  text,
  title,
  toned,
} from "../../src/report/document.ts";
import { homePath } from "../../src/report/home_paths.ts";
import { jsonReport } from "../../src/report/json.ts";
import { toMarkdown } from "../../src/report/markdown.ts";
import { createStyle } from "../../src/report/style.ts";
import { toTerminal } from "../../src/report/terminal.ts";

const narrow = createStyle({ colour: false, width: 20 });

function everywhere(words: string): Block[] {
  const details = [words, { place: words, quote: words }];
  return [
    title(words),
    heading(words),
    text(words, [words, toned(words, "bold"), code(words)]),
    fields(words, [[words, words]]),
    list(words, [{ mark: words, text: words, remark: words, details, advice: words }]),
    appendix(words, [grid([{ title: words }], [[words], [code(words)]])]),
  ];
}

Deno.test("a tone follows its words across a line break", async () => {
  const lines = await toTerminal(
    [text(["one ", toned("two three", "bad"), " four"])],
    createStyle({ colour: true, width: 10 }),
  );
  assert.deepEqual(lines, ["one \x1b[31mtwo\x1b[39m", "\x1b[31mthree\x1b[39m four"]);
});

Deno.test("marks line up, and a quote that does not fit beside its place goes below it", async () => {
  const items = [{ mark: "✓", text: "a" }, {
    mark: "red",
    text: "b",
    details: [{ place: "a.ts:1", quote: "a long quote" }],
  }];
  assert.deepEqual(await toTerminal([list(null, items)], narrow), [
    "  ✓   a",
    "  red b",
    "      a.ts:1",
    "        a long quote",
  ]);
});

Deno.test("titles and appendices are for Markdown alone, and empty blocks are for neither", async () => {
  const blocks = [
    title("T"),
    list("none", []),
    text("a"),
    appendix("More", [text("b")]),
    appendix("None", [text()]),
  ];
  assert.deepEqual(await toTerminal(blocks, narrow), ["a"]);
  assert.equal(
    toMarkdown(blocks).join("\n"),
    "# T\n\na\n\n<details><summary>More</summary>\n\nb\n\n</details>",
  );
});

Deno.test("code cannot end its own span, fence or cell", () => {
  assert.deepEqual(toMarkdown([text(code("a`b"))]), ["`` a`b ``"]);
  assert.deepEqual(toMarkdown([codeBlock(["```"])]), ["````text", "```", "````"]);
  assert.equal(toMarkdown([grid([{ title: "c" }], [[code("a|b")]])]).at(-1), "| `a\\|b` |");
});

Deno.test("backticks in a sentence give code, and one without a partner stays text", () => {
  assert.deepEqual(toMarkdown([text("`bun test` needs `DB_URL`, not DB_URL")]), [
    "`bun test` needs `DB_URL`, not DB\\_URL",
  ]);
  assert.deepEqual(toMarkdown([text("a ` b ` ``c`` `d")]), ["a \\` b \\` \\`\\`c\\`\\` \\`d"]);
  assert.deepEqual(toMarkdown([text(["`a\\` @b `", code("c")])]), ["`a\\` @&#8288;b \\``c`"]);
  assert.equal(toMarkdown([grid([{ title: "c" }], [["`a|b`"]])]).at(-1), "| `a\\|b` |");
});

Deno.test("only what is inside the home folder starts with ~", () => {
  const paths = ["/home/dev", "/home/dev/a.jsonl:3", "/home/dev2/a", "/srv/home/dev/a"];
  assert.deepEqual(paths.map((path) => homePath(path, "/home/dev")), ["~", "~/a.jsonl:3", ...paths.slice(2)]);
});

Deno.test("no text gives a workflow command, a mention, an issue link, an image or a tag", async () => {
  const pieces = [
    "::error::",
    "##[group]",
    "\n",
    "\r",
    " ",
    "@team",
    "#12",
    "![a](//b)",
    "<img src=x>",
    "`",
    "`@team`",
    "\\",
    "|",
    ":",
    "word",
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
  await fc.assert(fc.asyncProperty(hostile, async (words) => {
    const blocks = [...everywhere(words), codeBlock([words])];
    for (const lines of [await toTerminal(blocks, narrow), toMarkdown(blocks), [jsonReport({ words })]]) {
      assert.doesNotMatch(lines.join("\n"), /^\s*::|##\[/m);
    }
    assert.equal(JSON.parse(jsonReport({ words })).words, words);
    for (const line of toMarkdown(everywhere(words))) {
      const prose = line.replace(/\\[^#]|(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
      assert.doesNotMatch(prose, line.startsWith("<details>") ? /@team|#12|<img/ : /@team|#12|!\[|<img/);
    }
  }));
});
