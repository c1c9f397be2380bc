import assert from "node:assert/strict";
import { join } from "node:path";
import { recordSelfReported } from "../../../src/app/ledger/self_report.ts";
import { type Box, contextOf, storedOutcomes, storedTasks } from "../../support/ledger.ts";
import { ChainWriter, FAILING, PASSING } from "../../support/proof_chain.ts";
import { sandbox } from "../../support/sandbox.ts";

const board = async (box: Box) =>
  (await box.muster(["rank", "--json", "--period", "all", "--unweighted"])).json.agents;

Deno.test("fifty bare claims are kept, and change nothing", async () => {
  using box = sandbox();
  await box.muster(["task", "log", "--goal", "Speed up search", "--outcome", "failed"]);
  const before = await board(box);
  const context = await contextOf(box);
  for (let index = 0; index < 50; index++) {
    const result = await recordSelfReported(context, {
      goal: `Task ${index}`,
      outcome: "passed",
      proofIds: ["ap_x"],
    });
    assert.deepEqual([result.outcome, result.confirmed], ["unknown", false]);
  }
  assert.equal((await storedTasks(box)).filter(({ origin }) => origin === "self_reported").length, 50);
  assert.deepEqual(await board(box), before);
});

Deno.test("cited proofs count once, with the evaluator's outcome, however they are claimed", async () => {
  using box = sandbox();
  const chain = new ChainWriter().add(...PASSING, ...FAILING);
  chain.write(join(box.home, ".agentproofs"));
  const context = await contextOf(box);
  const claim = (goal: string, ...places: number[]) =>
    recordSelfReported(context, {
      goal,
      outcome: "passed",
      proofIds: places.map((at) => chain.entries[at]!.id),
    });
  const borneOut = await claim("Round prices", 1, 2);
  assert.deepEqual([borneOut.outcome, borneOut.confirmed, borneOut.evidenceCount], ["passed", true, 1]);
  assert.equal((await claim("The same work under another name", 2)).taskId, borneOut.taskId);
  const contradicted = await claim("Only the edit is cited", 5);
  assert.deepEqual([contradicted.outcome, contradicted.confirmed], ["failed", false]);
  await box.muster(["sync"]);
  assert.deepEqual(await storedOutcomes(box), ["failed", "passed"]);
});

Deno.test("proofs that do not verify bear nothing out", async () => {
  using box = sandbox();
  const chain = new ChainWriter().add(...FAILING);
  Object.assign(chain.entries[2]!, { event_type: "tool_completed" }).action.success = true;
  chain.write(join(box.home, ".agentproofs"));
  const proofIds = chain.entries.map(({ id }) => id);
  const result = await recordSelfReported(await contextOf(box), {
    goal: "Round prices",
    outcome: "passed",
    proofIds,
  });
  assert.match(result.reason, /none of the proofs that it cited verifies/);
  assert.deepEqual(await storedOutcomes(box), ["unknown"]);
});
