/** The fates of one repository's tasks: which must be found again, and what its freshest clone shows of them. */
import { inGroups, unique } from "../../base/collections.ts";
import { DAY_MS } from "../../base/time.ts";
import type { FateFact } from "../../evidence/facts.ts";
import { belonging } from "../../evidence/fate/belonging.ts";
import type { CommitHead } from "../../evidence/fate/commit.ts";
import { type FateFound, fateOf, isNews, saysItUndoes, Successors } from "../../evidence/fate/fate.ts";
import type { History } from "../../evidence/fate/history.ts";
import type { Writing } from "../../evidence/fate/trace.ts";
import type { TaskDetail, TaskSummary } from "../../evidence/task.ts";
import type { Privacy } from "../../ledger/privacy.ts";
import type { Context } from "../context.ts";
import { gitSettings } from "../settings/settings.ts";
import { shallowCommits } from "./checkout.ts";
import type { Clone } from "./clone.ts";
import { listCommits } from "./commits.ts";
import { unlessFailed } from "./git.ts";
import { bearsOn, type RepositoryMemory, type Staleness } from "./memory.ts";
import { type OpenClone, openFreshest } from "./open_clone.ts";
import { commitsWithLines, readHistory } from "./read_history.ts";

/** A repository with its tasks, each of which carries the fate that is held for it. */
export interface RepositoryCase {
  readonly name: string;
  readonly clones: readonly Clone[];
  readonly stamps: RepositoryMemory["clones"];
  readonly isNamed: boolean;
  readonly own: readonly TaskSummary[];
  /** Tasks of no known repository, which may prove to be its own. */
  readonly strays: readonly TaskSummary[];
  readonly earlier: { readonly memory: RepositoryMemory; readonly changed: ReadonlySet<string> } | undefined;
}

interface TaskSource {
  detailOf(ids: readonly string[]): Promise<ReadonlyMap<string, TaskDetail>>;
  readonly privacy?: Privacy;
  readonly until?: number | null | undefined;
}

interface RepositoryFates {
  readonly fates: readonly Omit<FateFact, "time">[];
  /** The strays that proved to be its own. */
  readonly joined: readonly TaskSummary[];
  /** What kept git from saying more. */
  readonly note: string | null;
  readonly memory: Omit<RepositoryMemory, "name">;
}

/** How long a task is followed, in waits: a late merge or revert still counts, but no sync reads years of history. */
const WAITS_FOLLOWED = 6;
const DETAILS_AT_ONCE = 500;

export async function findFates(
  repository: RepositoryCase,
  source: TaskSource,
  context: Context,
): Promise<RepositoryFates> {
  const found = await followTasks(repository, source, context);
  const { staleness, ...memory } = found.memory;
  if (!bearsOn(staleness, context)) return found;
  const day = new Date(staleness.knownUntil).toISOString().slice(0, 10);
  const note = found.note ??
    `the clone of ${repository.name} shows nothing after ${day}, so what became of the newest code is not known: git fetch brings it up to date`;
  return { ...found, note, memory };
}

