import * as fc from "fast-check";
import assert from "node:assert/strict";
import { parsePublicKey } from "../../../src/crypto/keys.ts";
import { signedView } from "../../../src/sessions/proofs/canonical.ts";
import type { Pin, Proof } from "../../../src/sessions/proofs/chain.ts";
import { sessionOfProofs } from "../../../src/sessions/proofs/proof_session.ts";
import { Stretches } from "../../../src/sessions/proofs/stretches.ts";
import { parseStrictly } from "../../../src/sessions/proofs/strict_json.ts";
import { verifyChain } from "../../../src/sessions/proofs/verify_chain.ts";
import { fuzzing } from "../../support/fuzzing.ts";
import { ChainWriter, FAILING, PASSING, type Step } from "../../support/proof_chain.ts";

const RUNS = fuzzing(200);

const chain = new ChainWriter().add(...FAILING).rotate().add(...PASSING, ...FAILING);
const TEXT = chain.files()["segments/000001.jsonl"] as string;
const LINES = TEXT.trimEnd().split("\n");

function verify(text: string, pin: Pin | null = null, { keys, chainId } = chain) {
  const parts = text.split("\n");
  const lines = parts.map((text, index) => ({
    text,
    number: index + 1,
    isComplete: index < parts.length - 1,
  }));
  const proofs: Proof[] = [];
  const files = {
    chainId,
    keys: keys.map(({ der }) => parsePublicKey(der)!),
    segments: [{ number: 1, source: "s", lines, manifest: null }],
  };
  return { ...verifyChain(files, pin, { proof: (proof) => proofs.push(proof), pruned() {} }), proofs };
}

const HONEST = verify(TEXT);
const content = (proofs: Proof[]) => proofs.map((proof) => ({ ...proof, line: 0 }));

/** Whatever was done to the text, what comes out is a start of the honest chain, and all of it if the pin holds. */
function assertNothingForged(text: string) {
  const { proofs, verified } = verify(text);
  assert.deepEqual(content(proofs), content(HONEST.proofs.slice(0, verified)));
  if (verified < LINES.length) assert.equal(verify(text, HONEST.pin).status, "invalid");
}

Deno.test("a chain cut anywhere is valid or torn, and invalid under its pin", async () => {
  assert.deepEqual([HONEST.status, HONEST.verified], ["valid", 13]);
  await fc.assert(
    fc.property(fc.nat(TEXT.length), (length) => {
      assert.notEqual(verify(TEXT.slice(0, length)).status, "invalid");
      assertNothingForged(TEXT.slice(0, length));
    }),
    RUNS,
  );
});

Deno.test("shuffled, dropped and repeated lines forge nothing", async () => {
  const lines = fc.oneof(fc.shuffledSubarray(LINES), fc.subarray(LINES), fc.array(fc.constantFrom(...LINES)));
  await fc.assert(fc.property(lines, (picked) => assertNothingForged(picked.join("\n") + "\n")), RUNS);
});

Deno.test("changed characters forge nothing", async () => {
  await fc.assert(
    fc.property(fc.nat(TEXT.length), fc.nat(3), fc.string({ maxLength: 3 }), (at, removed, added) => {
      assertNothingForged(TEXT.slice(0, at) + added + TEXT.slice(at + removed));
    }),
    RUNS,
  );
});

Deno.test("retyped fields forge nothing", async () => {
  const paths = Object.entries(chain.entries[2]!).flatMap((
    [name, value],
  ) => [[name], ...typeof value === "object" ? Object.keys(value).map((inner) => [name, inner]) : []]);
  await fc.assert(
    fc.property(
      fc.nat(LINES.length - 1),
      fc.constantFrom(...paths),
      fc.jsonValue(),
      (index, [name, inner], value) => {
        const entry = JSON.parse(LINES[index]!);
        if (inner === undefined) entry[name!] = value;
        else entry[name!][inner] = value;
        assertNothingForged(LINES.with(index, JSON.stringify(entry)).join("\n") + "\n");
      },
    ),
    RUNS,
  );
});

Deno.test("whatever a writer signs verifies, and every call in it lands in exactly one session", async () => {
  const words = fc.option(fc.oneof(fc.string({ unit: "binary" }), fc.json()), { nil: undefined });
  const step: fc.Arbitrary<Step> = fc.record({
    event: fc.constantFrom(
      "tool_completed",
      "tool_failed",
      "session_ended",
      "decision",
      "key_rotated",
      "__proto__",
    ),
    tool: fc.constantFrom("Bash", "Edit", "__proto__", undefined),
    input: words,
    output: words,
    session: fc.constantFrom("a", "b"),
    after: fc.integer({ min: -5, max: 600 }),
  });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
      const written = new ChainWriter("ch_any", chain.key).add(...steps);
      const { status, proofs } = verify(written.files()["segments/000001.jsonl"] as string, null, written);
      assert.equal(status, "valid");
      let calls = 0;
      const stretches = new Stretches((own) => calls += sessionOfProofs("id", own)?.calls.length ?? 0);
      for (const proof of proofs) stretches.proof(proof);
      stretches.finish();
      assert.equal(calls, steps.filter(({ event }) => event.startsWith("tool_")).length);
    }),
    RUNS,
  );
});

Deno.test("the strict parser takes any object that has no repeated name", async () => {
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (object) => {
      const text = JSON.stringify(object, null, 1);
      assert.deepEqual(parseStrictly(text), JSON.parse(text));
      assert.equal(parseStrictly(`{"a":${text},"a":1}`), "duplicate name");
    }),
    RUNS,
  );
});

Deno.test("the canonical text has the format's order, numbers and omissions", () => {
  const entry = JSON.parse(
    '{"context":{"tags":["a",null,{"b":1},[1.50,{}]]},"sequence":1e21,"user_id":null,"action":{"duration_ms":-0.0,"tool":"/"},"id":{}}',
  );
  const { signed, unsigned } = signedView(entry);
  assert.equal(
    JSON.stringify(signed),
    '{"sequence":1e+21,"action":{"tool":"/","duration_ms":0},"context":{"tags":["a",[1.5]]}}',
  );
  assert.deepEqual(unsigned, ["id", "context.tags[]"]);
});
