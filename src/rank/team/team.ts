import type { Overlap } from "../../check/similarity/overlaps.ts";
import type { Definition } from "../../definitions/definition.ts";
import { keywordDomains } from "../../domains/work/classify.ts";

/** A definition that hosts pick by its description, and what it says that it is for. */
export interface Claimant {
  readonly definition: Definition;
  /** Domains of `check`, strongest first. */
  readonly claims: readonly string[];
}

interface TeamOverlap {
  readonly agents: readonly [string, string];
  readonly score: number;
  readonly sharedTerms: readonly string[];
}

/** The definitions of a project, as far as a record can bear on them. */
export interface Roster {
  readonly members: readonly Claimant[];
  /** The pairs that `check` reports, most alike first. */
  readonly overlaps: readonly TeamOverlap[];
  /** The domains that the config adds. */
  readonly configuredDomains: readonly string[];
}

/** What `check` has worked out about some definitions. */
interface Analysed {
  readonly members: readonly {
    readonly definition: Definition;
    readonly domains: ReadonlyMap<string, number>;
  }[];
  readonly overlaps: readonly Overlap[];
  readonly maxOverlapScore: number;
}

/** The score from which a definition counts as claiming a domain. */
const CLAIM_SCORE = 0.5;

/** `configured` is the config's `domains` list. */
export function teamOf(
  { members, overlaps, maxOverlapScore }: Analysed,
  configured: readonly unknown[] = [],
): Roster {
  return {
    members: members.filter(({ definition }) => definition.routed).map(({ definition, domains }) => ({
      definition,
      claims: [...domains].filter(([, score]) => score >= CLAIM_SCORE).map(([domain]) => domain),
    })),
    overlaps: overlaps.filter(({ score }) => score > maxOverlapScore).map((
      { members: [a, b], score, sharedTerms },
    ) => ({
      agents: [a.definition.id, b.definition.id],
      score,
      sharedTerms,
    })),
    configuredDomains: keywordDomains(configured).map(({ name }) => name),
  };
}

/** Agents run in sessions of their own. Skills and commands do not, so they have no record. */
export function agentsOf({ members }: Roster): Claimant[] {
  return members.filter(({ definition }) => definition.kind === "agent");
}

/** The name by which logs and definitions meet. A log writes a plugin's agent as `plugin:name`. */
export function linkName(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1).toLowerCase();
}

/** Whether a definition could have run under a host. Some hosts' logs add to their name: `gemini-cli`. */
export function servesHost({ host, pools }: Definition, logHost: string | null): boolean {
  if (logHost === null || host === "generic") return true;
  return [host, ...pools.map((pool) => pool.split(":")[0]!)].some((each) => logHost.startsWith(each));
}

/** Picks out what ran under a definition, from items grouped by the `linkName` of their agent. */
export function ranUnder<T>(
  definition: Definition,
  byName: ReadonlyMap<string, readonly T[]>,
  hostOf: (item: T) => string | null,
): T[] {
  const named = byName.get(linkName(definition.name)) ?? [];
  const onItsHost = named.filter((item) => servesHost(definition, hostOf(item)));
  // A trace or a proof chain names the agent, but not the program that loaded its definition.
  return onItsHost.length > 0 ? onItsHost : [...named];
}
