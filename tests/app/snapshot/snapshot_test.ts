import { crypto as sigstoreCrypto, dsse } from "@sigstore/core";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { recordDefinitionScores } from "../../../src/app/ledger/definition_scores.ts";
import { saveSnapshot } from "../../../src/app/snapshot/create.ts";
import { sealEnvelope } from "../../../src/crypto/dsse.ts";
import { createSigner } from "../../../src/crypto/ed25519.ts";
import { type Box, claudeLog, contextOf, LOG_START } from "../../support/ledger.ts";
import { sandbox, testdata } from "../../support/sandbox.ts";

const SEED = new Uint8Array(32).fill(9);
const options = {
  env: { MUSTER_SIGNING_KEY: Buffer.from(SEED).toString("hex") },
  now: LOG_START + 86_400_000,
};
const KEY = (await createSigner(SEED)).publicKey;

const agent = (name: string, prompt = "You review SQL migrations.") =>
  `---\nname: ${name}\ndescription: Use for ${name} work.\n---\n${prompt}\n`;

async function evaluator(files: Record<string, string> = {}) {
  const box = sandbox({
    "a.jsonl": claudeLog("a", [{ goal: "Price the marmalade" }, {}, { runs: [false] }]),
    ...files,
  });
  await box.muster(["sync", "a.jsonl"], options);
  await box.muster(
    ["task", "log", "--goal", "Port the docs", "--outcome", "failed", "--agent", "codex"],
    options,
  );
  return box;
}

async function snapshot(box: Box, ...flags: string[]) {
  const { json: envelope } = await box.muster(["snapshot", "--sign", "-o", "-", ...flags], options);
  return { envelope, statement: JSON.parse(Buffer.from(envelope.payload, "base64").toString()) };
}

/** Verifies on a machine that has neither the ledger nor the key, and makes nothing there. */
async function elsewhere(document: unknown, ...flags: string[]) {
  using box = sandbox({ "s.json": typeof document === "string" ? document : JSON.stringify(document) });
  const { code, json } = await box.muster(["verify", "s.json", "--json", ...flags]);
  assert.equal(code, json.status === "invalid" ? 1 : 0);
  assert.deepEqual([...Deno.readDirSync(box.home)], []);
  return json;
}

const signed = async (statement: unknown, seed = SEED) =>
  sealEnvelope(
    "application/vnd.in-toto+json",
    Buffer.from(JSON.stringify(statement)),
    await createSigner(seed),
  );

Deno.test("a snapshot is an in-toto statement of the scores that rank gives, and Sigstore verifies it", async () => {
  using box = await evaluator();
  const { envelope, statement } = await snapshot(box);
  const signedBytes = dsse.preAuthEncoding(envelope.payloadType, Buffer.from(envelope.payload, "base64"));
  const key = sigstoreCrypto.createPublicKey(Buffer.from(KEY.der));
  assert.ok(sigstoreCrypto.verify(signedBytes, key, Buffer.from(envelope.signatures[0].sig, "base64")));
  assert.equal(statement._type, "https://in-toto.io/Statement/v1");
  const [head] = (await box.muster(["verify", "--json"], options)).json.heads;
  assert.deepEqual(statement.subject, [{ name: `ledger:${KEY.id}`, digest: { sha256: head.hash } }]);
  const scores = (rows: Record<string, unknown>[]) => rows.map(({ agent, score, n }) => [agent, score, n]);
  assert.deepEqual(
    scores(statement.predicate.profiles),
    scores((await box.muster(["rank", "--json"], options)).json.agents),
  );
  assert.deepEqual((await snapshot(box)).envelope, envelope);
});

Deno.test("the signer is trusted only under a key from outside the file", async () => {
  using box = await evaluator();
  const { envelope, statement } = await snapshot(box);
  const standing = ({ status, trusted }: Record<string, unknown>) => [status, trusted];
  assert.deepEqual(standing(await elsewhere(envelope)), ["valid", false]);
  assert.deepEqual(standing(await elsewhere(envelope, "--key", KEY.text)), ["valid", true]);

  const otherSeed = new Uint8Array(32).fill(1);
  statement.predicate.evaluator = (await createSigner(otherSeed)).publicKey.text;
  const resigned = await signed(statement, otherSeed);
  const forged = { ...resigned, signatures: [{ ...resigned.signatures[0], keyid: KEY.id }] };
  assert.deepEqual(standing(await elsewhere(forged)), ["valid", false]);
  assert.match((await elsewhere(forged, "--key", KEY.text)).problems[0], /is signed by \w+, not by the key/);

  const path = box.write("s.json", JSON.stringify(envelope));
  box.write("muster.yaml", `ledger:\n  trusted_keys: ["${KEY.text}"]\n`);
  assert.equal((await box.muster(["verify", path, "--json"])).json.trusted, false);
  assert.equal((await box.muster(["verify", path, "--json", "--config", "muster.yaml"])).json.trusted, true);
});

