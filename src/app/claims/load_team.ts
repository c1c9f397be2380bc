import { join } from "node:path";
import { MusterError } from "../../base/errors.ts";
import { keywordDomains } from "../../domains/work/classify.ts";
import type { Team } from "../../rank/claims/team.ts";
import type { CheckResult } from "../check/run_check.ts";
import type { Context } from "../context.ts";
import { tryStat } from "../files/walk.ts";
import { projectRoot } from "../rank/track_record.ts";
import { TEAM_MARKS } from "./places.ts";

/** A team, and the check that it was read by. */
export interface LoadedTeam {
  readonly team: Team;
  readonly check: CheckResult;
}

/** The score from which a definition counts as claiming a domain. */
const CLAIM_SCORE = 0.5;

/** The definitions under a path, else this project's. Null where the project defines no agents. */
export async function loadTeam(path: string | undefined, context: Context): Promise<LoadedTeam | null> {
  const paths = path === undefined ? usualPaths(context) : [path];
  if (paths.length === 0) return null;
  const { runCheck } = await import("../check/run_check.ts");
  try {
    const check = await runCheck(paths, context, {});
    return { team: teamOf(check, context), check };
  } catch (error) {
    // A folder named `agents` may hold source code, which is no fault unless the user named it.
    if (path === undefined && error instanceof MusterError) return null;
    throw error;
  }
}

function usualPaths(context: Context): string[] {
  const root = projectRoot(context);
  const marked = TEAM_MARKS.map((mark) => join(root, mark)).filter((path) => tryStat(path) !== null);
  // The home folder has agents of its own, and is far too large to scan.
  return marked.length === 0 || root === context.environment.home ? marked : [root];
}

export function teamOf({ agents, overlaps }: CheckResult, { settings }: Context): Team {
  return {
    members: agents.filter(({ definition }) => definition.routed).map(({ definition, domains }) => ({
      definition,
      claims: [...domains].filter(([, score]) => score >= CLAIM_SCORE).map(([domain]) => domain),
    })),
    overlaps: overlaps.map(({ agents: [a, b] }) => [a, b]),
    configuredDomains: keywordDomains(settings.config.domains ?? []).map(({ name }) => name),
  };
}
