import { groupBy } from "../../base/collections.ts";
import type { Probe } from "../../probes/choose_probes.ts";
import { ownedDomains } from "../../probes/target.ts";
import type { Context } from "../../sources/context.ts";
import type { ProbeOptions } from "../../sources/probes/options.ts";
import type { CheckResult } from "../check/run_check.ts";
import { accessModel, type Estimate, type ModelName } from "./model_access.ts";
import { planRun } from "./plan_run.ts";

interface PlannedAgent {
  readonly id: string;
  readonly domains: readonly string[];
  /** The probes that the budget covers, each with its number of calls. */
  readonly probes: readonly (Probe & { readonly calls: number })[];
}

export interface DryRun {
  readonly check: CheckResult;
  readonly model: ModelName;
  readonly agents: readonly PlannedAgent[];
  readonly routingCalls: number;
  readonly callsWanted: number;
  readonly leftOut: readonly string[];
  readonly estimate: Estimate;
}

/** What `runTest` would send. It needs no key and sends nothing. */
export async function dryRun(check: CheckResult, options: ProbeOptions, context: Context): Promise<DryRun> {
  const plan = planRun(check, options, context);
  const model = accessModel({ ...options, dryRun: true }, context);
  const callsOf = groupBy(plan.probeCalls, (call) => call.probe);
  return {
    check,
    model: model.name,
    agents: plan.probes.agents.map(({ target, probes }) => ({
      id: target.definition.id,
      domains: ownedDomains(target),
      probes: probes.map((probe) => ({ ...probe, calls: callsOf.get(probe)?.length ?? 0 }))
        .filter(({ calls }) => calls > 0),
    })),
    routingCalls: plan.calls.length - plan.probeCalls.length,
    leftOut: plan.leftOut,
    callsWanted: plan.callsWanted,
    estimate: await model.estimate(plan.calls),
  };
}
