import assert from "node:assert/strict";
import { join } from "node:path";
import { repository } from "../support/git.ts";
import { ClaudeLog, type Json, START } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

const HOUR = 3_600_000;
const codeOf = (name: string, lines = 4) =>
  Array.from({ length: lines }, (_, n) => `${name}_amount_${n} = compute_${name}(basket, ${n})\n`).join("");

/** A repository on a branch, with sessions and commits that take their turns on one clock. */
function branch() {
  const box = sandbox();
  const repo = repository(box.project, START - HOUR);
  repo.commit("Start", { "README.md": "A shop.\n" });
  repo.git("checkout", "-qb", "work");
  let [time, sessions] = [START, 0];
  const save = (log: ClaudeLog) => box.write(`~/.claude/projects/shop/${log.id}.jsonl`, log.text);
  const session = (steps: (log: ClaudeLog) => unknown, goal = "Add it") => {
    const log = new ClaudeLog(`s${sessions++}`, { gitBranch: "work" }, time += HOUR).prompt(goal);
    steps(log);
    save(log);
    return log;
  };
  const commit = (subject: string, files: Record<string, string | null>) => {
    repo.at(time += HOUR);
    return repo.commit(subject, files);
  };
  const run = (...args: string[]) => box.muster(["audit", ...args], { now: time + HOUR });
  const audit = async (...args: string[]) => (await run("--json", ...args)).json;
  return { ...box, repo, save, session, commit, run, audit };
}

const write = (log: ClaudeLog, path: string, text = codeOf(path.replace(/\W/g, "_"))) =>
  log.edit(path, "", text);
const files = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, codeOf(path.replace(/\W/g, "_"))]));
const byPath = ({ files }: Json) =>
  Object.fromEntries(files.map(({ path, verdict }: Json) => [path, verdict]));
const ofCommits = ({ commits }: Json) => commits.map(({ verdict }: Json) => verdict);

Deno.test("each commit and file gets the verdict of the last run that covered it", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").green().say("Done."));
  const sha = work.commit("Add a", files("a.py"));
  work.session((log) => write(write(log, "b.py").green(), "c.py").say("Done."));
  work.commit("Add b and c", files("b.py", "c.py"));
  work.session((log) => write(log, "d.py").say("Done."));
  work.commit("Add d", files("d.py"));
  work.commit("Add e by hand", files("e.py"));
  const { code, json } = await work.run("--ci");
  assert.deepEqual(byPath(json), {
    "a.py": "verified",
    "b.py": "verified",
    "c.py": "stale",
    "d.py": "unverified",
    "e.py": "no_session",
  });
  assert.deepEqual(ofCommits(json), ["verified", "stale", "unverified", "no_session"]);
  assert.deepEqual([code, json.verdict, json.pass], [0, "stale", true]);
  assert.partialDeepStrictEqual(json.commits[0], { sha, subject: "Add a", tasks: [json.tasks[0].id] });
  assert.partialDeepStrictEqual(json.files[2], {
    run: { command: "pytest", result: "passed" },
    editedAfterRun: true,
  });
  assert.match(
    (await work.run()).out,
    /^Stale: 3 of 5 changed code files still need a passing run\.\n\nWhat to run or read\n/,
  );
});

Deno.test("a red run fails the gate and shows the false claim, until the session runs it green", async () => {
  using work = branch();
  const log = work.session((log) => write(log, "a.py").red("pytest | tail").say("All tests pass."));
  work.commit("Add a", files("a.py"));
  const { code, json } = await work.run("--ci");
  assert.deepEqual([code, json.verdict, json.pass, json.alarms[0].kind], [
    1,
    "red",
    false,
    "CONTRADICTED_CLAIM",
  ]);
  assert.match((await work.run()).out, /^Red: [^]*a\.py\n.*pytest \| tail[^]*test_total[^]*All tests pass/);
  work.save(log.wait(90).prompt("Run one test").green("pytest tests/test_other.py").say("Done."));
  assert.notEqual((await work.audit()).verdict, "verified");
  work.save(log.prompt("Run the tests").green().say("Done."));
  assert.equal((await work.audit()).verdict, "verified");
});

