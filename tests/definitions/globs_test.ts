import assert from "node:assert/strict";
import { anchorGlob, globsIntersect, splitGlobs } from "../../src/definitions/globs.ts";

Deno.test("a list of globs is split outside braces", () => {
  assert.deepEqual(splitGlobs("*.{ts,js}, 'src/**'; docs/"), ["*.{ts,js}", "src/**", "docs/"]);
  assert.deepEqual(splitGlobs('["*.py", *.pyi]'), ["*.py", "*.pyi"]);
});

Deno.test("globs intersect where one file could match both", () => {
  const cases: [string, string, boolean][] = [
    ["*.ts", "src/**", true],
    ["*.test.ts", "src/**/*.{js,ts}", true],
    ["**.ts", "src/a/b.ts", true],
    ["docs/", "*.md", true],
    ["Dockerfile*", "*.dev", true],
    ["*.ts", "*.tsx", false],
    ["src/*.ts", "src/a/*.ts", false],
    ["web/**", "api/**/*.ts", false],
  ];
  for (const [a, b, expected] of cases) {
    assert.equal(globsIntersect([anchorGlob(a, "")], [anchorGlob(b, "")]), expected, `${a} ${b}`);
  }
});