async function followTasks(
  repository: RepositoryCase,
  source: TaskSource,
  context: Context,
): Promise<RepositoryFates> {
  const { name, stamps, own, strays } = repository;
  const now = Math.min(context.environment.now(), source.until ?? Infinity);
  const wait = gitSettings(context.settings).keptAfterDays * DAY_MS;
  const earlier = repository.isNamed && !repository.earlier?.memory.wasNamed ? undefined : repository.earlier;
  const wasNamed = repository.isNamed || (earlier?.memory.wasNamed ?? false);
  const tasks = [...own, ...strays].filter(({ startedAt }) => Date.parse(startedAt ?? "") > 0);
  const nothing = { fates: [], joined: [], note: null };
  const blank = { clones: stamps, wasNamed, tip: "", newest: 0, due: null, goesByClock: false };
  if (earlier !== undefined) {
    const { memory, changed } = earlier;
    const isDue = memory.goesByClock && memory.due !== null && memory.due <= now;
    const hasMoved = JSON.stringify(memory.clones) !== JSON.stringify(stamps);
    if (!isDue && !hasMoved && !tasks.some(({ id }) => changed.has(id))) return { ...nothing, memory };
  }
  const clone = tasks.length === 0
    ? null
    : await openFreshest(repository.clones, source.privacy, now, context);
  if (clone === null) return { ...nothing, memory: blank };

  const writingsOf = (tasks: readonly TaskSummary[]): Promise<Writing[]> => loadWritings(tasks, source, wait);
  const isDue = (earlier?.memory.due ?? Infinity) <= clone.knownUntil;
  const stale = earlier === undefined
    ? tasks
    : await staleTasks(tasks, clone, { ...earlier, isDue, wait }, writingsOf);
  // Later tasks may have replaced their lines, and share their stretch of history.
  const since = stale.reduce((time, { startedAt }) => Math.min(time, Date.parse(startedAt!)), Infinity);
  const writings = await writingsOf(tasks.filter(({ startedAt }) => Date.parse(startedAt!) >= since));
  const unsaid = earlier?.memory.staleness?.knownUntil === clone.knownUntil
    ? earlier.memory.staleness
    : undefined;
  const memory = {
    ...blank,
    tip: clone.main.tip,
    newest: clone.newest,
    goesByClock: clone.goesByClock,
    staleness: unsaid,
  };
  const laterDue = isDue ? null : earlier?.memory.due ?? null;
  if (writings.length === 0) return { ...nothing, memory: { ...memory, due: laterDue } };

  const { history, tasks: traced, mainline } = await readHistory(clone, writings);
  const isStray = new Set(strays);
  const joined = belonging(
    traced.filter(({ writing }) => isStray.has(writing.task)).map(({ writing, ...signs }) => ({
      ...signs,
      task: writing.task,
      reach: writing.end > clone.main.time
        ? "none"
        : history.hasGapAfter(writing.start, writing.files)
        ? "content"
        : "commits",
    })),
    { name, hasRemote: clone.hasRemote, branches: new Set(clone.branches.map(({ name }) => name)) },
  ).map(({ task }) => task);
  for (const task of joined) isStray.delete(task);
  const members = traced.filter(({ writing }) => !isStray.has(writing.task));
  const witness = {
    history,
    wait,
    knownUntil: clone.knownUntil,
    successors: new Successors(members.map(({ writing }) => writing)),
  };
  const found = members.map(({ writing, files }) => ({ writing, found: fateOf(writing, files, witness) }));
  const dues = [laterDue, ...found.map(({ found }) => found?.due ?? null)].filter((due) => due !== null);
  const staleness = found.reduce<Staleness | undefined>((known, { writing, found }) => {
    const due = found?.due ?? Infinity;
    return due >= now - DAY_MS ? known : {
      knownUntil: clone.knownUntil,
      firstDue: Math.min(due, known?.firstDue ?? due),
      lastEnd: Math.max(writing.end, known?.lastEnd ?? 0),
    };
  }, unsaid);
  return {
    fates: found.filter(({ writing, found }) => isNews(writing.task.fate ?? null, found, now)).map((
      { writing, found },
    ) => ({
      task: writing.task.id,
      source: "git",
      kind: "fate",
      result: found?.fate.state ?? "none",
      fate: found?.fate ?? null,
      reference: found?.reference ?? null,
    })),
    joined,
    note: noteOn(name, clone, { history, mainline, found, now, isFirst: earlier === undefined }),
    memory: { ...memory, staleness, due: dues.length === 0 ? null : dues.reduce((a, b) => Math.min(a, b)) },
  };
}

async function loadWritings(
  tasks: readonly TaskSummary[],
  source: TaskSource,
  wait: number,
): Promise<Writing[]> {
  const writings: Writing[] = [];
  for (const batch of inGroups(tasks, DETAILS_AT_ONCE)) {
    const details = await source.detailOf(batch.map(({ id }) => id));
    for (const task of batch) {
      // The commit that shipped it finds its repository again when the remote is renamed.
      const { files = [], commits = [], startCommit = task.fate?.shippedIn } = details.get(task.id) ?? {};
      // Git's times are whole seconds.
      const start = Math.floor(Date.parse(task.startedAt!) / 1000) * 1000;
      const end = Date.parse(task.endedAt ?? task.startedAt!);
      const horizon = Math.min(end + WAITS_FOLLOWED * wait, source.until ?? Infinity);
      writings.push({ task, files, commits, ...startCommit && { startCommit }, start, end, horizon });
    }
  }
  return writings;
}

