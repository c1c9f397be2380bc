import { count } from "../../base/collections.ts";
import type { Observation } from "../observations.ts";
import type { ClaimFinding } from "./finding.ts";
import { poorRecords, unprovenClaims } from "./record_rules.ts";
import { type DefinitionStanding, linkRecords, standingOf } from "./standing.ts";
import type { Team } from "./team.ts";
import { neverInvoked, overlapRecords, type SessionSeen, unownedWork } from "./team_rules.ts";

/** Claimed against proven, for one team. */
export interface Claims {
  /** How many tasks, and how many sessions that a person started, the claims were held against. */
  readonly tasks: number;
  readonly sessions: number;
  readonly definitions: readonly DefinitionStanding[];
  /** Warnings first. */
  readonly findings: readonly ClaimFinding[];
}

/** `minimum` is how many tasks or sessions make an absence or a habit worth a finding. */
export function assessClaims(
  team: Team,
  observations: readonly Observation[],
  sessions: readonly SessionSeen[],
  minimum: number,
): Claims {
  const agents = linkRecords(team, observations);
  const definitions = agents.map((agent) => standingOf(agent, team));
  const findings = [
    ...agents.flatMap((agent, index) => poorRecords(agent, definitions[index]!)),
    ...unownedWork(team, observations, minimum),
    ...overlapRecords(team, agents),
    ...neverInvoked(agents, sessions, minimum),
    ...agents.flatMap((agent, index) => unprovenClaims(agent, definitions[index]!)),
  ];
  return {
    tasks: observations.length,
    sessions: count(sessions, ({ parent }) => parent === null),
    definitions,
    findings: findings.sort((a, b) => Number(b.severity === "warning") - Number(a.severity === "warning")),
  };
}
