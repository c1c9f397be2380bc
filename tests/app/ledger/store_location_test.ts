import assert from "node:assert/strict";
import { sandbox } from "../../support/sandbox.ts";

const LOG_TASK = ["task", "log", "--goal", "Tidy up", "--outcome", "passed"];
const env = { DENO_KV_ACCESS_TOKEN: "a-test-token" };

function server(status: number) {
  const requests: Request[] = [];
  const http = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    requests.push(request);
    return new Response("hello", { status });
  });
  return {
    url: `http://127.0.0.1:${http.addr.port}/`,
    requests,
    [Symbol.asyncDispose]: () => http.shutdown(),
  };
}

Deno.test("a store that is no URL, lacks its token, refuses it or is no KV server is named at once", async () => {
  using box = sandbox();
  await using refusing = server(401);
  await using website = server(200);
  const errorOf = async (store: string, given: Record<string, string> = env) =>
    (await box.muster([...LOG_TASK, "--store", store], { env: given })).err;
  assert.match(await errorOf("team.db"), /must be an http or https URL/);
  assert.match(await errorOf(refusing.url, {}), /needs its token in DENO_KV_ACCESS_TOKEN/);
  assert.match(await errorOf(refusing.url), /refused the token/);
  assert.match(await errorOf(website.url), /is no Deno KV server/);
});

Deno.test("a config that was only found cannot send tasks to a store", async () => {
  await using store = server(401);
  using box = sandbox({ "muster.yaml": `ledger:\n  store: ${store.url}\n` });
  const found = await box.muster(LOG_TASK, { env });
  assert.deepEqual([found.code, store.requests.length], [0, 0]);
  assert.match(found.err, /only when --config names that file/);
  await box.muster([...LOG_TASK, "--config", "muster.yaml"], { env });
  assert.equal(store.requests.length, 1);
});