/** The tasks whose fate may have changed since the last sync: by a new log, by a new commit, or by time. */
async function staleTasks(
  tasks: readonly TaskSummary[],
  clone: OpenClone,
  { memory, changed, isDue, wait }: NonNullable<RepositoryCase["earlier"]> & { isDue: boolean; wait: number },
  writingsOf: (tasks: readonly TaskSummary[]) => Promise<Writing[]>,
): Promise<readonly TaskSummary[]> {
  const { git, main, branches } = clone;
  const tips = unique(branches.filter(({ time }) => time >= memory.newest).map(({ tip }) => tip));
  const arrived = memory.tip === main.tip
    ? []
    : await unlessFailed(listCommits(git, [main.tip, `^${memory.tip}`], ["--first-parent"]));
  const isRewritten = arrived === null ||
    memory.tip !== main.tip && !arrived.some(({ parents }) => parents.includes(memory.tip));
  if (isRewritten) return tasks;
  const beside = await listCommits(git, [...tips, `^${main.tip}`], [
    "--no-merges",
    `--max-age=${memory.newest / 1000}`,
  ]);
  const fresh = tasks.filter(({ id }) => changed.has(id));
  const oldest = [...arrived, ...beside].reduce((at, { time }) => Math.min(at, time), clone.knownUntil);
  const isOpen = ({ fate }: TaskSummary): boolean => fate?.state === "pending" || fate?.state === "shipped";
  const mayBeUndone = arrived.some(saysItUndoes);
  const watched = await writingsOf(
    tasks.filter((task) =>
      changed.has(task.id) ||
      task.work?.files !== 0 && Date.parse(task.endedAt ?? "") + WAITS_FOLLOWED * wait >= oldest &&
        (mayBeUndone || task.fate?.state !== "kept" && task.fate?.state !== "reworked")
    ),
  );
  const changes = (await commitsWithLines(clone, [...arrived, ...beside], watched)).flatMap(({ files }) =>
    files ?? []
  );
  const touched = new Set(changes.flatMap(({ added, removed }) => [...added, ...removed]));
  const freshPaths = new Set(
    watched.flatMap(({ task, files }) => changed.has(task.id) ? files.map(({ path }) => path) : []),
  );
  const isTouched = ({ task: { fate }, files }: Writing): boolean =>
    files.some(({ path, lines, removed = [] }) =>
      fate?.shippedIn === null && freshPaths.has(path) ||
      [...lines, ...removed].some((line) => touched.has(line))
    );
  return [
    ...fresh,
    ...isDue ? tasks.filter(isOpen) : [],
    ...watched.filter(isTouched).map(({ task }) => task),
  ];
}

/** The one thing that most limits what this clone can show of these tasks, short of its being stale. */
function noteOn(
  name: string,
  { git, main, goesByClock }: OpenClone,
  { history, mainline, found, now, isFirst }: {
    history: History;
    mainline: readonly CommitHead[];
    found: readonly { writing: Writing; found: FateFound | null }[];
    now: number;
    isFirst: boolean;
  },
): string | null {
  const followed = found.filter(({ writing, found }) => found !== null || writing.task.fate);
  if (followed.some(({ writing }) => history.hasGapAfter(writing.start, writing.files))) {
    return shallowCommits(git.checkout).size > 0
      ? `the clone of ${name} is shallow, so what became of some code is not known: git fetch --unshallow gets the rest`
      : `the clone of ${name} is partial or lacks objects, so what became of some code is not known: muster never fetches`;
  }
  const hashes = new Set(mainline.map(({ hash }) => hash));
  const isGone = (hash: string | null | undefined): boolean =>
    /^[0-9a-f]+$/.test(hash ?? "") && !hashes.has(hash!);
  if (main.time <= now && followed.some(({ writing }) => isGone(writing.task.fate?.shippedIn))) {
    return `${main.name} of ${name} no longer holds commits that it did: a fate stands unless its lines are found again`;
  }
  return isFirst && goesByClock && followed.length > 0
    ? `${name} has no remote, so code has shipped once it is on its own ${main.name}`
    : null;
}
