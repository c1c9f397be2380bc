import type { Problem } from "../../check/finding.ts";
import type { Rule, Team } from "../../check/rule.ts";
import type { TeamAssessment } from "../../rank/team/assess_team.ts";
import { CLAIM_RULES, type TeamFinding } from "../../rank/team/finding.ts";
import { teamOf } from "../../rank/team/team.ts";
import type { Context } from "../../sources/context.ts";
import { reportRoot, resolveTargets } from "../../sources/definitions/roots.ts";
import { type CheckRequest, type CheckResult, runCheck } from "../check/run_check.ts";
import type { TaskQuery } from "./query.ts";
import { assessLoadedTeam } from "./team.ts";
import { type Sourced, weighRecord } from "./weighed_record.ts";

export interface CheckedEvidence extends Sourced {
  /** Its findings include those of the record. */
  readonly check: CheckResult;
  /** Null where no agent is defined, or every rule on evidence is turned off. */
  readonly claims: TeamAssessment | null;
}

/** `check` with the rules that read the record, so that baselines, suppressions and the gate cover them too. */
export async function checkEvidence(
  paths: readonly string[],
  options: CheckRequest,
  query: TaskQuery,
  context: Context,
): Promise<CheckedEvidence> {
  const { environment, settings } = context;
  const root = reportRoot(resolveTargets(paths, environment), environment.cwd);
  const weighed = await weighRecord({ ...query, sync: true }, context);
  let claims: TeamAssessment | null = null;
  const moreRules = Object.entries(CLAIM_RULES).map(([id, rule]): Rule => ({
    id,
    ...rule,
    find(team: Team): Problem[] {
      claims ??= assessLoadedTeam({ team: teamOf(team, settings.config.domains), root }, weighed, context);
      return (claims?.findings ?? []).filter(({ rule }) => rule === id).map((each) => problemOf(each, team));
    },
  }));
  const check = await runCheck(paths, context, { ...options, moreRules });
  return { check, claims, ...weighed.sourced };
}

function problemOf(
  { message, severity, agents, domains, locations }: TeamFinding,
  team: Team,
): Problem {
  const definitions = agents.map((id) =>
    team.members.find(({ definition }) => definition.id === id)!.definition
  );
  // Counts change with every session, so a baseline knows a finding by its agents and domain alone.
  const names = definitions.map(({ name }) => name).sort().join("\n");
  const identities = domains.length === 0 ? [names] : domains.map((domain) => `${names}\n${domain}`);
  return { message, severity, definitions, locations, identities };
}
