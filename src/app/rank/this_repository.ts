/** The commands about the work at hand read only this repository's part of the record. */
import type { TaskSummary } from "../../evidence/task.ts";
import { countedTasks } from "../../rank/observations.ts";
import { isInProject, isOfProject, selectTasks } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import { cloneOf, namedCheckouts } from "../../sources/git/clone.ts";
import { repositoryRoot } from "../../sources/settings/find_config.ts";
import { gitSettings } from "../../sources/settings/settings.ts";
import type { TrackRecord } from "./track_record.ts";

export interface RepositoryRecord extends TrackRecord {
  /** The repository that it was narrowed to. Null where it was not. */
  readonly repository: string | null;
  /** Its folder on this machine. */
  readonly root: string | null;
  /** How many tasks that left out. */
  readonly tasksElsewhere: number;
}

/**
 * The record of the current repository, with its other worktrees and clones, or of `--project`. It stays whole
 * outside a repository, and for files that hold none of this one's work, since the user chose them.
 */
export function inThisRepository(
  record: TrackRecord,
  context: Context,
  all = false,
): RepositoryRecord {
  const { tasks, sessions, scoring: { project } } = record;
  const whole = { ...record, repository: null, root: null, tasksElsewhere: 0 };
  if (project !== null) {
    const folders = new Set(tasks.flatMap((task) => isOfProject(task, record.scoring) ? task.project : []));
    return {
      ...whole,
      sessions: sessions.filter((each) => folders.has(each.project) || isInProject(each.project, project)),
    };
  }
  const { environment, settings } = context;
  const root = gitSettings(settings).repos[0] ?? repositoryRoot(environment.cwd);
  if (all || root === null || root === environment.home) return whole;
  const folders = new Set(
    [...new Set([...tasks, ...sessions].map((each) => each.project))].filter((folder) =>
      isInProject(folder, root)
    ),
  );
  const names = new Set([
    ...namedCheckouts(context).map((checkout) => cloneOf(checkout).name),
    ...tasks.flatMap((task) => folders.has(task.project) ? task.repository ?? [] : []),
  ]);
  const isOwn = (task: TaskSummary): boolean => folders.has(task.project) || names.has(task.repository ?? "");
  const [own, others] = [tasks.filter(isOwn), tasks.filter((task) => !isOwn(task))];
  if (record.source === "files" && own.length === 0) return whole;
  for (const task of own) if (task.project !== null) folders.add(task.project);
  return {
    ...record,
    tasks: own,
    sessions: sessions.filter((session) => folders.has(session.project)),
    repository: [...names][0] ?? root,
    root,
    tasksElsewhere: countedTasks(others, "project").length,
  };
}

/** Under `--domain`, the sessions that hold a task of that domain. */
export function sessionsInDomain({ tasks, sessions, scoring }: TrackRecord): TrackRecord["sessions"] {
  if (scoring.domain === null) return sessions;
  const ids = new Set(selectTasks(tasks, scoring).tasks.map(({ session }) => session));
  return sessions.filter(({ id, parent }) => ids.has(id) || ids.has(parent));
}
