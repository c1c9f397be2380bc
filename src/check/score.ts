import { getOrAdd, sum } from "../base/collections.ts";
import type { Definition } from "../definitions/definition.ts";
import type { Finding, Severity } from "./finding.ts";
import type { Need } from "./gaps.ts";

/** What a rule's worst finding takes from the score of each definition that it names. */
const COSTS: Readonly<Record<Severity, number>> = { error: 0.5, warning: 0.15, info: 0.03 };
/** Added in proportion to a finding's strength, so that a team of copies fails. */
const STRENGTH_COST = 0.25;
/** What a team loses if it covers none of the needed domains. A need that was only inferred costs less. */
const GAP_COSTS: Readonly<Record<Need["neededBy"], number>> = { config: 0.5, files: 0.15 };

/** Each definition's own score, from 0 to 1. A gap is no one definition's fault. */
export function scoreDefinitions(
  definitions: readonly Definition[],
  findings: readonly Finding[],
): Map<Definition, number> {
  const costs = new Map<Definition, Map<string, number>>();
  for (const finding of findings.filter(({ category }) => category !== "gap")) {
    const cost = COSTS[finding.severity] +
      (finding.severity === "info" ? 0 : STRENGTH_COST * (finding.strength ?? 0));
    for (const definition of finding.definitions) {
      const byRule = getOrAdd(costs, definition, () => new Map());
      byRule.set(finding.rule, Math.max(cost, byRule.get(finding.rule) ?? 0));
    }
  }
  return new Map(
    definitions.map((each) => [each, Math.max(0, 1 - sum(costs.get(each)?.values() ?? [], Number))]),
  );
}

/** The mean of the definitions' scores, less a share for the gaps. Being a mean, it ignores the team's size. */
export function overallScore(
  scores: readonly number[],
  needs: readonly Need[],
  findings: readonly Finding[],
): number {
  const gaps = findings.filter((finding) => finding.category === "gap");
  const missing = sum(gaps, (finding) => finding.severity === "info" ? 0.4 : 1) / (needs.length || 1);
  const overall = sum(scores, Number) / scores.length *
    (1 - GAP_COSTS[needs[0]?.neededBy ?? "files"] * missing);
  // The gate compares the figure that the report shows.
  return Math.round(overall * 100) / 100;
}