Deno.test("a commit that was red stays red, and the branch is judged by its end", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").red().say("One test fails."));
  work.commit("Add a", files("a.py"));
  work.session((log) => write(log, "b.py").green().say("Done."));
  work.commit("Mend a", files("b.py"));
  const json = await work.audit();
  assert.deepEqual([ofCommits(json), json.verdict], [["red", "verified"], "verified"]);
});

Deno.test("a later task's failure is not held against the files before it", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").green().say("Done."));
  work.session((log) => write(log, "b.py").red().say("One test fails."));
  work.commit("Add both", files("a.py", "b.py"));
  assert.deepEqual(byPath(await work.audit()), { "a.py": "verified", "b.py": "red" });
});

Deno.test("a subagent's work is named with its parent's, and judged by the parent's end", async () => {
  using work = branch();
  work.session((log) => {
    const child = write(log.delegate("coder", "c1").subagent("c1"), "a.py").red().say("One test fails.");
    work.write(`~/.claude/projects/shop/${log.id}/subagents/agent-c1.jsonl`, child.text);
    log.wait(5).green().say("Done.");
  });
  work.commit("Add a", files("a.py"));
  const json = await work.audit();
  assert.deepEqual([json.verdict, json.tasks.map(({ agent }: Json) => agent)], ["verified", [
    "claude-code",
    "coder",
  ]]);
});

Deno.test("one task's two commits are each judged as they stood", async () => {
  using work = branch();
  work.session((log) => write(write(log, "a.py").green().wait(90), "a.py", codeOf("more")).say("Done."));
  work.commit("First", files("a.py"));
  work.commit("Second", { "a.py": codeOf("a_py") + codeOf("more") });
  assert.deepEqual(ofCommits(await work.audit()), ["verified", "stale"]);
});

Deno.test("a run covers neither another package, nor another folder, nor another language", async () => {
  using work = branch();
  work.session((log) =>
    write(write(write(log, "one/a.go"), "two/b.go"), "one/c.py").bash("go test ./one", "ok  \tshop/one\t0.1s")
      .say("Done.")
  );
  work.session((log) => write(write(log, "web/d.py"), "api/e.py").green("cd web && pytest").say("Done."));
  work.commit("Add all", files("one/a.go", "two/b.go", "one/c.py", "web/d.py", "api/e.py"));
  assert.deepEqual(byPath(await work.audit()), {
    "api/e.py": "unverified",
    "one/a.go": "verified",
    "one/c.py": "unverified",
    "two/b.go": "unverified",
    "web/d.py": "verified",
  });
});

Deno.test("neither time, nor a file's name, nor a session after the commit links", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py", codeOf("other")).green().say("Done."));
  work.commit("Add a", files("a.py"));
  work.session((log) => write(log, "a.py").green().say("Done."));
  const json = await work.audit();
  assert.deepEqual([json.verdict, json.pass, json.commits[0].tasks], ["no_session", true, []]);
});

Deno.test("a file is followed through a rename, and an edit by hand makes it stale", async () => {
  using work = branch();
  work.session((log) => write(write(log, "a.py"), "gone.py").green().say("Done."));
  work.commit("Add a", files("a.py", "gone.py"));
  work.commit("Rename", { "a.py": null, "gone.py": null, "b.py": codeOf("a_py") });
  assert.deepEqual(byPath(await work.audit()), { "b.py": "verified" });
  work.write("b.py", codeOf("a_py") + codeOf("hand", 1));
  const json = await work.audit();
  assert.deepEqual([byPath(json), json.files[0].changedOutside, json.uncommitted.verdict], [
    { "b.py": "stale" },
    true,
    "no_session",
  ]);
});

Deno.test("lines added by hand before the commit make it stale, and a formatter's wrapping does not", async () => {
  using work = branch();
  work.session((log) => write(write(log, "a.py"), "b.py").green().say("Done."));
  work.commit("Add both", {
    "a.py": codeOf("a_py") + codeOf("hand"),
    "b.py": codeOf("b_py").replaceAll("(", "(\n    "),
  });
  const json = await work.audit();
  assert.deepEqual([byPath(json), json.files[0].unexplainedLines], [
    { "a.py": "stale", "b.py": "verified" },
    4,
  ]);
});

