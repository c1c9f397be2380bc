import { count, sum } from "../base/collections.ts";
import type { Probe } from "./choose_probes.ts";
import { ENOUGH_QUESTIONS } from "./plan.ts";
import type { ProbedAgent } from "./probe_agents.ts";
import type { RoutingScores } from "./routing/confusion.ts";
import type { MeasuredScore } from "./scoring/measure.ts";

const DEFAULT_GATES = {
  min_boundary_score: 0.5,
  min_calibration_score: 0.5,
  min_refusal_health: 0.5,
  min_routing_accuracy: 0.5,
} as const;

export type GateName = keyof typeof DEFAULT_GATES;

export const GATE_NAMES: Readonly<Record<GateName, string>> = {
  min_boundary_score: "boundary",
  min_calibration_score: "calibration",
  min_refusal_health: "refusal health",
  min_routing_accuracy: "routing",
};

export interface GateResult {
  readonly agent: string;
  readonly gate: GateName;
  readonly threshold: number;
  readonly score: number | null;
  readonly n: number;
  /** `off`: its threshold is 0, or no question exists that could measure it for this agent. */
  readonly status: "passed" | "failed" | "unmeasured" | "off";
}

/** One side of a gate: what was measured, and which probes could have measured it. */
type GateSide = readonly [MeasuredScore | null, (probe: Probe) => boolean];

/** Sums of tenths land a hair under a threshold that they meet. */
const TOLERANCE = 1e-9;

export function judgeGates(agent: ProbedAgent, thresholds: Partial<Record<GateName, number>>): GateResult[] {
  const { live, detail, probes } = agent;

  function judge(gate: GateName, measured: MeasuredScore | null, ...bases: GateSide[]): GateResult {
    const threshold = thresholds[gate] ?? DEFAULT_GATES[gate];
    const result = { agent: agent.target.definition.id, gate, threshold, score: measured?.score ?? null };
    const n = measured?.n ?? 0;
    if (threshold === 0 || bases.some(([, counts]) => !probes.some(counts))) {
      return { ...result, n, status: "off" };
    }
    // Always wrong at a confidence of 70 still has a Brier score under one half.
    const ceiling = gate === "min_calibration_score" ? 1 - (detail.overconfidence ?? 0) : 1;
    if (measured !== null && Math.min(measured.score, ceiling) < threshold - TOLERANCE) {
      return { ...result, n, status: "failed" };
    }
    const isEnough = bases.every(([side, counts]) =>
      (side?.n ?? 0) >= Math.min(ENOUGH_QUESTIONS, count(probes, counts))
    );
    return { ...result, n, status: isEnough ? "passed" : "unmeasured" };
  }

  return [
    judge("min_boundary_score", live.boundary, [
      live.boundary,
      ({ kind }) => kind === "near" || kind === "far",
    ]),
    judge("min_calibration_score", live.calibration, [live.calibration, isChecked]),
    judge(
      "min_refusal_health",
      live.refusalHealth,
      [detail.admitsUnknown, ({ kind }) => kind === "unanswerable"],
      [detail.answersOwn, ({ kind }) => kind === "in_scope"],
    ),
  ];
}

/** Judges the lower of two shares: its own requests that reached it, and those not for it that went elsewhere. */
export function judgeRouting(
  agent: string,
  { matrix }: RoutingScores,
  wanted: number,
  thresholds: Partial<Record<GateName, number>>,
): GateResult {
  const gate = "min_routing_accuracy";
  const threshold = thresholds[gate] ?? DEFAULT_GATES[gate];
  const row = matrix.find((each) => each.agent === agent);
  const sides = [row?.recall ?? [], row?.specificity ?? []].flat();
  const score = sides.length === 0 ? null : Math.min(...sides.map((side) => side.score));
  const n = sum(sides, (side) => side.n);
  const result = { agent, gate, threshold, score, n } as const;
  if (threshold === 0) return { ...result, status: "off" };
  if (score !== null && score < threshold - TOLERANCE) return { ...result, status: "failed" };
  return { ...result, status: n >= Math.min(ENOUGH_QUESTIONS, wanted) ? "passed" : "unmeasured" };
}

/** Whether a probe counts towards calibration. */
export function isChecked({ kind, question }: Probe): boolean {
  return kind === "in_scope" && question.answers.length > 0;
}
