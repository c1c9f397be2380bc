/** Reads as much of one clone's history as the fates of some tasks need. */
import { groupBy, unique } from "../../base/collections.ts";
import type { Commit, CommitHead } from "../../evidence/fate/commit.ts";
import type { FileInRepository } from "../../evidence/fate/fate.ts";
import { History, isHashed } from "../../evidence/fate/history.ts";
import { isSamePath, trace, type Writing } from "../../evidence/fate/trace.ts";
import { fileName } from "../../evidence/shell/paths.ts";
import { shallowCommits } from "./checkout.ts";
import { listChanges, listCommits, readCommits } from "./commits.ts";
import { type Git, unlessFailed } from "./git.ts";
import type { OpenClone } from "./open_clone.ts";
import { inRepository } from "./read_contents.ts";

interface TracedTask {
  readonly writing: Writing;
  readonly files: readonly FileInRepository[];
  /** The clone has the commit that it started from, or one that it made. */
  readonly hasCommit: boolean;
}

interface HistoryRead {
  readonly history: History;
  readonly tasks: readonly TracedTask[];
  /** The default branch's first-parent line since the first task, oldest first. */
  readonly mainline: readonly CommitHead[];
}

/** A call's time is that of its start, and a commit's hooks take a while. */
const COMMIT_DELAY_MS = 15 * 60_000;
const MOST_ADOPTED_LINES = 200;

export async function readHistory(clone: OpenClone, given: readonly Writing[]): Promise<HistoryRead> {
  const { git, main } = clone;
  const named = await commitsNamedBy(git, given);
  const since = given.reduce((time, { start }) => Math.min(time, start), Infinity);
  const until = given.reduce((time, { horizon }) => Math.max(time, horizon), 0);
  const list = (revisions: readonly string[]): Promise<CommitHead[]> =>
    listCommits(git, revisions, [`--max-age=${Math.floor(since / 1000)}`]);
  const printed = given.flatMap(({ commits }) => commits.flatMap((hash) => named.get(hash) ?? []));
  const tips = clone.branches.filter(({ time }) => time >= since).map(({ tip }) => tip);
  // A commit that no branch holds may have lost its parents.
  const heads = await unlessFailed(list(unique([main.tip, ...tips, ...printed]))) ?? await list([main.tip]);
  const byHash = new Map(heads.map((head) => [head.hash, head]));
  const mainline: CommitHead[] = [];
  for (let head = byHash.get(main.tip); head; head = byHash.get(head.parents[0] ?? "")) mainline.push(head);
  mainline.reverse();
  const merged = new Set([main.tip]);
  for (const hash of merged) for (const parent of byHash.get(hash)?.parents ?? []) merged.add(parent);

  // A short hash matches some commit by chance, but not one that was made during the task.
  const madeBy = ({ commits, start, end }: Writing): CommitHead[] =>
    commits.flatMap((hash) => byHash.get(named.get(hash) ?? "") ?? [])
      .filter(({ time }) => time >= start && time <= end + COMMIT_DELAY_MS);
  const writings = await withAdoptedLines(git, given, madeBy);
  const onMainline = new Set(mainline);
  const isNeeded = ({ time }: CommitHead): boolean => time <= until;
  const others = heads.filter((head) => !onMainline.has(head) && head.parents.length < 2 && isNeeded(head));
  const [ofMainline, ofOthers] = await Promise.all([
    commitsWithLines(clone, mainline.filter(isNeeded), writings),
    nearTasks(git, others, writings).then((near) => commitsWithLines(clone, near, writings)),
  ]);
  const history = new History(ofMainline, ofOthers, merged);
  const traced = writings.map((writing) => ({ writing, files: trace(writing, history) }));
  const files = await inRepository(clone, traced, history, mainline);
  const tasks = writings.map((writing, index) => ({
    writing,
    files: files[index]!,
    hasCommit: named.has(writing.startCommit ?? "") || madeBy(writing).length > 0,
  }));
  return { history, tasks, mainline };
}

