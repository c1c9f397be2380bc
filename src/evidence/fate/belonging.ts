/** Which sessions, whose own folder does not say, belong to a repository. It takes evidence. */
import { count, groupBy, sum } from "../../base/collections.ts";
import { isRemoteName, repositoryKey, shortName } from "../across/repository.ts";
import type { TaskSummary } from "../task.ts";
import { isCode } from "../work/files.ts";
import { FEWEST_LINES, type FileInRepository } from "./fate.ts";
import { isHashed } from "./history.ts";
import { isSamePath } from "./trace.ts";

/** A task that may be a repository's, with what the repository shows of it. */
interface Stray {
  readonly task: TaskSummary;
  readonly files: readonly FileInRepository[];
  /** The repository has the commit that it started from, or one that it made. */
  readonly hasCommit: boolean;
  /** Where its lines could be: in the clone's commits, only in its files, or nowhere, as it is too old. */
  readonly reach: "commits" | "content" | "none";
}

interface RepositorySigns {
  readonly name: string;
  readonly hasRemote: boolean;
  readonly branches: ReadonlySet<string>;
}

/** People copy files between their projects, so one match among many sessions of a folder is no proof. */
const LEAST_SHARE_OF_SESSIONS = 0.25;
/** Any repository may have these. */
const COMMON_BRANCH = /^(?:[a-z]+|.{0,9})$/i;

export function belonging(candidates: readonly Stray[], repository: RepositorySigns): Stray[] {
  // A folder that is in no repository, such as a home, says nothing of its other sessions.
  const groups = groupBy(candidates, ({ task }) => task.repository ?? `${task.project}\n${task.session}`);
  const proven = [...groups.values()].filter((group) => isProven(group, repository)).flat();
  const ids = new Set(proven.map(({ task }) => task.id));
  return candidates.filter(({ task }) => ids.has(task.id) || ids.has(task.parentTask ?? ""));
}

/** Whether a task's folder or remote has a repository's short name in it. */
export function isNamedLike(task: TaskSummary, name: string): boolean {
  return repositoryKey(task)?.toLowerCase().includes(shortName(name).toLowerCase()) ?? false;
}

function isProven(group: readonly Stray[], { name, hasRemote, branches }: RepositorySigns): boolean {
  if (group.some(({ hasCommit }) => hasCommit)) return true;
  // Another remote is another repository, unless it shares commits: then it was renamed, or is a fork.
  if (hasRemote && isRemoteName(group[0]!.task.repository ?? "")) return false;
  const isOnItsBranch = ({ task, files }: Stray): boolean =>
    branches.has(task.branch ?? "") && !COMMON_BRANCH.test(task.branch!) &&
    (isNamedLike(task, name) || files.some(({ content }) => content !== null));
  const sessions = [...groupBy(group, ({ task }) => task.session).values()];
  const matched = count(sessions, (own) => own.some((each) => hasItsLines(each) || isOnItsBranch(each)));
  const testable = count(sessions, (own) => own.some(isTestable));
  return matched > 0 && matched >= LEAST_SHARE_OF_SESSIONS * testable;
}

/** Whether its lines would be found, were this its repository. */
function isTestable({ files, reach }: Stray): boolean {
  return reach !== "none" && linesWritten(files) >= FEWEST_LINES || linesRemoved(files) >= FEWEST_LINES;
}

/** Commits hold most of what it wrote, or the repository had most of the code that it took out, under the same names. */
function hasItsLines({ files, reach }: Stray): boolean {
  const isMost = (part: number, whole: number): boolean => part >= FEWEST_LINES && 2 * part >= whole;
  const held = sum(
    files,
    ({ written: { path }, lines, content }) =>
      count(lines, ({ line, holders }) =>
        reach === "content" && isCode(path) && content?.has(line) ||
        holders.some(({ file }) => isHashed(path) || isSamePath(path, file.path))),
  );
  const had = sum(
    files,
    ({ written: { path, removed = [] }, content }) =>
      isCode(path) ? count(removed, (line) => content?.has(line) ?? false) : 0,
  );
  return isMost(held, linesWritten(files)) || isMost(had, linesRemoved(files));
}

function linesWritten(files: readonly FileInRepository[]): number {
  return sum(files, ({ lines }) => count(lines, ({ isGuess }) => !isGuess));
}

/** Of code alone: projects share their settings files. */
function linesRemoved(files: readonly FileInRepository[]): number {
  return sum(files, ({ written: { path, removed = [] } }) => isCode(path) ? removed.length : 0);
}