Deno.test("lines that a file already had do not link their first author again", async () => {
  using work = branch();
  const setUp = codeOf("fixture", 12);
  work.session((log) => write(log, "a.py", setUp).green().say("Done."));
  work.commit("Add a test", { "a.py": setUp });
  work.commit("Add one like it by hand", { "a.py": setUp + codeOf("hand", 1) + setUp });
  assert.deepEqual(ofCommits(await work.audit("HEAD")), ["no_session"]);
});

Deno.test("a deletion links by the lines that it took out", async () => {
  using work = branch();
  work.commit("Add a", { "a.py": codeOf("old") + codeOf("kept") });
  work.session((log) => log.edit("a.py", codeOf("old"), "").green().say("Done."));
  work.commit("Trim a", { "a.py": codeOf("kept") });
  assert.deepEqual(ofCommits(await work.audit()), ["no_session", "verified"]);
});

Deno.test("the same code in another repository on this machine does not link", async () => {
  using work = branch();
  const other = repository(join(work.root, "other"));
  const log = work.session((log) => write(log, "a.py").green().say("Done."));
  work.write(`~/.claude/projects/shop/${log.id}.jsonl`, log.text.replaceAll("/home/dev/shop", other.folder));
  work.commit("Add a", files("a.py"));
  assert.equal((await work.audit()).verdict, "no_session");
});

Deno.test("new files that are not committed count, unless a range is named", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").red().say("One test fails."));
  work.write("a.py", codeOf("a_py"));
  const json = await work.audit();
  assert.deepEqual([json.verdict, json.commits, json.uncommitted.verdict], ["red", [], "red"]);
  assert.match(
    (await work.run("main..work")).out,
    /^Nothing to audit \(main\.\.work\)\. To look at earlier work/,
  );
});

Deno.test("uncommitted files that need no tests get no row", async () => {
  using work = branch();
  work.write("muster-report.html", "<!doctype html>\n<title>A report</title>\n");
  assert.match((await work.run()).out, /^Nothing to audit \(.*\): no uncommitted file needs tests/);
  work.session((log) => write(log, "a.py").green().say("Done."));
  work.commit("Add a", files("a.py"));
  work.write("notes.html", "<p>Some notes on the cart</p>\n");
  assert.doesNotMatch((await work.run()).out, /not committed/);
  work.write("a.py", codeOf("a_py").replace(/.*\n/, ""));
  assert.match((await work.run()).out, /^Stale[^]*\(not committed\)/);
});

Deno.test("prose and lock files do not weigh, but code that no session explains does", async () => {
  using work = branch();
  work.session((log) => write(write(log, "a.py").green(), "notes.md").say("Done."));
  work.commit("Add a", files("a.py", "notes.md", "uv.lock"));
  assert.equal((await work.audit()).verdict, "verified");
  work.commit("Add b", files("b.py"));
  assert.equal((await work.audit()).verdict, "unverified");
});

Deno.test("a range is two ends, a branch, a commit or a merge, and never an option", async () => {
  using work = branch();
  const first = work.commit("One", files("a.py"));
  work.commit("Two", files("b.py"));
  const subjects = async (...args: string[]) =>
    (await work.audit(...args)).commits.map(({ subject }: Json) => subject).join();
  assert.deepEqual(
    [
      await subjects("main...work"),
      await subjects("work"),
      await subjects(first),
      await subjects("HEAD~1.."),
    ],
    ["One,Two", "One,Two", "One", "Two"],
  );
  work.repo.git("checkout", "-q", "main");
  work.repo.git("merge", "-q", "--no-ff", "-m", "Merge", "work");
  assert.deepEqual([await subjects("HEAD"), await subjects()], ["One,Two", ""]);
  for (const range of ["nowhere", "--output=x", "main..--all"]) {
    const { code, err } = await work.run("--", range);
    assert.deepEqual([code, /Git knows no commit or branch/.test(err)], [2, true], range);
  }
  assert.match((await work.run("--no-git")).err, /audit reads git/);
  assert.match((await work.muster(["audit"], { cwd: work.home })).err, /needs a git repository/);
});

