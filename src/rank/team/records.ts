/** What each definition claims, beside what its record shows. */
import { byText, count, groupBy, unique } from "../../base/collections.ts";
import { parentDomain, WORK_DOMAINS } from "../../domains/work/work_domains.ts";
import type { Observation, Observed } from "../observations.ts";
import { type Score, scoreOf } from "../score.ts";
import { agentsOf, type Claimant, linkName, ranUnder, type Roster } from "./team.ts";

/**
 * - `proven`: it passes more often than not, beyond chance.
 * - `poor`: it fails more often than not, and the interval rules out a good record.
 * - `unsettled`: there are outcomes, but too few or too mixed to say.
 * - `no_record`: no task in the domain has a known outcome.
 * - `not_measurable`: tasks are never filed under this domain (`architecture`, `legal`).
 */
export type RecordVerdict = "proven" | "poor" | "unsettled" | "no_record" | "not_measurable";

interface DomainRecord extends Score {
  readonly domain: string;
  readonly claimed: boolean;
  readonly verdict: RecordVerdict;
}

export interface DefinitionRecord {
  readonly id: string;
  readonly source: string;
  readonly digest: string;
  readonly tasks: number;
  /** How many of them are known to have run under the definition as it is now. */
  readonly tasksOnThisVersion: number;
  /** Those that it claims, then the others in which it has worked. */
  readonly domains: readonly DomainRecord[];
}

/** An agent's definition with the tasks that ran under its name. */
export interface Linked extends Claimant {
  readonly observations: readonly Observation[];
}

const EVEN_ODDS = 0.5;
/** Three in four. */
const GOOD_RECORD = 0.75;
const FEWEST_FOR_POOR = 4;

export function linkRecords(team: Roster, observations: readonly Observation[]): Linked[] {
  const byName = groupBy(observations, ({ task }) => linkName(task.agent));
  return agentsOf(team).map((member) => ({
    ...member,
    observations: ranUnder(member.definition, byName, ({ task }) => task.host),
  }));
}

/**
 * Observations by their domain of `check`. Those without a domain are left out. Writing endpoints is ordinary
 * backend work, so a claim to the backend takes it in unless API design is claimed by name.
 */
export function byParentDomain(
  observations: readonly Observation[],
  claims: readonly string[],
): Map<string, Observation[]> {
  const backendTakesApis = claims.includes("backend") && !claims.includes("api_design");
  const parents = new Map<string, string>();
  const filed = observations.filter(({ task }) => task.domain !== null);
  for (const domain of unique(filed.map(({ task }) => task.domain!))) {
    const parent = parentDomain(domain);
    parents.set(domain, parent === "api_design" && backendTakesApis ? "backend" : parent);
  }
  return groupBy(filed, ({ task }) => parents.get(task.domain!)!);
}

/** The record in each domain of `check` that has tasks. */
function workedDomains(
  observations: readonly Observation[],
  claims: readonly string[] = [],
): DomainRecord[] {
  return [...byParentDomain(observations, claims)].map(([domain, own]) => {
    const score = scoreOf(own);
    return { domain, claimed: claims.includes(domain), verdict: verdictOf(score), ...score };
  }).sort((a, b) => byText(a.domain, b.domain));
}

/** The groups that no definition of a team answers to. Another project's namesake of one is not among them. */
export function withoutDefinition(team: Roster | null, groups: Observed["groups"]): Observed["groups"] {
  const defined = new Set(team && agentsOf(team).map(({ definition }) => linkName(definition.name)));
  return new Map([...groups].filter(([, [first]]) => !defined.has(linkName(first!.task.agent))));
}

export function recordOf({ definition, claims, observations }: Linked, team: Roster): DefinitionRecord {
  const worked = workedDomains(observations, claims);
  const measurable = new Set([...WORK_DOMAINS.map(({ parent }) => parent), ...team.configuredDomains]);
  const claimed = claims.map((domain): DomainRecord => {
    const own = worked.find((each) => each.domain === domain);
    if (own !== undefined) return own;
    return {
      domain,
      claimed: true,
      verdict: measurable.has(domain) ? "no_record" : "not_measurable",
      ...scoreOf([]),
    };
  });
  const domains = [...claimed, ...worked.filter(({ domain }) => !claims.includes(domain))];
  return {
    id: definition.id,
    source: definition.source,
    digest: definition.digest,
    tasks: observations.length,
    tasksOnThisVersion: count(observations, ({ task }) => task.version === definition.digest),
    domains,
  };
}

export function verdictOf({ score, upper, rate, n }: Score): RecordVerdict {
  if (score === null || upper === null || rate === null) return "no_record";
  if (score > EVEN_ODDS) return "proven";
  return n >= FEWEST_FOR_POOR && rate < EVEN_ODDS && upper < GOOD_RECORD ? "poor" : "unsettled";
}
