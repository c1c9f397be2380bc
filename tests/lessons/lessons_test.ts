import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY, repository } from "../support/git.ts";
import { ClaudeLog, CodexLog, type Json, START } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

type Box = ReturnType<typeof sandbox>;
type Steps = (log: ClaudeLog) => ClaudeLog;

const now = START + 10 * DAY;

function work(box: Box, day: number, steps: Steps, folder = box.project) {
  const log = steps(new ClaudeLog(`s${day}`, {}, START + day * DAY).prompt("Change the cart")).say("Done.");
  box.write(`~/.claude/projects/p/${day}.jsonl`, log.text.replaceAll("/home/dev/shop", folder));
}

const lessons = async (box: Box, ...flags: string[]): Promise<Json> =>
  (await box.muster(["lessons", "--format", "json", ...flags], { now })).json;

/** How often one session followed and broke one rule. */
async function counts(rule: string, steps: Steps) {
  using box = sandbox({ "CLAUDE.md": rule });
  work(box, 0, steps);
  const [{ followed, broken }] = (await lessons(box)).rules;
  return [followed, broken];
}

const run = (...commands: string[]): Steps => (log) =>
  commands.reduce((each, command) => each.bash(command), log);
const COMMIT = "git commit -m 'Fix the cart'";
const BEFORE = "Run `make lint` before committing.";

const COUNTS: [what: string, rule: string, steps: Steps, followed: number, broken: number][] = [
  ["a check before the commit", BEFORE, (log) => run(`make lint | tail && ${COMMIT}`)(log.edit()), 1, 0],
  ["an edit after the check", BEFORE, (log) => run(COMMIT)(run("make lint")(log.edit()).edit()), 0, 1],
  ["a commit of prose", BEFORE, (log) => run(COMMIT)(log.edit("README.md")), 0, 0],
  ["a commit that failed", BEFORE, (log) => log.edit().bash(COMMIT, "nothing to commit", 1), 0, 0],
  ["a script that may include it", BEFORE, (log) => run("make ci", COMMIT)(log.edit()), 0, 0],
  [
    "its parts",
    "Run `make test:all` before committing.",
    (log) => run("make test", "make test:e2e", COMMIT)(log.edit()),
    0,
    0,
  ],
  [
    "an alias",
    "Use `fd`, not `find`.",
    (log) => log.bash("find . -name x", "error: unexpected argument '-n' found\nUsage: fd", 2),
    0,
    0,
  ],
  ["a commit elsewhere", BEFORE, (log) => run(`cd /tmp/trial && ${COMMIT}`)(log.edit()), 0, 0],
  [
    "each hand-back",
    "Run `pytest` after making changes.",
    (log) => log.edit().green("uv run pytest -q").say("Done.").prompt("More").edit(),
    1,
    1,
  ],
  [
    "a banned flag",
    "Never run `git push --force`.",
    run("git push -f", "git push --force-with-lease", "git status"),
    1,
    1,
  ],
  [
    "a mere mention",
    "Never run `git stash`.",
    run("git stash list", "echo git stash", "git commit -m 'git stash'"),
    2,
    0,
  ],
  [
    "what the person asked for",
    "Never run `git stash`.",
    (log) => run("git stash")(log.prompt("git stash it")),
    0,
    0,
  ],
  [
    "a rival tool",
    "Use `uv run pytest`, not `pytest`.",
    run("uv run pytest", "CI=1 pytest -x", "cd a; pytest"),
    1,
    2,
  ],
  [
    "a needed flag",
    "Always run `go test` with `-race`.",
    run("go test -race ./...", "go test ./...", "go vet"),
    1,
    1,
  ],
  ["a protected path", "Never edit `gen/`.", (log) => log.edit("api/gen/a.py").edit("src/generic.py"), 1, 1],
  ["a glob too wild to match", `Never edit \`${"*a".repeat(12)}*b\`.`, (log) => log.edit("a.py"), 0, 0],
];

for (const [what, rule, steps, ...expected] of COUNTS) {
  Deno.test(`rules are counted: ${what}`, async () => assert.deepEqual(await counts(rule, steps), expected));
}

