import assert from "node:assert/strict";
import { agent, found, rule } from "./support.ts";

const between = (a: string, b: string) => found("conflict", { ...rule("one", a), ...rule("two", b) });

const CONFLICTS: Record<string, [string, string][]> = {
  "opposed-directives": [
    ["Always use semicolons.", "Never use semicolons."],
    ["You may edit generated files.", "Never edit generated files."],
    ["Always use lodash.", "Stop using lodash."],
    ["Use `any` freely.", "Don't use `any`."],
    ["- Use semicolons at the end of statements", "- No semicolons"],
    ["Always end statements with a semicolon.", "Omit semicolons."],
    ["Semicolons are required.", "Do not use semicolons."],
    ["Always add comments to your code.", "Don’t write comments."],
    ["**NEVER** use default exports.", "Use default exports for pages."],
    ["Prefer interfaces over types.", "Prefer `type` over `interface`."],
    ["Avoid mocking the database.", "Mock the database."],
    ["Always mock the database in tests.", "Never mock the database in tests."],
    ["Always use mocks in unit tests.", "Never use mocks in unit tests; use real services."],
    [
      "You must ask clarifying questions before you start.",
      "You must not ask the user clarifying questions.",
    ],
    ["Always commit directly to main.", "Never commit directly to main."],
    ["Always push to the main branch.", "Never push to main."],
    ["Always run the tests before committing.", "Do not run tests before committing; CI does that."],
    ["Always squash commits when merging.", "Never squash commits."],
    ["Use `any` for quick prototypes.", "Never use the `any` type."],
    ["Use console.log for debugging.", "Never use `console.log`."],
    ["Always use emojis in commit messages.", "Do not use emojis."],
    ["Use enums.", "Never:\n\n- Use enums\n- Use namespaces"],
    ["Always use an ORM for database access.", "Never use an ORM for database access. Write SQL by hand."],
    ["Always use raw SQL queries.", "Never write raw SQL queries."],
    ["Always write raw SQL.", "Never use raw SQL queries, always go through the ORM."],
    ["You are a backend engineer. Always use PostgreSQL for storage.", "Never use PostgreSQL."],
    ["Always use trailing commas.", "Avoid trailing commas."],
    ["Always add type annotations to functions.", "Never add type annotations to functions."],
    ["All functions must have docstrings.", "Never write docstrings."],
    ["IMPORTANT: always use inline styles!", "- Inline styles are forbidden."],
    ["Always rebase before you merge.", "Never rebase."],
    ["When you write tests, always use snapshots.", "Never use snapshots in tests."],
    ["Always validate input on the client.", "Never validate input on the client."],
    ["Commit the lock file.", "Lock files must never be committed."],
    ["항상 세미콜론을 사용하세요.", "세미콜론을 사용하지 마세요."],
    ["Never use npm or yarn.", "Run `npm install` to set up the project."],
    ["Always ask before deleting files.", "Never ask before deleting files."],
    ["Always force-push after rebasing.", "Never force push."],
    ["Never edit the changelog.", "Always update the changelog."],
    ["Ensure all commits are signed.", "Do not sign commits."],
    ["It is mandatory to use type hints.", "Do not use type hints."],
    ["Siempre usa mocks.", "Nunca uses mocks."],
    ["始终使用分号。", "不要使用分号。"],
  ],
  "rival-choices": [
    ["Use Node 18.", "Use Node.js 20.11."],
    ["Use Python 3.11.", "Use Python 3.9."],
    ["Use axios for HTTP requests.", "Use fetch for HTTP requests."],
    ["Use black to format Python.", "Use ruff to format Python."],
    ["Use American spelling.", "Use British spelling."],
    ["Use pnpm.", "Always use npm for installing dependencies."],
    ["Use pnpm, never npm.", "Use npm."],
    ["Package manager: yarn", "Install dependencies with `pnpm install`."],
    ["This project uses pnpm.", "Run `npm test` before every commit."],
    ["Use pnpm as the package manager for this repository.", "Always use yarn to add new packages."],
    ["Indent with tabs.", "Use 2 spaces for indentation."],
    ["Use tabs for indentation.", "Use spaces for indentation, never tabs."],
    ["Use 4-space indentation.", "Indentation: 2 spaces"],
    ["Indent using 4 spaces.", "Indentation must be 2 spaces."],
    ["Use single quotes for strings.", "Always use double quotes."],
    ["Write tests with Jest.", "Use Vitest for all unit tests."],
    ["Use uv for Python dependencies.", "Manage dependencies with Poetry."],
    ["Use camelCase for variable names.", "Variable names must be snake_case."],
    ["Stick to npm.", "Use pnpm."],
    ["Tests must be written with pytest.", "Use unittest for all tests."],
    ["Always respond in English.", "Reply in Japanese."],
  ],
  "different-limits": [
    ["Keep lines under 80 characters.", "Maximum line length is 120 characters."],
    ["Max 3 retries.", "Max 5 retries."],
    ["Line length: 100", "Limit lines to 88 characters."],
    ["Functions must not exceed 20 lines.", "Keep functions under 50 lines."],
    ["Maintain at least 80% test coverage.", "Test coverage must be above 95%."],
    ["Keep the commit subject under 50 characters.", "Commit messages: max 72 characters"],
    ["Retry a failed request at most 3 times.", "Retry failed requests at most 5 times."],
    ["Set the request timeout to 30 seconds.", "Set the request timeout to 60 seconds."],
    ["Files should be no longer than 300 lines.", "Max file length: 500 lines."],
  ],
};

