import { join } from "node:path";
import { MusterError } from "../../base/errors.ts";
import type { Observation } from "../../rank/observations.ts";
import { isInProject, sideOfPeriod, timeOf } from "../../rank/select.ts";
import { assessTeam, type TeamAssessment } from "../../rank/team/assess_team.ts";
import { agentsOf, type Roster, teamOf } from "../../rank/team/team.ts";
import type { Context } from "../../sources/context.ts";
import { tryStat } from "../../sources/files.ts";
import { repositoryRootedAt } from "../../sources/git/clone.ts";
import { projectRoot, repositoryRoot } from "../../sources/settings/find_config.ts";
import { TEAM_MARKS } from "../../sources/versions/places.ts";
import type { WeighedRecord } from "./weighed_record.ts";

interface LoadedTeam {
  readonly team: Roster;
  /** The folder that its definitions were found in. */
  readonly root: string;
}

/** The definitions under a path, else this project's. Null where the project defines no agents. */
export async function loadTeam(path: string | undefined, context: Context): Promise<LoadedTeam | null> {
  const paths = path === undefined ? usualPaths(context) : [path];
  if (paths.length === 0) return null;
  const [{ runCheck }, { DEFAULTS }] = await Promise.all([
    import("../check/run_check.ts"),
    import("../../check/analyse.ts"),
  ]);
  const { domains, thresholds } = context.settings.config;
  const maxOverlapScore = thresholds?.max_overlap_score ?? DEFAULTS.maxOverlapScore;
  try {
    const { agents, overlaps, root } = await runCheck(paths, context, {
      baseline: false,
      ignore: ["reference"],
    });
    return { team: teamOf({ members: agents, overlaps, maxOverlapScore }, domains), root };
  } catch (error) {
    // A folder named `agents` may hold source code, which is no fault unless the user named it.
    if (path === undefined && error instanceof MusterError) return null;
    throw error;
  }
}

function usualPaths(context: Context): string[] {
  const root = projectRoot(context.environment.cwd);
  const marked = TEAM_MARKS.map((mark) => join(root, mark)).filter((path) => tryStat(path) !== null);
  // The home folder has agents of its own, and is far too large to scan.
  return marked.length === 0 || root === context.environment.home ? marked : [root];
}

type WithProject = { readonly project: string | null };

/** Holds a team's claims against its project's record. Null where the team has no agents. */
export function assessLoadedTeam(
  loaded: LoadedTeam,
  weighed: WeighedRecord,
  context: Context,
): TeamAssessment | null {
  if (agentsOf(loaded.team).length === 0) return null;
  const { scoring, sessions } = weighed.record;
  const isOwn = belongingTo(loaded, weighed, context);
  const inPeriod = sessions.filter((session) =>
    isOwn(session) && isInProject(session.project, scoring.project) &&
    sideOfPeriod(timeOf({ startedAt: null, endedAt: session.endedAt }), scoring) === null
  );
  // With tasks of one domain only, an agent without any may well have been busy elsewhere.
  const chances = scoring.domain === null ? inPeriod : [];
  return assessTeam(loaded.team, teamRecord(loaded, weighed, context), chances, context.settings.minTasks);
}

/** The tasks of a team's project, and those that ran elsewhere under the very same definitions. */
export function teamRecord(loaded: LoadedTeam, weighed: WeighedRecord, context: Context): Observation[] {
  const isOwn = belongingTo(loaded, weighed, context);
  const digests = new Set(loaded.team.members.map(({ definition }) => definition.digest));
  return weighed.observed.all.filter(({ task }) => isOwn(task) || digests.has(task.version ?? ""));
}

function belongingTo(
  loaded: LoadedTeam,
  { record }: WeighedRecord,
  context: Context,
): (item: WithProject) => boolean {
  const root = projectOf(loaded.root);
  const verdicts = new Map<string | null, boolean>([[null, true]]);
  for (const { project } of [...record.tasks, ...record.sessions]) {
    if (!verdicts.has(project)) verdicts.set(project, isInProject(project, root));
  }
  const repository = repositoryRootedAt(root);
  for (const task of record.tasks) {
    if (repository !== null && task.repository === repository) verdicts.set(task.project, true);
  }
  // Files from another machine name other folders, and the user chose them, as with --project.
  const hasOwn = [...verdicts].some(([project, isOwn]) => project !== null && isOwn);
  const takesAll = record.scoring.project !== null || (record.source === "files" && !hasOwn) ||
    root === context.environment.home;
  return ({ project }) => takesAll || verdicts.get(project)!;
}

/** The project that a folder of definitions serves: the folder above `.claude/agents`, say, or its repository. */
function projectOf(folder: string): string {
  const above = folder.replace(/(?:[\\/]\.[^\\/]+)?(?:[\\/]agents?)?$/, "");
  return repositoryRoot(folder) ?? above;
}