function history(box: Box) {
  const repo = repository(box.project, START - DAY);
  repo.git("remote", "add", "origin", "https://forge.example/acme/shop.git");
  repo.commit("Start", { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Keep it simple.\n" });
  repo.at(START + 1.5 * DAY);
  repo.commit("Add rules", { "AGENTS.md": `Keep it simple.\n\n${BEFORE}\n\nThere is no \`tree\` here.\n` });
  repo.at(START + 5 * DAY);
  repo.commit("Reword", {
    "AGENTS.md": "Keep it simple.\n\nBefore you commit, run `make lint`.\n\nThere is no `tree` here.\n",
  });
  const tree: Steps = (log) => log.bash("API_TOKEN=abcd1234efgh5678 tree src", "sh: tree: not found", 127);
  work(box, 0, (log) => run(COMMIT)(tree(log).edit()));
  work(box, 2, (log) => run("make lint", COMMIT)(tree(log).edit()));
  work(box, 3, (log) => run(COMMIT)(log.edit()));
  return repo;
}

Deno.test("rules and mistakes are dated by git, and are the same from files and from the ledger with no logs", async () => {
  using box = sandbox();
  history(box);
  work(box, 4, (log) => run(COMMIT)(log.edit()), "/home/dev/other");
  const logs = join(box.home, ".claude");
  const fromFiles = await lessons(box, "--from", logs);
  const since = new Date(START + 1.5 * DAY).toISOString();
  assert.partialDeepStrictEqual(fromFiles, {
    rules: [{
      path: "AGENTS.md",
      line: 3,
      since,
      followed: 1,
      broken: 1,
      before: { followed: 0, broken: 1 },
    }],
    mistakes: [{ subject: "tree", count: 2, written: { path: "AGENTS.md", line: 5, since, countSince: 1 } }],
    uncheckedRules: 1,
  });
  await box.muster(["sync"], { now });
  Deno.removeSync(logs, { recursive: true });
  const { rules, mistakes } = await lessons(box);
  assert.deepEqual({ rules, mistakes }, { rules: fromFiles.rules, mistakes: fromFiles.mistakes });
  assert.doesNotMatch(JSON.stringify(mistakes), /abcd1234/);
  const { out } = await box.muster(["lessons"], { now });
  assert.match(out, /AGENTS.md:5 already says this, and it is not working/);
  assert.match(out, /1 cannot\.\n--full lists the 1 that cannot be checked/);
  assert.match(out, /^ +~.\.claude.projects.p.\d\.jsonl:\d/m);
  assert.ok(mistakes[0].examples[0].source.startsWith(box.home));
  assert.match(
    (await box.muster(["lessons", "--full"], { now })).out,
    /no log can check\n- Keep it simple\. \(AGENTS.md:1\)[^]*can be checked if it has no condition/,
  );
  assert.match(
    (await box.muster(["status", "--period", "30", "--format", "markdown"], { now })).out,
    /Top lesson:\*\* `tree` is not found/,
  );
  assert.equal(
    (await box.muster(["status", "--period", "30", "--format", "json"], { now })).json.lesson.subject,
    "tree",
  );
});

Deno.test("a bare repository gives its rules to the sessions that name its remote, and CLAUDE.md does not bind Codex", async () => {
  using box = sandbox();
  const repo = repository(join(box.root, "source"), START - DAY);
  repo.commit("Start", { "AGENTS.md": "Never run `git stash`.\n", "CLAUDE.md": "Never run `git clean`.\n" });
  const bare = join(box.root, "bare.git");
  repo.git("clone", "-q", "--bare", ".", bare);
  repo.git("-C", bare, "remote", "set-url", "origin", "https://forge.example/acme/shop.git");
  for (const name of ["shop", "blog"]) {
    const log = new CodexLog(name, {
      cwd: `/home/dev/${name}`,
      git: { repository_url: `https://forge.example/acme/${name}.git` },
    });
    box.write(
      `logs/${name}.jsonl`,
      log.prompt("Fix it").patch().exec("git stash && git clean -f", "").say("Done.").text,
    );
  }
  const { rules } = await lessons(box, "--from", "logs", "--repo", bare);
  assert.deepEqual(rules.map(({ path, broken }: Json) => [path, broken]), [["AGENTS.md", 1], [
    "CLAUDE.md",
    0,
  ]]);
});

Deno.test("a mistake points at the rule that asks for it", async () => {
  using box = sandbox({ "CLAUDE.md": "# Tools\n\nUse `rg`, not `grep`.\n" });
  for (const day of [0, 1]) work(box, day, (log) => log.bash("rg total", "sh: rg: not found", 127));
  assert.partialDeepStrictEqual((await lessons(box)).mistakes[0].causedBy, { path: "CLAUDE.md", line: 3 });
});

Deno.test("the config declares rules, and a malformed one is an error", async () => {
  using box = sandbox({
    "muster.yaml": "lessons:\n  rules:\n    - never_run: make wipe\n    - { run: pytest, before: commit }\n",
  });
  work(box, 0, (log) => run("make wipe", "pytest", COMMIT)(log.edit()));
  assert.partialDeepStrictEqual((await lessons(box)).rules, [
    { path: "muster.yaml", line: 3, quote: "Never run `make wipe`", broken: 1 },
    { line: 4, followed: 1, broken: 0 },
  ]);
  box.write("muster.yaml", "lessons:\n  rules:\n    - run: pytest\n");
  assert.match(
    (await box.muster(["lessons"])).err,
    /muster.yaml:3: bad value for lessons.rules.0: expected one of/,
  );
});

for (const mode of ["redacted", "hashes_only"]) {
  Deno.test(`privacy mode ${mode} stores no command for lessons`, async () => {
    using box = sandbox({ "muster.yaml": `privacy_mode: ${mode}\n` });
    history(box);
    assert.deepEqual((await lessons(box, "--from", join(box.home, ".claude"))).mistakes, []);
    assert.match((await box.muster(["lessons", "--all"], { now })).out, /keeps no commands/);
    box.write("muster.yaml", "privacy_mode: full\n");
    Deno.removeSync(join(box.home, ".claude"), { recursive: true });
    const { mistakes, rules, basis } = await lessons(box, "--all");
    assert.deepEqual([mistakes, basis.unrecordedSessions], [[], 3]);
    assert.ok(rules.every(({ followed, broken }: Json) => followed + broken === 0));
  });
}

Deno.test("a rule that offers a choice is shown as one", async () => {
  using box = sandbox({ "CLAUDE.md": "Run `make lint` or `make fmt` before committing." });
  work(box, 0, (log) => run(COMMIT)(log.edit()));
  assert.match((await box.muster(["lessons"], { now })).out, /make lint`? or `?make fmt`? before each/);
});