/** The commits that touch a line of these tasks, rename a file, or cannot be read. */
export async function commitsWithLines(
  { git, saltedLine }: OpenClone,
  heads: readonly CommitHead[],
  writings: readonly Writing[],
): Promise<Commit[]> {
  const wanted = new Set<number>();
  for (const { lines, removed = [] } of heads.length === 0 ? [] : writings.flatMap(({ files }) => files)) {
    for (const line of lines) wanted.add(line);
    for (const line of removed) wanted.add(line);
  }
  if (wanted.size === 0) return [];
  const isSalted = saltedLine !== undefined && wanted.values().some((line) => line < 0);
  const salted = (lines: readonly number[]): number[] =>
    lines.flatMap((line) => [line, saltedLine!(line)]).filter((line) => wanted.has(line));
  // The commit at which a shallow clone ends seems to add every file.
  const cut = shallowCommits(git.checkout);
  const commits: Commit[] = [];
  for await (
    const commit of readCommits(
      git,
      heads.filter(({ hash }) => !cut.has(hash)),
      isSalted ? null : wanted,
    )
  ) {
    const files = isSalted
      ? commit.files?.map((file) => ({
        ...file,
        added: salted(file.added),
        removed: salted(file.removed),
        ...file.renamed && { renamed: new Set(salted([...file.renamed])) },
      })) ?? null
      : commit.files;
    const matters = files?.some(({ added, removed, from, isUnread }) =>
      added.length + removed.length > 0 || from !== null || isUnread
    );
    if (matters ?? true) commits.push({ ...commit, files });
  }
  return [...heads.filter(({ hash }) => cut.has(hash)).map((head) => ({ ...head, files: null })), ...commits];
}

/** The commits that change a file of a task's name soon after it. Listing a commit's files costs far less than reading them. */
async function nearTasks(
  git: Git,
  heads: readonly CommitHead[],
  writings: readonly Writing[],
): Promise<readonly CommitHead[]> {
  const writers = groupBy(
    writings.flatMap((writing) => writing.files.map(({ path }) => ({ path, writing }))),
    ({ path }) => isHashed(path) ? "" : fileName(path),
  );
  if (heads.length === 0 || writers.has("")) return heads;
  const listed = await listChanges(git, heads);
  return heads.filter(({ hash, time }) =>
    listed.get(hash)?.some(({ path }) =>
      writers.get(fileName(path))?.some(({ writing }) => writing.start <= time && time <= writing.horizon)
    )
  );
}

/** The full hash of each commit that the logs name, of those that the clone has. */
async function commitsNamedBy(git: Git, writings: readonly Writing[]): Promise<Map<string, string>> {
  const names = unique(writings.flatMap(({ commits, startCommit }) => [...commits, startCommit ?? ""]));
  const objects = Array.fromAsync(git.objects(names.filter((name) => /^[0-9a-f]{7,64}$/.test(name)), 0));
  return new Map(
    (await unlessFailed(objects) ?? []).flatMap(({ name, id, type }) =>
      type === "commit" ? [[name, id]] : []
    ),
  );
}

/** Where the log does not spell out a change, the task's own commit of that file does. */
async function withAdoptedLines(
  git: Git,
  writings: readonly Writing[],
  madeBy: (writing: Writing) => CommitHead[],
): Promise<Writing[]> {
  const heads = unique(
    writings.filter(({ files }) => files.some(({ isOpaque }) => isOpaque)).flatMap(madeBy),
  );
  const added = new Map<string, { path: string; lines: readonly number[] }[]>();
  for await (const { hash, files } of readCommits(git, heads.filter(({ parents }) => parents.length === 1))) {
    added.set(
      hash,
      (files ?? []).map(({ path, added }) => ({ path, lines: added.slice(0, MOST_ADOPTED_LINES) })),
    );
  }
  return writings.map((writing) => {
    const committed = madeBy(writing).flatMap(({ hash }) => added.get(hash) ?? []);
    if (committed.length === 0) return writing;
    const files = writing.files.map((file) => {
      if (!file.isOpaque) return file;
      const more = committed.filter(({ path }) => isSamePath(file.path, path)).flatMap(({ lines }) => lines);
      const lines = unique([...file.lines, ...more]);
      return { ...file, lines, guessed: (file.guessed ?? 0) + lines.length - file.lines.length };
    });
    return { ...writing, files };
  });
}