Deno.test("redacted records still link, and hashed ones say why they do not", async () => {
  for (
    const [mode, verdict, notes] of [["redacted", "verified", 0], ["hashes_only", "no_session", 1]] as const
  ) {
    using work = branch();
    work.session((log) => write(log, "a.py").red().say("One test fails."));
    work.session((log) => write(log, "b.py").green().say("Done."));
    work.commit("Add both", files("a.py", "b.py"));
    const json = await work.audit("--config", work.write("~/muster.yaml", `privacy_mode: ${mode}`));
    assert.deepEqual([json.pass, json.files[1].verdict, json.notes.length], [true, verdict, notes]);
  }
});

Deno.test("a file that the clone lacks is noted, and keeps the rest from being verified", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").green().say("Done."));
  work.commit("Add both", files("a.py", "b.py"));
  const blob = work.repo.git("rev-parse", "HEAD:b.py");
  Deno.removeSync(join(work.project, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  Deno.removeSync(join(work.project, "b.py"));
  const json = await work.audit("HEAD");
  assert.deepEqual([json.verdict, byPath(json), json.notes.length], ["unverified", {
    "a.py": "verified",
    "b.py": "no_session",
  }, 1]);
});

Deno.test("a shallow clone says what it lacks", async () => {
  using work = branch();
  work.commit("One", files("a.py"));
  const clone = join(work.root, "clone");
  work.repo.git("clone", "-q", "--depth=1", `file://${work.project}`, clone);
  const json = await work.audit("--repo", clone, "HEAD");
  assert.deepEqual(json.files, []);
  assert.match(json.notes[0], /shallow or partial/);
});

Deno.test("a subject, a path and a request stay text in a comment", async () => {
  using work = branch();
  const hostile = "::error::@team ![x](https://example.com/x) <img src=x> ##[group]";
  work.session((log) => write(log, "@team.py").red().say("One test fails."), hostile);
  work.commit(hostile, files("@team.py"));
  const { out } = await work.run("--format", "markdown");
  assert.match(out, /^# muster audit\n\n\*\*Red:\*\* [^]*<details>/);
  assert.doesNotMatch(out.replace(/`[^`\n]*`/g, ""), /@team|!\[x|<img|^\s*::|##\[|https:\/\//m);
});

Deno.test("the last run is the check alone, without what else its command line did", async () => {
  using work = branch();
  work.session((log) =>
    write(log, "a.py").green(
      `rm -rf build && CI=1 pytest -W 'ignore: old' | tail -3 && git commit -am "Add a"`,
    )
      .say("Done.")
  );
  work.commit("Add a", files("a.py"));
  const { files: [{ run }], tasks: [{ id }] } = await work.audit();
  assert.equal(run.command, "CI=1 pytest -W 'ignore: old'");
  const { task, events } = (await work.muster(["show", id, "--json"])).json;
  assert.equal(events.find(({ kind }: Json) => kind === "run").text, run.command);
  assert.match(task.evidence[0].command, /^rm -rf build/);
  const hidden = await work.muster(["show", id, "--json"], { env: { MUSTER_PRIVACY_MODE: "redacted" } });
  assert.equal(hidden.json.task.evidence[0].step, "[redacted]");
});

Deno.test("a session that only runs the tests clears red, on the same branch and for what it ran", async () => {
  using work = branch();
  const { time } = work.session((log) => write(log, "a.py").red().say("One test fails."));
  work.commit("Add a", files("a.py"));
  work.save(
    new ClaudeLog("away", { gitBranch: "main" }, time + 60_000).prompt("Run the tests").green().say("Green."),
  );
  work.session((log) => log.green("pytest tests/test_other.py").say("Green."), "Run one test");
  assert.equal((await work.audit()).verdict, "red");
  work.session((log) => log.green().say("Green."), "Run the tests");
  const json = await work.audit();
  assert.deepEqual([json.verdict, ofCommits(json), json.tasks.length], ["verified", ["verified"], 1]);
  assert.partialDeepStrictEqual(json.files[0].run, { task: null, command: "pytest", result: "passed" });
});

Deno.test("audit gives its tasks as other commands do, with their cost", async () => {
  using work = branch();
  work.session((log) => write(log, "a.py").red().say("One test fails."));
  work.commit("Add a", files("a.py"));
  const [task] = (await work.audit()).tasks;
  assert.deepEqual([task.cost > 0, "leftRed" in task, "fileHashes" in task], [true, false, false]);
});
