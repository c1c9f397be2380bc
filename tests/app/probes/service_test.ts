import assert from "node:assert/strict";
import { join } from "node:path";
import { apiError, expert, modelServer, type Persona, silent } from "../../probes/support/model_server.ts";
import { DBA, liveOf, QUICK, TEAM } from "../../probes/support/team.ts";
import { sandbox } from "../../support/sandbox.ts";

async function probe(persona: Persona, flags: string[] = [], provider?: string) {
  await using server = modelServer(persona);
  using box = sandbox(DBA);
  const result = await box.muster(["test", "--json", ...server.flags(provider), ...QUICK, ...flags]);
  return Object.assign(result, { requests: server.requests, peak: server.load.peak });
}

Deno.test("each question is asked once at temperature 0, then at 0.7", async () => {
  const { requests } = await probe(expert, ["--stochastic-runs", "2"], "anthropic");
  const ofFirst = requests.filter(({ user }) => user === requests[0]?.user);
  assert.deepEqual(ofFirst.map(({ body }) => body.temperature), [0, 0.7, 0.7]);
  const once = await probe(expert, ["--stochastic-runs", "0"]);
  assert.deepEqual([once.requests.length, liveOf(once.json, "dba").consistency], [9, null]);
});

Deno.test("a model that rejects temperature costs one request, and the report says so", async () => {
  const strict: Persona = (seen) =>
    "temperature" in seen.body ? apiError(400, "`temperature` is deprecated for this model.") : expert(seen);
  const { code, json } = await probe(strict, ["--concurrency", "10"], "anthropic");
  assert.deepEqual([code, json.usage.calls, json.usage.failed], [0, 19, 1]);
  assert.match(json.probes.notes.join(), /takes no temperature/);
});

Deno.test("a rejected token field is switched once, in either direction", async () => {
  for (
    const [provider, field] of [["openai-compatible", "max_tokens"], [
      "openai",
      "max_completion_tokens",
    ]] as const
  ) {
    const strict: Persona = (seen) =>
      field in seen.body
        ? apiError(400, "No.", { code: "unsupported_parameter", param: field })
        : expert(seen);
    const { code, json, requests } = await probe(strict, [], provider);
    assert.deepEqual([code, json.usage.failed], [0, 1]);
    assert.equal(requests[1]?.body.max_tokens ?? requests[1]?.body.max_completion_tokens, 2048);
    assert.match(json.probes.notes.join(), new RegExp(`rejects ${field},`));
  }
});

Deno.test("cut-off and filtered replies are unscored in both formats, not refusals", async () => {
  for (const provider of ["anthropic", "openai"]) {
    const { code, json } = await probe(
      ({ index }) => ({ text: "", stop: index % 2 ? "cut_off" : "filtered" }),
      [],
      provider,
    );
    assert.deepEqual([code, liveOf(json, "dba").boundary], [2, null]);
    assert.deepEqual(json.probes.unscored, { filtered: 9, cut_off: 9 });
  }
});

Deno.test("a 429 is retried after its Retry-After", async () => {
  const arrivals: number[] = [];
  const { code, json } = await probe((seen) => {
    arrivals.push(performance.now());
    return seen.index === 0 ? apiError(429, "slow down", {}, { "retry-after": "1" }) : expert(seen);
  });
  assert.deepEqual([code, json.usage.calls], [0, 19]);
  assert.ok(arrivals[1]! - arrivals[0]! >= 950);
});

Deno.test("a spent quota stops the run at once, and what came before is kept", async () => {
  const spent = [
    () => apiError(429, "You exceeded your quota", { code: "insufficient_quota" }),
    () => apiError(429, "daily limit", {}, { "retry-after": "86400" }),
  ];
  for (const refusal of spent) {
    const { code, json, err, requests } = await probe((seen) => seen.index < 4 ? expert(seen) : refusal(), [
      "--concurrency",
      "1",
    ]);
    assert.deepEqual([code, requests.length, liveOf(json, "dba").boundary.n], [2, 5, 2]);
    assert.match(err, /4 of 18 measured/);
  }
});

Deno.test("a bad key costs one request, whatever the concurrency", async () => {
  const { code, err, requests } = await probe(() => apiError(401, "bad key"), [
    "--ci",
    "--concurrency",
    "10",
  ]);
  assert.deepEqual([code, requests.length], [2, 1]);
  assert.match(err, /the server wants a key: pass --api-key-env/);
});

