/** tool-call-grader's seven Agent Cascade scenarios, rebuilt from their description. */
import assert from "node:assert/strict";
import { gradeCall, gradeSession, type ToolCall } from "../../src/grade/library.ts";
import { alarmsOf, kindsOf } from "../support/logs.ts";

const TOOLS = ["search", "summarize", "verify", "publish"];
const TOPICS =
  "tides glaciers volcanoes monsoons deserts reefs rivers forests caves geysers dunes fjords marshes canyons atolls steppes"
    .split(" ");

function session(
  length: number,
  change: (call: ToolCall, index: number) => Partial<ToolCall> | false = () => false,
) {
  const calls = TOPICS.slice(0, length).map((topic, index) => {
    const args = { query: `recent research on ${topic}` };
    const call = {
      tool: TOOLS[index % 4]!,
      args,
      response: { ...args, findings: `three papers on ${topic}` },
      latency_ms: 100 + index,
    };
    return { ...call, ...change(call, index) };
  });
  return gradeSession({ calls });
}
const failing = (...indices: number[]) => (_: ToolCall, index: number) =>
  indices.includes(index) && { response: null, error: "upstream timeout" };

Deno.test("the healthy scenario is healthy, and nothing fires", () => {
  const report = session(12);
  assert.deepEqual([kindsOf(report), report.health, report.regime], [[], 1, "healthy"]);
});

const BROKEN = {
  SILENT_FAILURE: session(12, failing(3, 5, 7, 9)),
  TOOL_FIXATION: session(12, () => ({ tool: "search" })),
  RESPONSE_BLOAT: session(
    12,
    ({ args }, index) => index === 4 && { response: { args, padding: "x".repeat(6000) } },
  ),
  SCHEMA_DRIFT: session(
    12,
    (_, index) => index >= 6 && { response: `Recent research on ${TOPICS[index]} gave three papers.` },
  ),
  IRRELEVANT_RESPONSES: session(
    12,
    () => ({ response: { weather: "sunny", humidity: "low", wind: "calm" } }),
  ),
  CASCADING_FAILURES: session(16, failing(7, 11, 12, 14, 15)),
};
for (const [kind, report] of Object.entries(BROKEN)) {
  Deno.test(`the ${kind} scenario raises that alarm, and is not healthy`, () => {
    // The cascade's failures are silent ones too.
    assert.deepEqual(alarmsOf(report), kind === "CASCADING_FAILURES" ? ["SILENT_FAILURE", kind] : [kind]);
    assert.notEqual(report.regime, "healthy");
  });
}

Deno.test("the aggregates and the distribution are those of the calls", () => {
  const { toolCalls, domain, calls } = BROKEN.SILENT_FAILURE;
  assert.partialDeepStrictEqual(toolCalls, {
    successRate: 8 / 12,
    errorRate: 4 / 12,
    structuredRate: 8 / 12,
    toolDiversity: 0.75,
    meanLatency: 105.5,
  });
  assert.deepEqual(
    domain.scores,
    calls.filter(({ succeeded }) => succeeded).map(({ relevance }) => relevance),
  );
  assert.equal(domain.stats.count, 8);
  assert.equal(domain.stats.histogram.reduce((a, b) => a + b) / 20, 1);
  assert.partialDeepStrictEqual(calls[3], {
    succeeded: false,
    error: "upstream timeout",
    relevance: 0,
    responseSize: 0,
    status: "failed",
  });
});

Deno.test("relevance discounts words that every call has", () => {
  const common = TOPICS.map((topic) => ({ tool: "t", args: `report ${topic}`, response: `report ${topic}` }));
  const calls = [{ tool: "t", args: "report zebra", response: "report walrus" }, {
    tool: "t",
    args: "report yak",
    response: "yak otter",
  }];
  const [sharesCommon, sharesRare] = gradeSession({ calls: [...calls, ...common] }).calls;
  assert.ok(sharesRare!.relevance > 3 * sharesCommon!.relevance);
});

Deno.test("one call is graded by itself", () => {
  const call = gradeCall({
    tool: "Bash",
    args: { command: "pytest | tail" },
    response: "2 failed, 10 passed in 1.2s",
    agent: "dev",
    timestamp: 5,
  });
  assert.partialDeepStrictEqual(call, {
    agent: "dev",
    timestamp: 5,
    succeeded: true,
    verifications: [{ kind: "test", masked: true, result: "failed" }],
  });
  assert.deepEqual(
    ["42", 42, "{}", "no"].map((response) => gradeCall({ tool: "t", response }).isStructured),
    [true, false, true, false],
  );
});
