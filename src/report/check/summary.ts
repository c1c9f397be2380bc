/** The words that the terminal and Markdown reports share. */
import type { CheckResult } from "../../app/check/run_check.ts";
import { count, groupBy, tally } from "../../base/collections.ts";
import type { CheckedDefinition } from "../../check/analyse.ts";
import { type Finding, SEVERITIES } from "../../check/finding.ts";
import { counted } from "../../text/plain.ts";

const SEVERITY_NOUNS = { error: "error", warning: "warning", info: "note" } as const;

/** "4 agents, 1 rule (claude-code)". */
export function inventory({ agents }: CheckResult): string {
  const kinds = tally(agents.map((agent) => agent.definition.kind)).map(([kind, number]) =>
    counted(number, kind)
  );
  const hosts = tally(agents.map((agent) => agent.definition.host)).map(([host]) => host)
    .filter((host) => host !== "generic");
  return kinds.join(", ") + (hosts.length > 0 ? ` (${hosts.join(", ")})` : "");
}

/** "score 0.82 (needs 0.70); 1 error, 2 warnings". */
export function verdictDetail({ overallScore, minOverallScore, findings }: CheckResult): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const number = count(findings, (finding) => finding.severity === severity);
    return number === 0 ? [] : [counted(number, SEVERITY_NOUNS[severity])];
  });
  return `score ${overallScore.toFixed(2)} (needs ${minOverallScore.toFixed(2)}); ${
    counts.join(", ") || "no findings"
  }`;
}

/** What was left out of the findings, and why. */
export function omissions({ agents, known, suppressed, baselinePath }: CheckResult): string[] {
  const merged = agents.flatMap((agent) => agent.definition.alsoFoundIn).length;
  return [
    ...baselinePath === null ? [] : [`${counted(known.length, "finding")} accepted in ${baselinePath}`],
    ...suppressed === 0 ? [] : [`${counted(suppressed, "finding")} silenced by muster-ignore`],
    ...merged === 0 ? [] : [`${counted(merged, "identical copy", "identical copies")} merged`],
  ];
}

/** Findings of one rule and severity together, worst first. */
export function byRule(findings: readonly Finding[]): Finding[][] {
  return [...groupBy(findings, (finding) => `${finding.severity} ${finding.rule}`).values()];
}

/** The domains that a definition is mainly about. */
export function mainDomains({ strongDomains, weakDomains }: CheckedDefinition): string {
  return (strongDomains.length > 0 ? strongDomains.slice(0, 3) : weakDomains.slice(0, 1)).join(", ") || "-";
}
