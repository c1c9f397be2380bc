import { neededDomains } from "../domains/needs.ts";
import type { Taxonomy } from "../domains/taxonomy.ts";
import type { Member } from "./member.ts";
import { STRONG_SCORE, WEAK_SCORE } from "./traits.ts";

/** A domain that the team should cover, and how well it does. */
export interface Need {
  readonly domain: string;
  readonly verdict: "covered" | "weakly_covered" | "uncovered";
  /** The definition that scores best in it, if any scores at all. */
  readonly closest: Member | null;
  readonly closestScore: number;
  /** Who says that it is needed: the config, or the project's own files. */
  readonly neededBy: "config" | "files";
  /** One of those files. */
  readonly sign: string | null;
}

export type Gap = Need & { readonly verdict: "weakly_covered" | "uncovered" };

/** The domains that the config names, or else those that the project's files show. */
export function findNeeds(
  members: readonly Member[],
  taxonomy: Taxonomy,
  projectFiles: readonly string[],
): Need[] {
  const workers = members.filter((member) => member.definition.routed);
  // A project without agents has not divided its work, so no part of it is left out.
  const hasAgents = workers.some((member) => member.definition.kind === "agent");
  const needed: [string, string | null][] = taxonomy.isConfigured
    ? taxonomy.domains.map((domain) => [domain.name, null])
    : [...neededDomains(hasAgents ? projectFiles : [])];
  return needed.map(([domain, sign]) => {
    let closest: Member | null = null;
    let closestScore = 0;
    for (const member of workers.length > 0 ? workers : members) {
      const score = member.domains.get(domain) ?? 0;
      if (score > closestScore) [closest, closestScore] = [member, score];
    }
    const verdict = closestScore >= STRONG_SCORE
      ? "covered"
      : closestScore >= WEAK_SCORE
      ? "weakly_covered"
      : "uncovered";
    return { domain, verdict, closest, closestScore, neededBy: sign === null ? "config" : "files", sign };
  });
}

export function isGap(need: Need): need is Gap {
  return need.verdict !== "covered";
}
