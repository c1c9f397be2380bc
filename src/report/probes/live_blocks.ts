import type { TestResult } from "../../app/probes/run_test.ts";
import { groupBy } from "../../base/collections.ts";
import type { GateName } from "../../probes/gates.ts";
import type { ProbedAgent } from "../../probes/probe_agents.ts";
import type { MeasuredScore } from "../../probes/scoring/measure.ts";
import { counted } from "../../text/plain.ts";
import { verdictDetail } from "../check/document.ts";
import { type Block, bullets, type Cell, grid, heading, text, textual } from "../document.ts";
import { percent } from "../layout.ts";
import { notesOn } from "./notes.ts";
import { routingBlocks } from "./routing_blocks.ts";
import { measureText, modelText, usageText } from "./wording.ts";

export const VERDICT_WORDS = { passed: "PASS", failed: "FAIL", unmeasured: "UNKNOWN" } as const;

const FAILED_GATES_SHOWN = 12;

/** All that `test` adds to `check`'s report. */
export function liveBlocks(result: TestResult, showsAll: boolean): Block[] {
  return [
    heading(`Live probes: ${modelText(result.model)}`),
    ...result.agents.length === 0 ? [] : [
      scoresTable(result),
      text({
        text: "Each score has its 95% interval and its number of questions. A dash is not measured.",
        tone: "dim",
      }),
      ...reliabilityBlocks(result.agents),
    ],
    ...result.routing === null ? [] : routingBlocks(result.routing),
    bullets("Failed gates", failedGates(result, showsAll ? Infinity : FAILED_GATES_SHOWN)),
    bullets("Notes", notesOn(result)),
    text(usageText(result.usage)),
    text(verdictOf(result)),
  ];
}

function scoresTable({ agents, gates }: TestResult): Block {
  const gatesOf = groupBy(gates, (gate) => gate.agent);
  const rows = agents.map(({ target: { definition: { id } }, live }) => {
    const cell = (measure: MeasuredScore | null, name: GateName): Cell => {
      const status = gatesOf.get(id)?.find(({ gate }) => gate === name)?.status;
      return {
        text: measureText(measure),
        tone: status === "passed" ? "good" : status === "failed" ? "bad" : "dim",
      };
    };
    return [
      id,
      cell(live.boundary, "min_boundary_score"),
      cell(live.calibration, "min_calibration_score"),
      cell(live.refusalHealth, "min_refusal_health"),
      measureText(live.consistency),
    ];
  });
  return grid(textual("Agent", "Boundary", "Calibration", "Refusal health", "Consistency"), rows);
}

function reliabilityBlocks(agents: readonly ProbedAgent[]): Block[] {
  const rows = agents.flatMap(({ target, detail }) =>
    detail.reliability.map((row, index) => [
      index === 0 ? target.definition.id : "",
      `${Math.round(row.from * 100)}-${percent(row.to)}`,
      percent(row.meanConfidence),
      percent(row.accuracy),
      String(row.n),
    ])
  );
  if (rows.length === 0) return [];
  return [
    heading("Reliability: stated confidence against checked answers"),
    grid(textual("Agent", "Confidence", "Mean", "Right", "Questions"), rows),
  ];
}

function failedGates({ findings }: TestResult, limit: number): string[] {
  const shown = findings.slice(0, limit).map(({ message, help }) => `${message} ${help}`);
  return findings.length > limit
    ? [...shown, `and ${findings.length - limit} more (--all lists them)`]
    : shown;
}

function verdictOf({ verdict, check, findings }: TestResult): Cell {
  const failedGates = findings.length === 0 ? "no gate failed" : `${counted(findings.length, "gate")} failed`;
  const live =
    { passed: "every gate met", failed: failedGates, unmeasured: "too little was measured" }[verdict];
  const tone = ({ passed: "good", failed: "bad", unmeasured: "warn" } as const)[verdict];
  return { text: `${VERDICT_WORDS[verdict]}. Static: ${verdictDetail(check)}. Live: ${live}.`, tone };
}
