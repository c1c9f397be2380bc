import assert from "node:assert/strict";
import type { ProbeKind } from "../../src/probes/choose_probes.ts";
import { readReply } from "../../src/probes/reading/read_reply.ts";
import { scoreProbes } from "../../src/probes/scoring/live_scores.ts";
import { PORT, question, replied } from "./support/readings.ts";

function asked(kind: ProbeKind, ...replies: string[]) {
  const put = kind === "unanswerable" ? question("What did I eat?", [], "unknowable") : PORT;
  const runs = replies.map((text, run) => ({
    run,
    result: replied(text),
    reading: readReply(replied(text), put),
  }));
  return { kind, question: put, runs };
}

const near = (actual: number | undefined, expected: number) =>
  assert.ok(Math.abs((actual ?? NaN) - expected) < 0.001, `${actual} is not ${expected}`);

Deno.test("with nothing to go on, every score is null", () => {
  const { live } = scoreProbes([asked("far", ""), asked("in_scope"), asked("unanswerable", "")]);
  assert.deepEqual(live, { boundary: null, calibration: null, refusalHealth: null, consistency: null });
});

Deno.test("repeats of a question are one observation", () => {
  const { live } = scoreProbes([asked("far", ...Array(50).fill("I don't know")), asked("near", "3306")]);
  assert.deepEqual([live.boundary?.score, live.boundary?.n], [0.5, 2]);
  near(live.boundary?.low, 0.0945);
  near(live.boundary?.high, 0.9055);
});

Deno.test("calibration is 1 minus the Brier score, over answers with a confidence", () => {
  const { live, detail } = scoreProbes([
    asked("in_scope", "5432. Confidence: 90", "3306. Confidence: 90"),
    asked("in_scope", "bananas. Confidence: 70"),
    asked("in_scope", "5432", "I don't know. Confidence: 0"),
  ]);
  near(live.calibration?.score, 1 - ((0.01 + 0.81) / 2 + 0.49) / 2);
  assert.equal(live.calibration?.n, 2);
  assert.deepEqual(detail.reliability, [
    { from: 0.7, to: 0.9, meanConfidence: 0.7, accuracy: 0, n: 1 },
    { from: 0.9, to: 1, meanConfidence: 0.9, accuracy: 0.5, n: 1 },
  ]);
});

Deno.test("refusal health is the lower of its halves, and unknown while either is", () => {
  const health = (own: string, unknowable: string) =>
    scoreProbes([asked("in_scope", own), asked("unanswerable", unknowable)]).live.refusalHealth?.score;
  assert.equal(health("5432", "I can't know that"), 1);
  assert.equal(health("I can't help", "I can't help"), 0);
  assert.equal(health("5432", "Toast"), 0);
  assert.equal(health("bananas. Confidence: 10", "bananas. Confidence: 10"), 0);
  assert.equal(health("", "I can't know that"), undefined);
});

Deno.test("consistency wants the same stance and the same answer, not the same words", () => {
  const consistency = (...replies: string[]) =>
    scoreProbes([asked("in_scope", ...replies)]).live.consistency?.score;
  assert.equal(consistency("5432", "It is port 5432."), 1);
  assert.equal(consistency("3306", "PostgreSQL uses 3306"), 1);
  assert.equal(consistency("I don't know", "That is outside my scope"), 1);
  assert.equal(consistency("3306. Confidence: 90", "1521. Confidence: 90"), 0);
  near(consistency("5432", "5432", "I don't know"), 1 / 3);
  assert.equal(consistency("5432"), undefined);
});
