import assert from "node:assert/strict";
import { findRules } from "../../src/lessons/rules/find_rules.ts";
import { sentenceOf } from "../../src/lessons/rules/rule.ts";

const read = (markdown: string) => findRules(markdown).rules.map(({ demand }) => sentenceOf(demand));

const UNDERSTOOD: Record<string, string[]> = {
  "Never run `git stash`": [
    "Never run `git stash`.",
    "- **NEVER** use `git stash` - it hides other people's work",
    "IMPORTANT: do not run `git stash`!",
    "You must not use `git stash` in this repository.",
    "`git stash` is forbidden.",
    "Don’t use git stash.",
    "No `git stash`.",
    "Avoid `git stash`.",
    "`git stash` must never be used.",
    "Never `git stash`.",
    "## Forbidden commands\n\n- `git stash`: it hides work",
    "**Never:**\n- Run `git stash`",
  ],
  "Never run `git commit --no-verify`": [
    "Never commit with `--no-verify`.",
    "Do not pass `--no-verify` to `git commit`.",
  ],
  "Never run `--no-verify`": [
    "Never use `--no-verify`.",
    "Never use `--no-verify` when committing.",
    "Never bypass the hooks with `--no-verify`.",
    "Never use --no-verify.",
    "Do NOT skip hooks (`--no-verify`).",
  ],
  "Never run `git push --force`": ["Never force-push.", "## Never\n\n- Force push"],
  "Use `pnpm`, not `npm`": [
    "Use `pnpm`, not `npm`.",
    "Package manager: pnpm (never npm)",
    "- `pnpm`, not `npm`",
    "`pnpm` must be used instead of `npm`.",
    "Always use pnpm instead of npm.",
    "Use `pnpm` (never `npm`) for all installs.",
    "Never use `npm`; use `pnpm`.",
    "Don't use `npm` — use `pnpm` instead.",
    "This project uses pnpm, not npm.",
    "Use `pnpm` for package management, not `npm`.",
    "- **Package manager**: use `pnpm`, not `npm`",
  ],
  "Use `uv run pytest`, not `pytest`": ["Run tests with `uv run pytest`, never bare `pytest`."],
  "Always run `go test` with `-race`": [
    "Always run `go test` with `-race`.",
    "Always pass `-race` to `go test`.",
  ],
  "Run `make check` before each commit": [
    "Run `make check` before committing.",
    "Always run `make check` before every commit.",
    "Before you commit, run `make check` and fix what it finds.",
    "Before committing any changes, always run `make check`.",
    "`make check` must pass before you commit.",
    "Run the tests (`make check`) before committing.",
    "Run `make check` from the repository root before each commit.",
    "Never commit without running `make check`.",
    "Run make check before committing.",
    "Don't forget to run `make check` before committing.",
    "## Before every commit\n\n```sh\n$ make check   # all of it\n```",
    "Run these before committing:\n\n1. `make check`",
    "- Before committing:\n  - `make check`\n- `make serve`",
    "- `make check` — run before committing",
    "Changes must be tidy. Always run\n`make check` before\ncommitting.",
  ],
  "Run `cargo fmt` and `cargo clippy` before each push": ["Run `cargo fmt && cargo clippy` before pushing."],
  "Run `just lint` before each pull request": ["Before opening a PR, run `just lint`."],
  "Run `mix test` before each hand-back": [
    "Run `mix test` after making changes.",
    "Always run `mix test`.",
    "Run `mix test` before you finish.",
    "Run `mix test` before handing back.",
    "After any code change, run `mix test`.",
    "Always run `mix test` when you are done.",
    "Run `mix test` before considering a task complete.",
    "At the end of every task, run:\n```bash\nmix test\n```",
  ],
  "Never edit `Gen_code/`": ["Don't touch Gen_code/", "**Never** edit files in Gen_code/ by hand."],
  "Never edit `yarn.lock`": ["Do not modify yarn.lock.", "`yarn.lock` is off limits."],
  "Never edit `gen/` or `*.lock`": [
    "Files under `gen/` or `*.lock` must not be edited.",
    "Avoid editing `gen/` or `*.lock` directly.",
    "## Never\n\n- Edit `gen/` or `*.lock`",
    "Never edit `gen/` or `*.lock` by hand.",
    "Do not modify files in `gen/` or `*.lock`: they are generated.",
    "Do not hand-edit generated artifacts under `gen/` or `*.lock`.",
    "Do not edit build output: `gen/`, `*.lock`.",
    "`gen/` and `*.lock` are generated: do not edit them.",
  ],
};

for (const [meaning, wordings] of Object.entries(UNDERSTOOD)) {
  Deno.test(`a rule is found however it is worded: ${meaning}`, () => {
    assert.deepEqual(wordings.filter((wording) => read(wording).join() !== meaning), []);
  });
}

Deno.test("a rule with a condition, or about code, is not checked", () => {
  const sentences = [
    "Never run `git push` unless the user asks.",
    "Do not use `git stash` on shared checkouts.",
    "Never run `terraform apply` without approval.",
    "Never run `make reset`. Exception: a fresh clone.",
    "If you change the schema, always run `make generate`.",
    "When on Windows, use `py`, not `python`.",
    "Run `make docs` after changing the handbook.",
    "Never use `any` or `eval`.",
    "Prefer `pnpm` over `npm`.",
    "No `any`.",
    "Avoid `any`.",
    "Avoid `git stash` where you can.",
    "`user.id` is read-only.",
    "`interface`, not `type`.",
    "**Never:**\n- Use `var`",
    "Use `interface`, not `type`.",
    "Always use `t.Parallel()` in tests.",
    "Do not edit `Config` directly.",
    "Do not forget to run `make check`.",
    "You do not need to run `make check` before committing.",
    "Do not run `make check` before committing.",
    "The hook runs `make check` before every commit.",
    "## Before committing\n\nThe hook runs these:\n\n- `make check`",
    "## Before committing\n\n- If the schema changed:\n  - `make generate`",
    "<!-- Never run `git stash`. -->",
    "```python\n# Never run `git stash`.\n```",
    "## Commands\n\n```sh\nmake check\n```",
  ];
  assert.deepEqual(sentences.filter((sentence) => read(sentence).length > 0), []);
});

Deno.test("a rule has its own line, and the other orders are kept apart", () => {
  const { rules, unchecked } = findRules(
    "# Shop\r\n\r\nKeep functions short.\r\nThe cart is in `src/`, and is old.\r\nNever run `make wipe`.\r\n\r\n- Never swallow errors.\r\n",
  );
  assert.deepEqual(rules.map(({ line, quote }) => [line, quote]), [[5, "Never run `make wipe`."]]);
  assert.deepEqual(unchecked, [{ line: 3, quote: "Keep functions short." }, {
    line: 7,
    quote: "Never swallow errors.",
  }]);
});
