/** Which tasks wrote a change. Content links them, and so does a hash that the log printed. Time can only rule out. */
import { count, getOrAdd, groupBy, sum } from "../base/collections.ts";
import { type DetailedTask, startOf } from "../evidence/across/tested.ts";
import type { ChangedFile } from "../evidence/fate/commit.ts";
import { fileName } from "../evidence/shell/paths.ts";
import type { WrittenFile } from "../evidence/task.ts";

/** A commit, or what is not yet committed. */
export interface Change {
  /** Null for the working tree. */
  readonly hash: string | null;
  /** Epoch milliseconds. */
  readonly time: number;
  /** With only the lines that some task wrote, which are found even where a formatter wrapped them. */
  readonly files: readonly ChangedFile[];
}

/** More of a changed file's lines. */
export interface FileLines {
  /** Those that it had before. To add another of them says nothing of who did. */
  readonly held: ReadonlySet<number>;
  /** All the others that the change added. */
  readonly added: readonly number[];
}

export interface Authorship {
  readonly shares: readonly Share[];
  /** By path, how many added lines none of a file's authors wrote, where that can be known. */
  readonly unexplained: ReadonlyMap<string, number>;
}

/** One task's part in one changed file. */
interface Share {
  readonly task: DetailedTask;
  readonly written: WrittenFile;
  readonly file: ChangedFile;
  /** The added lines that it wrote, or of a pure deletion the lines that it took out. */
  readonly lines: readonly number[];
}

/** The clocks of a log and of git may differ. */
const CLOCK_SLACK_MS = 5 * 60_000;
/** With fewer lines in common than this, the rest of what the task wrote must be there too. */
const ENOUGH_LINES = 3;
/** This many are no accident, whatever else the task wrote. */
const MANY_LINES = 10;
/** Of the files that hold a common line, only the last are looked at. */
const MOST_WRITERS = 30;
/** Near the most that a task keeps. */
const SAMPLED_LINES = 900;
const SHORTEST_HASH = 7;

const NO_LINES: FileLines = { held: new Set(), added: [] };

type Source = Pick<Share, "task" | "written">;

export class Authors {
  readonly #byName: Map<string, Source[]>;
  readonly #byLine = new Map<number, Source[]>();
  /** Any attempt at a change takes out the same lines, so they link only an edit that adds none. */
  readonly #byRemoval = new Map<number, Source[]>();
  readonly #byHash = new Map<string, DetailedTask[]>();

