import assert from "node:assert/strict";
import { PackedDetails } from "../../../src/sources/logs/packed_details.ts";

const task = (id, source, request) => ({ id, source, session: "s", detail: request && { request } });

Deno.test("details leave their tasks, and come back by id from whichever log they were in", () => {
  const details = new PackedDetails();
  const first = details.take([task("a", "one.jsonl", "Füge 合計 hinzu \ud83d"), task("b", "one.jsonl")]);
  const second = details.take([task("c", "two.jsonl", "Round the total")]);
  assert.deepEqual(second, [{ id: "c", source: "two.jsonl", session: "s" }]);
  assert.deepEqual(Object.fromEntries(details.finder([...first, ...second])(["c", "b", "nobody", "a"])), {
    a: { request: "Füge 合計 hinzu \ud83d" },
    c: { request: "Round the total" },
  });
});

Deno.test("each copy of a task keeps its own detail", () => {
  const details = new PackedDetails();
  const cut = details.take([task("a", "cut.jsonl", "Start")]);
  const resumed = details.take([task("a", "resumed.jsonl", "Start and finish")]);
  assert.equal(details.finder(cut)(["a"]).get("a").request, "Start");
  assert.equal(details.finder(resumed)(["a"]).get("a").request, "Start and finish");
});

Deno.test("a task from elsewhere than a log has its detail still", () => {
  const found = new PackedDetails().finder([task("a", "chain", "Sign it")])(["a"]);
  assert.equal(found.get("a").request, "Sign it");
});