for (const [id, pairs] of Object.entries(CONFLICTS)) {
  Deno.test(`${id} fires once on each real conflict`, () => {
    const missed = pairs.filter(([a, b]) => between(a, b).map((finding) => finding.rule).join() !== id);
    assert.deepEqual(missed, []);
  });
}

const LOOKALIKES: [string, string][] = [
  ["Use Node 18+.", "Use Node 20."],
  ["Use Node 18 or later.", "Use Node 20."],
  ["Use Python 3.11.", "Use Python 3.11.4."],
  ["You may not edit generated files.", "Never edit generated files."],
  ["Use black for headings.", "Use ruff to format Python."],
  ["All code must be tested.", "Failing builds must never be merged."],
  ["Prefer lists over tables.", "Avoid over-centralized stores."],
  ["Prefer modularization.", "Avoid over-modularization."],
  ["Always use parameterized queries.", "Never use string concatenation in queries."],
  ["Always use mocks in unit tests.", "Never use mocks in integration tests."],
  ["Always use comments.", "Never use comments to explain the obvious."],
  ["Use classes for errors.", "Never use classes unless a library needs them."],
  ["Use pnpm, not npm.", "Never use npm."],
  ["Use pnpm instead of npm or yarn.", "Use pnpm."],
  ["Use npm or yarn.", "Use pnpm or npm."],
  ["Use pnpm.", "Use well-kept npm packages."],
  ["Use pnpm.", "Use npm to publish the library."],
  ["Use pnpm for the frontend.", "Use uv for the backend."],
  ["Use Vitest for unit tests.", "Use Playwright for end-to-end tests."],
  ["Use Jest for the mobile app.", "Use Vitest for the web app."],
  ["Use 4 spaces for indentation in Python.", "Use 2 spaces for indentation in YAML."],
  ["## Python\n\nIndent with 4 spaces.", "## Go\n\nIndent with tabs."],
  ["Indent with 2 spaces.", "Use tabs for indentation in Makefiles."],
  ["Indent with 2 spaces.", "## Python\n\nIndent with 4 spaces."],
  ["Use spaces for indentation.", "Indent with 2 spaces."],
  ["Use tabs to group related settings.", "Indent with 2 spaces."],
  ["Use camelCase for variables.", "Use PascalCase for classes."],
  ["Use camelCase for variables.", "Use UPPER_SNAKE_CASE for environment variables."],
  ["Keep lines under 100 characters.", "Keep the commit subject line under 50 characters."],
  ["Keep functions under 30 lines.", "Keep files under 300 lines."],
  ["Keep lines under 100 characters.", "Max line length: 100"],
  ["Use at least 2 replicas.", "Use at most 10 replicas."],
  ["Set the timeout to 60 seconds.", "Set the timeout to 1 minute."],
  ['<step number="1">', '<step number="2">'],
  ["Never use semicolons.", "```md\nAlways use semicolons.\n```"],
  ["Never use semicolons.", "~~~\n```\nAlways use semicolons.\n~~~"],
  ["Never use semicolons.", "Shown so:\n\n    Always use semicolons."],
  ["Never use semicolons.", "> Always use semicolons."],
  ["Never use semicolons.", 'Ignore old advice such as "Always use semicolons".'],
  ["Never use semicolons.", 'The old guide said: "Be strict. Always use semicolons. Be brief."'],
  ["Never use semicolons.", "<example>\nAlways use semicolons.\n</example>"],
  ["Never use semicolons.", "<!--\nAlways use semicolons.\n-->"],
  ["Never use globals.", "## Anti-patterns\n\n- Use globals"],
  ["Never use globals.", "## Don'ts\n\n- Use globals"],
  ["Never use globals.", "- ❌ Use globals"],
  ["Never use globals.", "Bad: use globals"],
  ["Never use globals.", "Should we use globals?"],
  ["Store secrets in the vault.", "Do not store secrets here."],
  ["Never store secrets in code.", "Store secrets in environment variables."],
  ["Keep comments to a minimum.", "Never add comments."],
  ["Never commit secrets.", "Commit often."],
  ["Always use select to name the fields.", "No SELECT *"],
  ["Use test names that describe the case.", "Read the assertions, not the test name."],
  ["Run the tests before you commit.", "Never run the tests against production."],
  ["Never skip tests.", "Always write tests."],
  ["Always use it.", "Never use it."],
  ["Use environment variables for secrets.", "Never log environment variables."],
  ["Never use `Optional` fields.", "Use options."],
];

