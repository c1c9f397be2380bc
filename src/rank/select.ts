import { DAY_MS } from "../base/time.ts";
import { isInDomain } from "../domains/work/work_domains.ts";
import type { TaskSummary } from "../evidence/task.ts";
import type { Scoring } from "./scoring.ts";

/** The tasks that a scoring's filters keep, and how many each filter left out. */
interface Selection<T extends TaskSummary = TaskSummary> {
  readonly tasks: readonly T[];
  readonly leftOut: LeftOut;
}

export interface LeftOut {
  /** From before the period. */
  readonly older: number;
  /** From after `--as-of`. */
  readonly newer: number;
  /** Of another project or domain. */
  readonly elsewhere: number;
}

/** When a task ended, in epoch milliseconds, or null where its source has no dates. */
export function timeOf(task: Pick<TaskSummary, "startedAt" | "endedAt">): number | null {
  const time = Date.parse(task.endedAt ?? task.startedAt ?? "");
  return Number.isNaN(time) ? null : time;
}

export function selectTasks<T extends TaskSummary>(tasks: readonly T[], scoring: Scoring): Selection<T> {
  const leftOut = { older: 0, newer: 0, elsewhere: 0 };
  const hasBounds = scoring.until !== null || scoring.periodDays !== null;
  const kept = tasks.filter((task) => {
    const inDomain = scoring.domain === null || isInDomain(task.domain ?? "unknown", scoring.domain);
    const reason = !inDomain || !isOfProject(task, scoring)
      ? "elsewhere"
      : hasBounds
      ? sideOfPeriod(timeOf(task), scoring)
      : null;
    if (reason !== null) leftOut[reason]++;
    return reason === null;
  });
  return { tasks: kept, leftOut };
}

/** Null inside the period. What has no date cannot be shown to lie outside it, so it stays. */
export function sideOfPeriod(time: number | null, scoring: Scoring): "older" | "newer" | null {
  if (time === null) return null;
  if (scoring.until !== null && time > scoring.until) return "newer";
  return scoring.periodDays !== null && time < scoring.asOf - scoring.periodDays * DAY_MS ? "older" : null;
}

/** Whether a task is of the wanted project: by its folder, or by its repository. */
export function isOfProject(
  { project, repository }: TaskSummary,
  wanted: Pick<Scoring, "project" | "repository">,
): boolean {
  if (isInProject(project, wanted.project)) return true;
  if (!repository) return false;
  return repository === wanted.repository ||
    `/${asFolder(repository)}`.endsWith(`/${asFolder(wanted.project!)}`);
}

/** Whether a project is the wanted one or lies inside it. A relative name matches whole folders anywhere. */
export function isInProject(project: string | null, wanted: string | null): boolean {
  if (wanted === null) return true;
  if (project === null) return false;
  const [own, name] = [asFolder(project), asFolder(wanted)];
  return own.startsWith(name) || (!name.startsWith("/") && own.includes(`/${name}`));
}

function asFolder(path: string): string {
  const folder = path.toLowerCase().replaceAll("\\", "/");
  return folder.endsWith("/") ? folder : `${folder}/`;
}
