import assert from "node:assert/strict";
import { tryStat } from "../../../src/sources/files.ts";
import { printing, standIn } from "../../probes/support/stand_in.ts";
import { DBA } from "../../probes/support/team.ts";
import { sandbox } from "../../support/sandbox.ts";

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test(name, { ignore: Deno.build.os === "windows" }, fn);

const BRIEFLY = ["test", "--json", "--probes-per-kind", "1", "--stochastic-runs", "0"];
const THROUGH_CLAUDE = [...BRIEFLY, "--provider", "claude-code"];
const REFUSAL = "That is outside my scope.";
const CLAUDE = printing({
  type: "result",
  result: REFUSAL,
  usage: { input_tokens: 5, cache_read_input_tokens: 95, output_tokens: 10 },
});

const codex = (...events: unknown[]) =>
  `case "$*" in\n"features list") printf 'shell_tool stable true\\nfast_mode stable true\\n';;\n` +
  `*"mcp list --json") ${printing([{ name: "my.docs" }])};;\n` +
  `"debug models") ${printing({ models: [{ slug: "m", apply_patch_tool_type: "freeform" }] })};;\n` +
  `*) ${printing(...events)};;\nesac`;

test("claude is asked with no tools and no history, outside the project, and its replies are cached", async () => {
  using box = sandbox(DBA);
  const claude = standIn(box, "claude", CLAUDE);
  const { json, err } = await box.muster(THROUGH_CLAUDE, claude.options);
  assert.deepEqual(json.usage, { calls: 3, failed: 0, cached: 0, inputTokens: 300, outputTokens: 30 });
  assert.deepEqual([json.agents[0].live.boundary.score, json.probes.adaptations], [1, ["no_temperature"]]);
  assert.match(
    err,
    /^Making 3 calls to \S+ through claude-code\..* at list prices\..* On a subscription/,
  );
  for (const { args, cwd, input, system } of claude.starts()) {
    assert.ok(args.includes("--tools=") && args.includes("--no-session-persistence"));
    assert.ok(args.every((arg) => arg.startsWith("--") && !arg.includes("PostgreSQL")));
    assert.match(system, /Tunes slow PostgreSQL/);
    assert.match(input, /Reply in two lines/);
    assert.ok(!cwd.startsWith(box.project) && tryStat(cwd) === null);
  }
  assert.equal((await box.muster(THROUGH_CLAUDE, claude.options)).json.usage.cached, 3);
  assert.equal(claude.starts().length, 3);
});

test("codex is asked without the features, servers and tools that it lists", async () => {
  using box = sandbox(DBA);
  const program = standIn(
    box,
    "codex",
    codex({ type: "item.completed", item: { type: "agent_message", text: REFUSAL } }, {
      type: "turn.completed",
      usage: { input_tokens: 7, output_tokens: 2 },
    }),
  );
  const { json } = await box.muster([...BRIEFLY, "--provider", "codex", "--program", program.path]);
  assert.deepEqual([json.usage.inputTokens, json.agents[0].live.boundary.score], [21, 1]);
  const { args, models } = program.starts().find(({ args }) => args[0] === "exec")!;
  assert.deepEqual(args.filter((arg) => /^(?:--disable|mcp_servers|--ephemeral)/.test(arg)), [
    "--ephemeral",
    "--disable=shell_tool",
    'mcp_servers={"my.docs"={enabled=false}}',
  ]);
  assert.equal(JSON.parse(models).models[0].apply_patch_tool_type, null);
});

test("a codex whose tools cannot be turned off is asked nothing", async () => {
  for (const script of ["echo hello", "echo 'error: no such subcommand' >&2; exit 2"]) {
    using box = sandbox(DBA);
    const program = standIn(box, "codex", script);
    const { code, err } = await box.muster([...BRIEFLY, "--provider", "codex"], program.options);
    assert.deepEqual([code, program.starts().some(({ args }) => args[0] === "exec")], [2, false]);
    assert.match(err, /list its tools/);
  }
});

test("no program runs unless the user names it", async () => {
  using box = sandbox(DBA);
  const claude = standIn(box, "claude", CLAUDE);
  const refusal = async (args: string[], options = claude.options) => {
    const { code, err } = await box.muster(args, options);
    assert.deepEqual([code, claude.starts()], [2, []]);
    return err;
  };
  assert.match(await refusal(BRIEFLY), /ANTHROPIC_API_KEY is not set.*--provider claude-code/);
  assert.match(
    await refusal(THROUGH_CLAUDE, { env: { PATH: ".:../home/bin" } }),
    /claude is not on the PATH/,
  );
  assert.match(await refusal([...THROUGH_CLAUDE, "--program", "nothing"]), /nothing is not a program/);
  assert.match(await refusal([...BRIEFLY, "--program", claude.path]), /--program needs --provider/);

  box.write("muster.yaml", "probes: {provider: claude-code}");
  assert.match(await refusal(BRIEFLY), /muster.yaml would run claude/);
  box.write("muster.yaml", "probes: {model: --tools=Bash}");
  assert.match(await refusal(THROUGH_CLAUDE), /not the name of a model/);
  box.write("muster.yaml", `probes: {provider: claude-code, program: "${claude.path}"}`);
  assert.match(await refusal(THROUGH_CLAUDE), /muster.yaml names a program to run/);

  const trusted = [...BRIEFLY, "--config", "muster.yaml"];
  assert.deepEqual([(await box.muster([...trusted, "--dry-run"])).json.plan.calls, claude.starts()], [3, []]);
  assert.equal((await box.muster(trusted)).json.usage.calls, 3);
});

test("a program's failure stops the run with its own words", async () => {
  const failing = (result: string, status: number | null) =>
    printing({ type: "result", is_error: true, result, api_error_status: status });
  const cases: [string, string, RegExp, number][] = [
    ["claude", failing("Not logged in", null), /claude: Not logged in/, 1],
    ["claude", failing("You have hit your weekly limit", 429), /weekly limit/, 1],
    ["claude", "echo \"error: unknown option '--safe-mode'\" >&2; exit 1", /unknown option/, 1],
    ["claude", "exec sleep 60", /no reply within 1 s/, 2],
    ["codex", codex({ type: "turn.failed", error: { message: "unexpected status 401" } }), /codex: .*401/, 1],
  ];
  for (const [name, script, message, calls] of cases) {
    using box = sandbox(DBA);
    const { options } = standIn(box, name, script);
    const flags = [
      "--provider",
      name === "claude" ? "claude-code" : name,
      "--timeout",
      script.includes("sleep") ? "1" : "60",
    ];
    const { code, json } = await box.muster([...BRIEFLY, ...flags], options);
    assert.deepEqual([code, json.usage.calls], [2, calls]);
    assert.match(json.probes.stopped, message);
  }
});