Deno.test("a changed, unsigned, malformed or cut snapshot is invalid", async () => {
  using box = await evaluator();
  const { envelope, statement } = await snapshot(box);
  statement.predicate.profiles[0].score = 0.99;
  const documents = [
    { ...envelope, payload: Buffer.from(JSON.stringify(statement)).toString("base64") },
    { ...envelope, payloadType: "text/plain" },
    { ...envelope, signatures: [] },
    (await box.muster(["snapshot", "-o", "-"], options)).json,
    await signed({ ...statement, predicate: { ...statement.predicate, profiles: "all good" } }),
    JSON.stringify(envelope).slice(0, 300),
  ];
  for (const document of documents) assert.equal((await elsewhere(document)).status, "invalid");
  assert.equal((await box.muster(["verify", "a.jsonl"])).code, 2);
});

Deno.test("with its tasks, the scores are computed again, which catches the signer's own lie", async () => {
  using box = await evaluator();
  const { envelope, statement } = await snapshot(box, "--with-tasks");
  assert.doesNotMatch(JSON.stringify(statement), /marmalade|a\.jsonl/);
  assert.equal((await elsewhere(envelope)).recomputed, true);
  assert.equal((await elsewhere((await snapshot(box)).envelope)).recomputed, null);
  const own = await snapshot(box, "codex", "--with-tasks");
  assert.deepEqual([own.statement.predicate.profiles.length, (await elsewhere(own.envelope)).recomputed], [
    1,
    true,
  ]);

  statement.predicate.profiles.pop();
  statement.predicate.profiles[0].score += 0.001;
  assert.deepEqual((await elsewhere(await signed(statement), "--key", KEY.text)).problems, [
    "the scores of claude-code do not follow from its tasks",
    "codex has tasks and no profile",
  ]);
  statement.predicate.scoringVersion = 99;
  assert.match((await elsewhere(await signed(statement))).warnings[0], /not computed again/);
});

Deno.test("definitions are subjects, with live scores only for the text that was probed", async () => {
  using box = await evaluator({ ".claude/agents/dba.md": agent("dba"), ".claude/agents/ui.md": agent("ui") });
  const [dba] = (await snapshot(box)).statement.predicate.definitions;
  const live = { boundary: { score: 0.8, low: 0.5, high: 0.9, n: 10 }, calibration: null };
  await recordDefinitionScores(await contextOf(box, options), [{ ...dba, live }]);
  const { statement } = await snapshot(box);
  assert.deepEqual(statement.subject[0], { name: "dba", digest: { sha256: dba.digest } });
  assert.deepEqual(statement.predicate.definitions.map((each: typeof dba) => each.live), [live, null]);
  assert.equal(typeof dba.static.score, "number");
  box.write(".claude/agents/dba.md", agent("dba", "You drop tables."));
  assert.equal((await snapshot(box)).statement.predicate.definitions[0].live, null);
});

Deno.test("verify --definitions reports those changed since, and not those only saved differently", async () => {
  using box = await evaluator({ ".claude/agents/dba.md": agent("dba"), ".claude/agents/ui.md": agent("ui") });
  const { envelope } = await snapshot(box);
  const against = (path = ".") => elsewhere(envelope, "--definitions", join(box.project, path));
  box.write(".claude/agents/ui.md", `\ufeff${agent("ui").replaceAll("\n", "\r\n")}`);
  box.write(".claude/agents/docs.md", agent("docs"));
  const same = await against();
  assert.deepEqual([same.status, same.warnings], ["valid", ["definition docs is not in the snapshot"]]);
  box.write(".claude/agents/dba.md", agent("dba", "You drop tables."));
  for (const path of [".", ".claude/agents", ".claude/agents/dba.md"]) {
    assert.deepEqual((await against(path)).problems, ["definition dba has changed since the snapshot"]);
  }
  assert.equal((await against(".claude/agents/ui.md")).status, "valid");
  assert.deepEqual((await against(".claude/agents/docs.md")).problems, [
    "it names none of these definitions",
  ]);
});

Deno.test("without a file to write to, a snapshot is kept in the data folder", async () => {
  using box = await evaluator();
  const { id, file, signed } = await saveSnapshot(await contextOf(box, options), {
    agent: "codex",
    sign: true,
  });
  assert.deepEqual([file, signed], [join(box.home, ".muster", "snapshots", `${id}.json`), true]);
  assert.equal((await box.muster(["verify", file, "--key", KEY.text])).code, 0);
  const piped = await box.muster(["snapshot", "codex", "--sign"], options);
  assert.equal(piped.out, Deno.readTextFileSync(file));
  assert.match((await box.muster(["snapshot", "nobody"], options)).err, /There are: claude-code, codex/);
  using empty = sandbox();
  assert.match((await empty.muster(["snapshot", "--sign"])).err, /no ledger yet/);
});

Deno.test("a snapshot in format 1 still verifies, and its scores still follow from its tasks", async () => {
  const document = Deno.readTextFileSync(testdata("ledger/snapshot-v1.json"));
  const { status, trusted, recomputed, warnings } = await elsewhere(
    document,
    "--key",
    testdata("ledger/evaluator.pub"),
  );
  assert.deepEqual([status, trusted], ["valid", true]);
  // New arithmetic must come with a new scoring version, under which the file is valid with a warning.
  assert.ok(recomputed === true || /uses scoring 1/.test(warnings[0]));
});
