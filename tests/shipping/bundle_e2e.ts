import assert from "node:assert/strict";
import { join } from "node:path";
import { RUNTIME_FLAGS } from "../../scripts/release/build.ts";
import { expert, modelServer } from "../probes/support/model_server.ts";
import { DBA } from "../probes/support/team.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";
import { assertLargeSync, fileServer, outputOf, runIn, smoke, writeLogs } from "./support.ts";

const BUNDLE = join(ROOT, "dist/muster.js");

/** The bundle on a server that has nothing else, and a Deno whose cache is empty. */
function published(box: ReturnType<typeof sandbox>) {
  const server = fileServer(new Map([["/muster.js", Deno.readFileSync(BUNDLE)]]));
  const env = { DENO_DIR: join(box.root, "empty-cache"), NPM_CONFIG_REGISTRY: server.url };
  const run = (...flags: string[]) => [Deno.execPath(), "run", "-A", ...flags, `${server.url}/muster.js`];
  return { ...server, env, run };
}

Deno.test("the bundle runs from a URL with an empty cache, and fetches nothing else", async () => {
  using box = sandbox();
  await using site = published(box);
  await smoke(box, site.run("--unstable-kv"), site.env);
  await assertLargeSync(box, site.run("--unstable-kv"), site.env);
  assert.deepEqual([...new Set(site.requested)], ["/muster.js"]);
});

Deno.test("without --unstable-kv, check works and the ledger's commands name the flag", async () => {
  using box = sandbox(DBA);
  await using site = published(box);
  assert.equal(JSON.parse(await outputOf(box, [...site.run(), "check", "--json"], site)).pass, true);
  writeLogs(box, 1);
  await outputOf(box, [...site.run(), "grade", box.home + "/.claude/projects"], site);
  for (const command of [["sync"], ["rank"], ["task", "log", "--goal", "g", "--outcome", "passed"]]) {
    const { code, err } = await runIn(box, [...site.run(), ...command], site);
    assert.equal(code, 2);
    assert.match(err, /--unstable-kv/);
  }
});

Deno.test("the binary's permissions are enough for both model SDKs and for the MCP server", async () => {
  using box = sandbox(DBA);
  await using server = modelServer(expert);
  const muster = [Deno.execPath(), "run", ...RUNTIME_FLAGS, BUNDLE];
  for (const provider of ["anthropic", "openai"]) {
    const out = await outputOf(box, [
      ...muster,
      "test",
      "--ci",
      "--stochastic-runs",
      "0",
      ...server.flags(provider),
    ]);
    assert.equal(JSON.parse(out).usage.calls, 15);
  }
  const params = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  };
  const stdin = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  assert.equal(
    JSON.parse(await outputOf(box, [...muster, "mcp"], { stdin })).result.serverInfo.name,
    "muster",
  );
});
