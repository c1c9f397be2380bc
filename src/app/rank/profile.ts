import { type Profile, profilesOf } from "../../rank/profiles.ts";
import type { TeamAssessment } from "../../rank/team/assess_team.ts";
import { linkName } from "../../rank/team/team.ts";
import type { Context } from "../../sources/context.ts";
import { assessLoadedTeam, loadTeam } from "./team.ts";
import { type AgentQuery, narrowed, type Sourced, wantedAgent, weighRecord } from "./weighed_record.ts";

interface ProfileQuery extends AgentQuery {
  /** Where the agents are defined. By default, in the current project. */
  readonly definitions?: string | undefined;
}

export interface ProfileResult extends Sourced {
  readonly agents: readonly Profile[];
  /** Null where no agents are defined. */
  readonly claims: TeamAssessment | null;
  /** The tasks that a domain needs to be listed in full. */
  readonly minTasks: number;
}

export async function profileAgents(query: ProfileQuery, context: Context): Promise<ProfileResult> {
  const weighed = await weighRecord(query, context);
  const loaded = weighed.record.scoring.by === "agent" ? await loadTeam(query.definitions, context) : null;
  const claims = loaded && assessLoadedTeam(loaded, weighed, context);
  const agent = wantedAgent(query, context);
  const ids = (loaded?.team.members ?? []).map(({ definition }) => definition)
    .filter(({ id, name }) => agent !== undefined && (id === agent || linkName(name) === linkName(agent)))
    .map(({ id }) => id);
  const { observed, sourced } = await narrowed(weighed, agent, { isKnown: ids.length > 0 });
  return {
    agents: profilesOf(observed.groups),
    claims: claims === null || agent === undefined ? claims : assessmentOf(ids, claims),
    minTasks: context.settings.minTasks,
    ...sourced,
  };
}

function assessmentOf(ids: readonly string[], claims: TeamAssessment): TeamAssessment | null {
  if (ids.length === 0) return null;
  return {
    ...claims,
    definitions: claims.definitions.filter(({ id }) => ids.includes(id)),
    findings: claims.findings.filter(({ agents }) => agents.some((id) => ids.includes(id))),
  };
}
