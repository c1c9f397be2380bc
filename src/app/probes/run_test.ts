import { count, tally, unique } from "../../base/collections.ts";
import type { Finding } from "../../check/finding.ts";
import type { CallResult, CallUsage } from "../../probes/calls/call.ts";
import { liveFindings, routingFindings } from "../../probes/findings.ts";
import { type GateResult, judgeGates, judgeRouting } from "../../probes/gates.ts";
import { type ProbedAgent, scorePlan } from "../../probes/probe_agents.ts";
import type { Adaptation } from "../../probes/providers/provider.ts";
import type { UnscoredCause } from "../../probes/reading/reply_text.ts";
import { type Routing, simulateRouting } from "../../probes/routing/simulate.ts";
import type { Context } from "../../sources/context.ts";
import type { ProbeOptions } from "../../sources/probes/options.ts";
import type { CheckResult } from "../check/run_check.ts";
import { accessModel, type ModelName, type RunListener } from "./model_access.ts";
import { planRun } from "./plan_run.ts";

/** How much of what was wanted could be scored. */
interface Completeness {
  readonly wanted: number;
  /** The part of `wanted` that the budget covered. */
  readonly planned: number;
  /** Questions and routing requests, each repeat counted, and how many of them were scored. */
  readonly asked: number;
  readonly scored: number;
  readonly unscored: readonly (readonly [UnscoredCause, number])[];
  /** What the failed calls said, most frequent first. */
  readonly errors: readonly (readonly [string, number])[];
}

export interface TestResult {
  readonly check: CheckResult;
  readonly model: ModelName;
  readonly agents: readonly ProbedAgent[];
  /** The ids of the application's own prompts, which were not probed. */
  readonly leftOut: readonly string[];
  readonly routing: Routing | null;
  readonly gates: readonly GateResult[];
  /** One for each failed gate. */
  readonly findings: readonly Finding[];
  /** A failed gate, `check`'s included, wins over too little measured. */
  readonly verdict: "passed" | "failed" | "unmeasured";
  readonly usage: Readonly<CallUsage>;
  readonly completeness: Completeness;
  readonly adaptations: readonly Adaptation[];
  /** Why the run was cut short, if it was. What had come in by then is still scored. */
  readonly stopped: string | null;
}

/** Probes the definitions that `check` found. */
export async function runTest(
  check: CheckResult,
  options: ProbeOptions,
  context: Context,
  listener: RunListener,
): Promise<TestResult> {
  const plan = planRun(check, options, context);
  const model = accessModel(options, context);
  const caller = await model.open(plan.calls, listener);

  const routing = plan.routing === null
    ? null
    : await simulateRouting(plan.routing, (calls) => caller.callAll(calls, plan.probeCalls.length));
  const probeResults = await caller.callAll(plan.probeCalls);
  const agents = scorePlan({ ...plan.probes, calls: plan.probeCalls }, probeResults);
  const thresholds = context.settings.config.thresholds ?? {};
  const judged = agents.map((agent) => ({ agent, gates: judgeGates(agent, thresholds) }));
  const routed = routing === null ? [] : plan.routed.map(({ definition, wanted }) => {
    const gate = judgeRouting(definition.id, routing, wanted, thresholds);
    return { gate, findings: routingFindings(definition, gate, routing) };
  });
  const gates = [...judged.flatMap((each) => each.gates), ...routed.map(({ gate }) => gate)];

  const results = [...probeResults, ...routing?.requests.map((request) => request.result) ?? []];
  const completeness = {
    wanted: plan.callsWanted,
    planned: plan.calls.length,
    ...countReadings(agents, routing, results),
  };
  const isShort = caller.stopped !== null || completeness.scored === 0 || routing?.accuracy === null;
  return {
    check,
    model: model.name,
    agents,
    routing,
    gates,
    findings: [
      ...judged.flatMap((each) => liveFindings(each.agent, each.gates)),
      ...routed.flatMap((each) => each.findings),
    ],
    leftOut: plan.leftOut,
    verdict: verdictOf(check, gates, isShort),
    usage: caller.usage,
    completeness,
    adaptations: unique(
      results.flatMap((result) => result.status === "replied" ? result.reply.adaptations : []),
    ),
    stopped: caller.stopped,
  };
}

function verdictOf(
  check: CheckResult,
  gates: readonly GateResult[],
  isShort: boolean,
): TestResult["verdict"] {
  if (!check.pass || gates.some((gate) => gate.status === "failed")) return "failed";
  return isShort || gates.some((gate) => gate.status === "unmeasured") ? "unmeasured" : "passed";
}

function countReadings(
  agents: readonly ProbedAgent[],
  routing: Routing | null,
  results: readonly CallResult[],
): Omit<Completeness, "wanted" | "planned"> {
  const readings = [
    ...agents.flatMap((agent) => agent.probes.flatMap((probe) => probe.runs.map((run) => run.reading))),
    ...routing?.requests.map((request) => request.pick) ?? [],
  ];
  return {
    asked: readings.length,
    scored: count(readings, (reading) => !("unscored" in reading)),
    unscored: tally(readings.flatMap((reading) => "unscored" in reading ? reading.unscored : [])),
    errors: tally(results.flatMap((result) => result.status === "failed" ? result.reason : [])),
  };
}
