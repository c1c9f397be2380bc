/** The JSON report of agent-evals, for scripts that were written against it. */
import type { CheckResult } from "../../app/check/run_check.ts";
import { groupBy } from "../../base/collections.ts";
import { VERSION } from "../../base/version.ts";
import type { CheckedDefinition } from "../../check/analyse.ts";
import type { Overlap } from "../../check/similarity/overlaps.ts";
import { sha256 } from "../../crypto/digest.ts";
import { type Definition, promptOf } from "../../definitions/definition.ts";
import { domainsJson, rounded } from "./json.ts";

/** What agent-evals scores the presence and the absence of such language. */
const BOUNDARY_SCORES = { present: 0.7, absent: 0.3 } as const;
const UNCERTAINTY_SCORES = { present: 0.8, absent: 0.3 } as const;

interface AgentEvalsReport {
  /** In the order of `result.agents`. */
  readonly agents: readonly object[];
  readonly [key: string]: unknown;
}

export function agentEvalsJson(result: CheckResult): AgentEvalsReport {
  const idOf = legacyIds(result.agents.map((agent) => agent.definition));
  const overlapsOf = groupBy(
    result.overlaps.flatMap((overlap) => overlap.members.map(({ definition }) => ({ definition, overlap }))),
    ({ definition }) => definition,
  );
  const conflicts = result.findings.filter((finding) => finding.category === "conflict");
  const conflictsOf = ({ members }: Overlap): string[] =>
    conflicts.filter(({ definitions }) => members.every((member) => definitions.includes(member.definition)))
      .map((finding) => finding.message);
  const merged = result.agents.flatMap((agent) => agent.definition.alsoFoundIn).length;
  return {
    timestamp: new Date(result.checkedAt).toISOString(),
    version: VERSION,
    overall_score: result.overallScore,
    pass: result.pass,
    agents: result.agents.map((agent) => ({
      id: idOf(agent.definition),
      ...agentJson(agent, overlapsOf.get(agent.definition)?.[0]?.overlap.score ?? 0),
    })),
    overlaps: result.overlaps.map((overlap) => {
      const messages = conflictsOf(overlap);
      return {
        agents: overlap.members.map((member) => idOf(member.definition)),
        score: rounded(overlap.score),
        shared_domains: overlap.sharedDomains,
        conflicts: messages,
        verdict: messages.length > 0 ? "conflict" : "warning",
      };
    }),
    gaps: result.gaps.map(({ domain, verdict, closest, closestScore }) => ({
      domain,
      verdict,
      closest_agent: closest === null ? "" : idOf(closest.definition),
      closest_score: rounded(closestScore),
    })),
    issues: result.findings.map(({ severity, category, message, definitions, strength }) => ({
      severity,
      category,
      message,
      agents: definitions.map(idOf),
      score: rounded(strength ?? 0),
    })),
    ...merged === 0 ? {} : {
      scan_metadata: {
        total_files_scanned: result.agents.length + merged,
        unique_agents: result.agents.length,
        duplicates_collapsed: merged,
        dedup_method: "sha256",
      },
    },
  };
}

function agentJson(agent: CheckedDefinition, highestOverlap: number): object {
  const { definition, hasBoundary, hasUncertaintyGuidance } = agent;
  const { alsoFoundIn } = definition;
  return {
    name: definition.title ??
      definition.name.replace(/[-_]/g, " ").replace(/(?<=^| )\p{Ll}/gu, (c) => c.toUpperCase()),
    source: definition.source,
    domains: domainsJson(agent),
    content_hash: sha256(promptOf(definition)),
    ...alsoFoundIn.length === 0 ? {} : { also_found_in: alsoFoundIn, instance_count: alsoFoundIn.length + 1 },
    static_scores: {
      scope_clarity_score: rounded(agent.scopeClarity),
      boundary_definition_score: BOUNDARY_SCORES[hasBoundary ? "present" : "absent"],
      uncertainty_guidance_score: UNCERTAINTY_SCORES[hasUncertaintyGuidance ? "present" : "absent"],
      max_overlap_with_other: rounded(highestOverlap),
      has_boundary_language: hasBoundary,
      has_uncertainty_guidance: hasUncertaintyGuidance,
      strong_domains: agent.strongDomains,
      weak_domains: agent.weakDomains,
      word_count: agent.wordCount,
    },
  };
}

/** agent-evals never takes an id from the `name` field, so its own formats keep the id that it would give. */
function legacyIds(definitions: readonly Definition[]): (definition: Definition) => string {
  const namesakes = groupBy(definitions, (definition) => definition.name);
  return ({ host, name, id }) => host === "generic" && namesakes.get(name)?.length === 1 ? name : id;
}