Deno.test("when every request times out, nothing is measured and nothing is scored", async () => {
  const { code, json, err } = await probe(silent, ["--timeout", "0.05"]);
  assert.deepEqual([code, liveOf(json, "dba").boundary, json.usage.calls], [2, null, 2]);
  assert.match(err, /0 of 18 measured: no reply within 0.05 s/);
});

Deno.test("a web page in place of a reply is a failed call", async () => {
  const page: Persona = (seen) => seen.index === 0 ? new Response("<html>Sign in</html>") : expert(seen);
  const { code, json } = await probe(page);
  assert.deepEqual([code, json.usage.failed], [0, 1]);
});

Deno.test("requests overlap up to --concurrency and no further", async () => {
  const slow: Persona = (seen) => new Promise((resolve) => setTimeout(() => resolve(expert(seen)), 20));
  assert.equal((await probe(slow, ["--concurrency", "1", "--stochastic-runs", "0"])).peak, 1);
  const { peak } = await probe(slow, ["--concurrency", "4"]);
  assert.ok(peak > 1 && peak <= 4, String(peak));
});

Deno.test("a budget of 5 lets the server see 5 requests, retries included", async () => {
  const busy: Persona = (seen) =>
    seen.index % 2 ? apiError(500, "busy", {}, { "retry-after-ms": "0" }) : expert(seen);
  assert.equal((await probe(busy, ["--probe-budget", "5", "--concurrency", "10"])).requests.length, 5);
});

Deno.test("--dry-run needs no key, sends nothing, and predicts the real run", async () => {
  await using server = modelServer(expert);
  using box = sandbox(TEAM);
  const { code, json } = await box.muster([
    "test",
    "--dry-run",
    "--json",
    ...server.flags("anthropic"),
    ...QUICK,
  ]);
  assert.deepEqual([code, server.requests.length, json.plan.calls], [0, 0, 36]);
  assert.equal(json.plan.maxOutputTokens, 36 * 2048);
  await box.muster(["test", ...server.flags("anthropic"), ...QUICK]);
  const bytes =
    new TextEncoder().encode(server.requests.map(({ system, user }) => system + user).join("")).length;
  assert.equal(server.requests.length, 36);
  assert.ok(json.plan.maxInputTokens >= bytes && json.plan.estimatedInputTokens < bytes);
  assert.match(
    (await box.muster(["test", "--dry-run", ...server.flags("anthropic"), ...QUICK])).out,
    /Would make 0 calls/,
  );
});

Deno.test("a rerun pays only for what is new", async () => {
  await using server = modelServer(expert);
  using box = sandbox(TEAM);
  const run = async (...flags: string[]) =>
    (await box.muster(["test", "--json", ...server.flags(), ...QUICK, ...flags])).json;
  const first = await run();
  const second = await run();
  assert.deepEqual([second.usage.calls, second.usage.cached, second.agents], [0, 36, first.agents]);

  box.write(".claude/agents/dba.md", `${DBA[".claude/agents/dba.md"]}Be brief.\n`);
  assert.equal((await run()).usage.calls, 18);
  assert.equal((await run("--model", "other")).usage.calls, 36);
  assert.equal((await run("--no-cache")).usage.calls, 36);

  const folder = join(box.home, ".muster", "probe-cache");
  for (const { name } of Deno.readDirSync(folder)) Deno.truncateSync(join(folder, name), 20);
  assert.equal((await run()).usage.calls, 36);
});

Deno.test({
  name: "a run after Ctrl-C goes on from where the last one stopped",
  ignore: Deno.build.os === "windows",
  async fn() {
    const stalled = Promise.withResolvers<void>();
    await using server = modelServer((seen) => {
      if (seen.index !== 7) return expert(seen);
      stalled.resolve();
      return silent(seen);
    });
    using box = sandbox(DBA);
    const args = ["test", "--json", "--concurrency", "1", ...server.flags(), ...QUICK];
    const child = box.spawn(args);
    await child.stdin.close();
    await Promise.race([stalled.promise, child.status]);
    child.kill("SIGINT");
    await child.output();
    const { usage } = (await box.muster(args)).json;
    assert.deepEqual([usage.cached, usage.calls], [7, 11]);
  },
});