  constructor(tasks: readonly DetailedTask[]) {
    const sources = tasks.flatMap((task) => task.detail.files.map((written) => ({ task, written })));
    this.#byName = groupBy(sources, ({ task, written }) => `${task.session} ${fileName(written.path)}`);
    for (const source of sources) {
      const { lines, removed = [] } = source.written;
      const [index, own] = sureLines(source.written) === 0 && removed.length > 0
        ? [this.#byRemoval, removed]
        : [this.#byLine, lines];
      for (const line of own) getOrAdd(index, line, () => []).push(source);
    }
    for (const task of tasks) {
      for (const hash of task.detail.commits) {
        getOrAdd(this.#byHash, hash.slice(0, SHORTEST_HASH), () => []).push(task);
      }
    }
  }

  /** Every line that can link a task. */
  get lines(): ReadonlySet<number> {
    return new Set([...this.#byLine.keys(), ...this.#byRemoval.keys()]);
  }

  /** `lines` is by path. `since` is when the change before this one was made. */
  of(change: Change, lines: ReadonlyMap<string, FileLines>, since: number): Authorship {
    const linesOf = ({ path }: ChangedFile): FileLines => lines.get(path) ?? NO_LINES;
    const shares = this.#shares(change, linesOf, since);
    const unexplained = [...groupBy(shares, ({ file }) => file)]
      .map(([file, own]) => [file.path, unexplainedLines(own, linesOf(file))] as const);
    return { shares, unexplained: new Map(unexplained) };
  }

  #shares(change: Change, linesOf: (file: ChangedFile) => FileLines, since: number): Share[] {
    const isInTime = (task: DetailedTask): boolean => startOf(task) <= change.time + CLOCK_SLACK_MS;
    const byContent = likeliest(
      change.files.flatMap((file) => this.#matches(file, linesOf(file))).filter(({ task }) => isInTime(task)),
      linesOf,
    );
    const committers = this.#byHash.get(change.hash?.slice(0, SHORTEST_HASH) ?? "")
      ?.filter(({ detail }) => detail.commits.some((hash) => change.hash!.startsWith(hash))) ?? [];
    const linked = new Set([...byContent.map(({ task }) => task), ...committers]);
    const byFile = groupBy(byContent, ({ file }) => file);
    const sessions = [...groupBy(linked, ({ session }) => session)].map(([session, tasks]) => ({
      session,
      root: rootOf(byContent, session),
      from: Math.min(since, ...tasks.map(startOf)),
    }));
    return change.files.flatMap((file) => {
      const found = byFile.get(file) ?? [];
      // A short line or a script leaves nothing to match. The sessions that are linked answer for those.
      const others = sessions.flatMap(({ session, root, from }) =>
        (this.#byName.get(`${session} ${fileName(file.path)}`) ?? []).filter(({ task, written }) => {
          const isHere = root === undefined ? isAt(written, file.path) : written.path === root + file.path;
          if (!isHere || found.some((share) => share.task === task)) return false;
          const isUnmatchable = sureLines(written) === 0 || written.isOpaque === true;
          return linked.has(task)
            ? isUnmatchable || file.addedCount < ENOUGH_LINES && found.length === 0
            : isUnmatchable && startOf(task) >= from && startOf(task) <= change.time;
        })
      );
      return [...found, ...others.map((source) => ({ ...source, file, lines: [] }))];
    });
  }

  #matches(file: ChangedFile, { held }: FileLines): Share[] {
    const found = new Map<Source, number[]>();
    const added = file.added.filter((line) => !held.has(line));
    for (const [index, lines] of [[this.#byLine, added], [this.#byRemoval, file.removed]] as const) {
      for (const line of lines) {
        for (const source of index.get(line)?.slice(-MOST_WRITERS) ?? []) {
          getOrAdd(found, source, () => []).push(line);
        }
      }
    }
    return [...found].flatMap(([source, lines]) => {
      // Under another name it must be most of both files: a move, and not a borrowed passage.
      const isMoved = lines.length >= 2 * ENOUGH_LINES &&
        2 * lines.length > Math.max(source.written.lines.length, file.added.length);
      return isAt(source.written, file.path) || file.from !== null && isAt(source.written, file.from) ||
          isMoved
        ? [{ ...source, file, lines }]
        : [];
    });
  }
}

function sureLines({ lines, guessed = 0 }: WrittenFile): number {
  return lines.length - guessed;
}

function isAt({ path }: WrittenFile, fromRoot: string): boolean {
  return path === fromRoot || path.endsWith(`/${fromRoot}`);
}

/** What a session's log has in front of the repository's paths. */
export function rootOf(shares: readonly Share[], session: string | null): string | undefined {
  const share = shares.find(({ task, written, file }) =>
    task.session === session && isAt(written, file.path)
  );
  return share?.written.path.slice(0, -share.file.path.length);
}

/** Tasks take the lines in turn, the best match first. One that has little left to explain only wrote like lines. */
function likeliest(shares: readonly Share[], linesOf: (file: ChangedFile) => FileLines): Share[] {
  const sizeOf = (some: readonly Share[]): number => sum(some, ({ lines }) => lines.length);
  const ranked = [...groupBy(shares, ({ task }) => task)].sort(([a, own], [b, theirs]) =>
    sizeOf(theirs) - sizeOf(own) || Number(a.parentTask !== null) - Number(b.parentTask !== null) ||
    startOf(b) - startOf(a)
  );
  const taken = new Map<ChangedFile, Set<number>>();
  const kept = new Map<string, Share[]>();
  for (const [task, own] of ranked) {
    // A subagent's lines are its parent's too.
    const isDelegate = kept.has(task.parentTask ?? "");
    const fresh = sum(
      own,
      ({ file, lines }) =>
        isDelegate ? lines.length : sum(lines, (line) => Number(!taken.get(file)?.has(line))),
    );
    const ofTask = fresh /
      sum(own, (share) => Math.max(share.lines.length, dueLines(share, linesOf(share.file))));
    const ofChange = fresh /
      Math.max(1, sum(own, ({ file }) => linesOf(file).added.length || file.removedCount));
    const isAuthor = fresh >= MANY_LINES ||
      (fresh >= ENOUGH_LINES
        ? ofTask >= 0.25 || ofChange >= 0.5
        : ofTask >= 0.5 || ofChange >= 1 && ofTask >= 0.1);
    if (!isAuthor) continue;
    kept.set(task.id, own);
    for (const { file, lines } of own) {
      const held = getOrAdd(taken, file, () => new Set());
      for (const line of lines) held.add(line);
    }
  }
  return [...kept.values()].flat();
}

/** How many of a task's lines had yet to reach the file. */
function dueLines({ written }: Share, { held }: FileLines): number {
  const sure = written.lines.slice(0, sureLines(written));
  return sure.length === 0
    ? (written.removed ?? written.lines).length
    : count(sure, (line) => !held.has(line));
}

/** None where it cannot be known: a script changed the file, a formatter wrapped it, or its lines were sampled. */
function unexplainedLines(shares: readonly Share[], { held, added }: FileLines): number {
  const isSampled = ({ detail }: DetailedTask): boolean =>
    sum(detail.files, ({ lines }) => lines.length) > SAMPLED_LINES;
  if (shares.some(({ task, written }) => written.isOpaque || written.guessed || isSampled(task))) return 0;
  const [all, known] = [new Set(added), new Set(shares[0]!.file.added.filter((line) => !held.has(line)))];
  return known.isSubsetOf(all) ? all.size - known.size : 0;
}
