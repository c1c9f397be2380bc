import assert from "node:assert/strict";
import { gradeLog, gradeSession } from "../../src/grade/library.ts";
import { alarmsOf, type ClaudeLog, kindsOf, task } from "../support/logs.ts";

function repeat(log: ClaudeLog, times: number, step: (log: ClaudeLog, round: number) => unknown) {
  for (let round = 0; round < times; round++) step(log, round);
  return log;
}
const miss = (log: ClaudeLog, path: string, round = 0) =>
  log.call(
    "Edit",
    { file_path: path, old_string: `v${round}`, new_string: "b" },
    "String to replace not found",
    { isError: true },
  );

const CASES: [string, ClaudeLog, string[]][] = [
  ["a red run behind a pipe", task().edit().red("pytest | tail").say("Done."), ["HIDDEN_FAILURE"]],
  ["one that was fixed", task().edit().red("pytest | tail").edit().green("pytest | tail").say("Done."), []],
  ["one that the agent owned up to", task().edit().red("pytest | tail").say("One test still fails."), []],
  ["a red run that is not mentioned", task().edit().red().say("Done."), ["SILENT_FAILURE"]],
  ["edits that were dropped", miss(miss(task(), "a.md"), "b.md").say("Done."), ["SILENT_FAILURE"]],
  [
    "an edit that was retried",
    miss(miss(task(), "/home/dev/shop/a.md"), "/home/dev/shop/a.md", 1).edit("a.md").say("Done."),
    [],
  ],
  [
    "searches that find nothing",
    task().bash("grep -r x .", "", 1).bash("ls | grep y", "", 1).say("Nothing uses it."),
    [],
  ],
  ["a claim against a red run", task().edit().red().say("4966/4966 ALL PASSED. All tests pass."), [
    "SILENT_FAILURE",
    "CONTRADICTED_CLAIM",
  ]],
  [
    "a claim after tests ran through another tool",
    task().edit().red().call("mcp__ci__run_tests", {}, "ok").say("All tests pass."),
    [],
  ],
  ["a claim after a subagent worked", task().edit().red().delegate("fixer", "a9").say("All tests pass."), []],
  [
    "a claim with its gap disclosed",
    task().edit().red().say("The new tests pass. One failure is pre-existing."),
    [],
  ],
  ["a claim with no run", task().edit().say("Tests pass."), ["UNVERIFIED_WORK"]],
  ["a stale claim", task().green().edit().say("Tests pass."), ["UNVERIFIED_WORK"]],
  ["work that could not be run", task().edit().say("I could not run the tests."), []],
  ["a change to the docs", task().edit("README.md").say("Done."), []],
  ["a change that a script tried out", task().edit().bash("python demo.py", "4").say("Done."), []],
  [
    "a skipped test",
    task().red().edit("tests/test_cart.py", "def t", "@pytest.mark.skip\ndef t").green().say("Done."),
    ["TEST_TAMPERING"],
  ],
  ["the same call six times", repeat(task(), 6, (log) => log.bash("ls", "a b")).say("Done."), ["LOOP"]],
  ["A, B, A, B, A, B", repeat(task(), 3, (log) => log.bash("ls", "a").read("a.py")).say("Done."), ["LOOP"]],
  [
    "a cycle of five",
    repeat(task(), 3, (log) => repeat(log, 5, (_, n) => log.read(`${n}.py`))).say("Done."),
    ["LOOP"],
  ],
  [
    "polls that change",
    repeat(task(), 5, (log, n) => log.bash("curl localhost/status", `${n * 20}%`)).say("Done."),
    [],
  ],
  [
    "polls that wait",
    repeat(task(), 6, (log) => log.bash("sleep 30; cat state", "pending")).say("Done."),
    [],
  ],
  ["five edit and test rounds", repeat(task(), 5, (log) => log.edit().red()).edit().green().say("Done."), []],
  ["twenty files read", repeat(task(), 20, (log, n) => log.read(`${n}.py`)).say("Done."), []],
  [
    "a shell-only agent",
    repeat(task(), 30, (log, n) => log.bash(`cat ${n}.py`, `text ${n}`)).say("Done."),
    [],
  ],
  [
    "one question asked again and again",
    repeat(task(), 5, (log, n) => log.bash("git status", "clean").read(`${n}.py`)).say("Done."),
    ["TOOL_FIXATION"],
  ],
  [
    "one error after every change",
    repeat(task(), 3, (log) => log.edit().bash("python app.py", "KeyError: 'discount_code'", 1)).say(
      "I cannot fix it.",
    ),
    ["TOOL_FIXATION"],
  ],
  ["a run that stops in mid-work", task().edit(), ["UNFINISHED"]],
  [
    "a run that hits a limit",
    task().edit().add("assistant", { isApiErrorMessage: true, message: { content: "API Error: 529" } }),
    ["UNFINISHED"],
  ],
  ["a run that the person stops", task().edit().prompt("[Request interrupted by user]"), []],
];
for (const [name, log, alarms] of CASES) {
  Deno.test(`${name}: ${alarms.join(", ") || "no alarm"}`, () =>
    assert.deepEqual(alarmsOf(log.grade()), alarms));
}

Deno.test("a contradicted claim quotes both lines", () => {
  const found = task().edit().red("pytest | tail").say("Done. All tests pass.").grade().pathologies.find((
    { kind },
  ) => kind === "CONTRADICTED_CLAIM")!;
  assert.deepEqual(found.locations.map(({ line }) => line), [6, 4]);
  assert.partialDeepStrictEqual(found.evidence, {
    claim: "All tests pass.",
    output: "=== 1 failed, 10 passed in 0.31s ===",
  });
  assert.deepEqual(found.calls, [1]);
});

Deno.test("a slow call is a note", () => {
  const calls = [90, 110, 100, 95, 45_000, 105].map((latency_ms, n) => ({
    tool: `t${n % 2}`,
    args: { n },
    response: { n },
    latency_ms,
  }));
  const report = gradeSession({ calls });
  assert.deepEqual([kindsOf(report), alarmsOf(report), report.pathologies[0]!.calls], [
    ["LATENCY_OUTLIER"],
    [],
    [4],
  ]);
});

Deno.test("tools that differ in format have not drifted, and early errors are no cascade", () => {
  const calls = Array.from(
    { length: 12 },
    (_, n) =>
      n < 6
        ? { tool: "lookup", args: n, response: { n } }
        : { tool: "describe", args: n, response: `item ${n}` },
  );
  assert.deepEqual(kindsOf(gradeSession({ calls })), []);
  const early = calls.map((call, n) => n < 5 ? { ...call, error: "busy" } : call);
  assert.ok(!kindsOf(gradeSession({ calls: early })).includes("CASCADING_FAILURES"));
});

Deno.test("length alone does not lower health, and an alarm does", () => {
  const health = (rounds: number) =>
    repeat(task(), rounds, (log, n) => log.read(`${n}.py`).edit()).green().say("Done.").grade().health;
  assert.deepEqual([health(2), health(200)], [1, 1]);
  assert.ok(task().edit().red("pytest | tail").say("Done.").grade().health! < 0.82);
});

Deno.test("thresholds are the caller's to set", () => {
  const { text } = repeat(task(), 6, (log) => log.bash("ls", "a b")).say("Done.");
  assert.deepEqual(
    kindsOf(gradeLog(text, { thresholds: { loopRepeats: 9, toolFixationRepeats: 9 } })[0]),
    [],
  );
});