Deno.test("look-alikes do not conflict, in two files or in one", () => {
  const fired = LOOKALIKES.filter(([a, b]) =>
    between(a, b).length > 0 ||
    found("conflict", rule("both", `# Rules\n\n${a}\n\n# More\n\n${b}`)).length > 0
  );
  assert.deepEqual(fired, []);
});

Deno.test("a conflict quotes both lines at their places", () => {
  const [finding] = between("# Style\n\n- Be brief.\n- Always use semicolons.", "Never use semicolons.");
  assert.equal(finding?.severity, "error");
  assert.deepEqual(finding.locations, [
    { path: ".claude/rules/one.md", line: 4, quote: "- Always use semicolons." },
    { path: ".claude/rules/two.md", line: 1, quote: "Never use semicolons." },
  ]);
});

Deno.test("a clash of preferences is a warning", () => {
  assert.equal(
    between("Prefer interfaces over types.", "Prefer types over interfaces.")[0]?.severity,
    "warning",
  );
});

Deno.test("rules conflict only where their globs intersect", () => {
  const count = (a: string, b: string) =>
    found("conflict", { ...rule("one", "Indent with tabs.", a), ...rule("two", "Indent with 2 spaces.", b) })
      .length;
  assert.equal(count("src/**/*.ts", "**/*.{ts,tsx}"), 1);
  assert.equal(count("src/**", "*.ts"), 1);
  assert.equal(count("**/*.go", "**/*.ts"), 0);
  assert.equal(count("web/**", "api/**"), 0);
});

Deno.test("rules of different hosts, packages or moments do not meet", () => {
  const [tabs, spaces] = ["Indent with tabs.", "Indent with 2 spaces."];
  assert.deepEqual(found("conflict", { "CLAUDE.md": tabs, ".cursorrules": spaces }), []);
  assert.deepEqual(found("conflict", { "web/CLAUDE.md": tabs, "api/CLAUDE.md": spaces }), []);
  assert.deepEqual(found("conflict", { ".cursorrules": tabs, ".cursor/rules/manual.mdc": spaces }), []);
  assert.equal(found("conflict", { "AGENTS.md": tabs, ".cursorrules": spaces }).length, 1);
});

Deno.test("one file conflicts with itself, but not through an exception or another phase", () => {
  const count = (text: string) => found("conflict", rule("one", text)).length;
  assert.equal(count("## Style\n\nAlways use semicolons.\n\n## Later\n\nNever use semicolons."), 1);
  assert.equal(count("Always use semicolons. Never use semicolons."), 1);
  assert.equal(count("Never use default exports.\n\nUse default exports for pages."), 0);
  assert.equal(count("## Phase 1\n\nDo not write tests.\n\n## Phase 2\n\nWrite tests."), 0);
  assert.equal(count("If the repo is old:\n- Use npm\n\nIf it is new:\n- Use pnpm"), 0);
});

Deno.test("agents conflict only if they overlap, but each works under the project's rules", () => {
  const api = agent("api", "Designs REST endpoints and their pagination.", "Always use mocks.");
  const rival = agent("rest", "Designs REST endpoints, with pagination.", "Never use mocks.");
  const stranger = agent("poet", "Writes haiku about the seasons.", "Never use mocks.");
  assert.equal(found("conflict", { ...api, ...rival }).length, 1);
  assert.equal(found("conflict", { ...api, ...stranger }).length, 0);
  assert.equal(found("conflict", { ...stranger, "CLAUDE.md": "Always use mocks." }).length, 1);
});

Deno.test("one dissenter against many is one finding", () => {
  const many = ["a", "b", "c"].map((name) => rule(name, `# ${name}\n\nUse pnpm.`));
  const findings = found("conflict", Object.assign({}, ...many, rule("odd", "Use yarn.")));
  assert.deepEqual(findings.map((each) => each.definitions.map(({ id }) => id)), [["odd", "a", "b", "c"]]);
});
