/** The rules that turn a task's traced lines into its fate. */
import { count, getOrAdd, tally, unique } from "../../base/collections.ts";
import { fileName } from "../shell/paths.ts";
import type { Fate, FateState } from "../task.ts";
import type { Commit } from "./commit.ts";
import type { History } from "./history.ts";
import {
  earlyRemoverOf,
  removalOf,
  traceCuts,
  type TracedFile,
  type TracedLine,
  type Writing,
} from "./trace.ts";

/** A traced file, with what the repository shows of it apart from the commits. */
export interface FileInRepository extends TracedFile {
  /** Whether one would expect to find it committed: it is code, inside the repository, and not ignored. */
  readonly isExpected: boolean;
  /** The lines that it had before the task or, where that cannot be told, has in the end. Null: no such file, or not read. */
  readonly content: ReadonlySet<number> | null;
}

/** What the rules need beside the task. */
interface Hindsight {
  readonly history: History;
  readonly successors: Successors;
  /** The clone shows nothing that happened after this moment. */
  readonly knownUntil: number;
  /** How long code has to ship, and then to stay, in milliseconds. */
  readonly wait: number;
}

export interface FateFound {
  readonly fate: Fate;
  /** The commit that undid it, or else the one that shipped it. */
  readonly reference: string | null;
  /** When time alone will change it, in epoch milliseconds. */
  readonly due: number | null;
}

/** With fewer lines, a match could be chance and a loss a trifle. */
export const FEWEST_LINES = 3;
const MOST_COMMITS = 20;
const UNDOES = /^(?:\[[^\]]*\] ?|\w+(?:\([^)]*\))?!?: )?(?:revert|roll ?back|back ?out|undo)\b/i;

/** What later tasks did to earlier ones' lines. */
export class Successors {
  readonly #removers = new Map<number, { writing: Writing; name: string }[]>();
  readonly #rewriters = new Map<string, Writing[]>();

  constructor(writings: Iterable<Writing>) {
    for (const writing of writings) {
      for (const { path, removed = [], isWhole } of writing.files) {
        const remover = { writing, name: fileName(path) };
        for (const line of removed) getOrAdd(this.#removers, line, () => []).push(remover);
        if (isWhole) getOrAdd(this.#rewriters, `${writing.task.session}\n${path}`, () => []).push(writing);
      }
    }
  }

  /** Whether a later task took the line out, or the same session went on to replace or delete its file. */
  replaced(earlier: Writing, path: string, line: number): boolean {
    const isLater = (writing: Writing): boolean =>
      writing !== earlier && writing.end > earlier.end && writing.start <= earlier.horizon;
    return (this.#removers.get(line) ?? []).some(({ writing, name }) =>
      name === fileName(path) && isLater(writing)
    ) ||
      (this.#rewriters.get(`${earlier.task.session}\n${path}`) ?? []).some(isLater);
  }
}

/** Whether a commit's message says that it undoes something. A merge's own subject says nothing. */
export function saysItUndoes({ subject, body }: Pick<Commit, "subject" | "body">): boolean {
  return UNDOES.test(subject) || subject.startsWith("Merge") && UNDOES.test(body) ||
    body.startsWith("This reverts commit ");
}

/** Null where the task left too little to follow. */
export function fateOf(
  writing: Writing,
  files: readonly FileInRepository[],
  witness: Hindsight,
): FateFound | null {
  const { history, knownUntil, wait } = witness;
  const hasGap = history.hasGapAfter(writing.start, writing.files);
  const lines = files.flatMap(({ lines }) => lines);
  const lost = files.flatMap((file) => lostLines(file, writing, witness));
  const arrived = lines.filter(hasArrived);
  const present = hasGap ? count(files.flatMap(linesInContent), (line) => !hasArrived(line)) : 0;
  const shipped = arrived.length + present;
  const counts = { written: shipped + lost.length, shipped, surviving: shipped };
  const open = () => ({ commits: commitsHolding(lines, null), shippedIn: null, ...counts });
  if (shipped >= FEWEST_LINES && shipped >= lost.length) {
    // Its lines are there, but not the commit that brought them, nor what happened since.
    if (present > arrived.length) {
      return { fate: { state: "shipped", ...open() }, reference: null, due: null };
    }
    const found = afterShipping(writing, arrived, counts, witness);
    if (found !== null) return found;
  }
  const held = lines.filter((line) => line.holders.length > 0 && !hasArrived(line));
  const written = shipped + unique([...held, ...lost]).length;
  const undoing = mostOf(held.map((line) => earlyRemoverOf(line, writing.horizon, history)), written);
  if (undoing !== null && saysItUndoes(undoing)) {
    return {
      fate: { state: "reverted", ...open(), written, revertedAt: timeOf(undoing) },
      reference: undoing.hash,
      due: null,
    };
  }
  if (lost.length >= FEWEST_LINES) {
    const due = writing.end + wait;
    const state = hasGap || knownUntil < due ? "pending" : "dropped";
    return { fate: { state, ...open() }, reference: null, due: state === "pending" && !hasGap ? due : null };
  }
  // A small fix or a deletion has few lines of its own, and is followed by those that it took out as well.
  const cuts = traceCuts(writing, history);
  const changed = [...arrived, ...cuts.filter(hasArrived)];
  const all = { written: changed.length + lost.length, shipped: changed.length };
  return changed.length > lost.length && 2 * changed.length >= cuts.length
    ? afterShipping(writing, changed, all, witness)
    : null;
}

/** Null where no commit brought two of the lines, so that each may have come by chance. */
function afterShipping(
  writing: Writing,
  arrived: readonly TracedLine[],
  { written, shipped }: Pick<Fate, "written" | "shipped">,
  { history, knownUntil, wait }: Hindsight,
): FateFound | null {
  const [main, brought = 0] = tally(arrived.map(({ arrival }) => arrival!.commit))[0] ?? [];
  if (main === undefined || brought < 2) return null;
  const due = main.time + wait;
  const fate = (state: FateState, gone: readonly unknown[]): Fate => ({
    state,
    commits: commitsHolding(arrived, main),
    shippedIn: main.hash,
    written,
    shipped,
    surviving: shipped - gone.length,
  });
  const goneInTheEnd = arrived.flatMap((line) => {
    const removal = removalOf(line, writing.horizon, history);
    return removal === null
      ? []
      : { commit: removal.commit, isRenamed: removal.file.renamed?.has(line.line) };
  });
  const undoing = mostOf(goneInTheEnd.map(({ commit }) => commit), shipped);
  if (undoing !== null && (saysItUndoes(undoing) || undoing.time <= due && isInverse(undoing, main))) {
    return {
      fate: { ...fate("reverted", goneInTheEnd), revertedAt: timeOf(undoing) },
      reference: undoing.hash,
      due: null,
    };
  }
  const gone = goneInTheEnd.filter(({ commit, isRenamed }) => commit.time <= due && !isRenamed);
  if (knownUntil < due) return { fate: fate("shipped", gone), reference: main.hash, due };
  const state = 2 * gone.length > shipped
    ? "reworked"
    : history.hasGapAfter(main.time, writing.files)
    ? "shipped"
    : "kept";
  return { fate: fate(state, gone), reference: main.hash, due: null };
}

function timeOf({ time }: Commit): string {
  return new Date(time).toISOString();
}

function hasArrived({ arrival }: TracedLine): boolean {
  return arrival !== undefined;
}

/** Whether what was found should replace the fate held. A clone that knows less takes nothing back. */
export function isNews(held: Fate | null, found: FateFound | null, now: number): boolean {
  if (held === null) return found !== null;
  if (held.state === "pending") return true;
  const isForLackOfHistory = found?.fate.state === "pending" || found?.fate.state === "shipped"
    ? (found.due ?? 0) <= now
    : false;
  if (held.shippedIn === null) return !isForLackOfHistory || found?.fate.state === "shipped";
  return Boolean(found?.fate.shippedIn) && (held.state === "shipped" || !isForLackOfHistory);
}

function linesInContent({ lines, content }: FileInRepository): TracedLine[] {
  return lines.filter(({ line, isGuess }) => !isGuess && content?.has(line));
}

/** The lines that should have reached the default branch, and have not. */
function lostLines(
  file: FileInRepository,
  writing: Writing,
  { history, successors }: Hindsight,
): TracedLine[] {
  const holders = unique(file.lines.flatMap(({ holders }) => holders.map(({ commit }) => commit.hash)));
  // What the task itself committed of a file is what it meant to leave there.
  const isSettled = holders.some((hash) => writing.commits.some((printed) => hash.startsWith(printed)));
  return file.lines.filter((traced) => {
    const { line, arrival, isGuess } = traced;
    if (arrival !== undefined || file.content?.has(line)) return false;
    const isCommitted = traced.holders.length > 0;
    if (!isCommitted && (isGuess || isSettled || !file.isExpected && holders.length === 0)) return false;
    // Its commit was merged without it, so it was taken out on the way.
    if (traced.holders.some(({ commit }) => history.merged.has(commit.hash))) return false;
    return !successors.replaced(writing, file.written.path, line) &&
      earlyRemoverOf(traced, writing.horizon, history) === null;
  });
}

/** The commit that took out most of some lines, if one did. */
function mostOf(removers: readonly (Commit | null)[], total: number): Commit | null {
  const [commit = null, lines = 0] = tally(removers.filter((commit) => commit !== null))[0] ?? [];
  return lines >= 2 && 2 * lines > total ? commit : null;
}

/** Whether a commit does nothing but put files back as they were before another. Deleting alone may be tidying. */
function isInverse(later: Commit, earlier: Commit): boolean {
  const before = new Map(earlier.files!.map((file) => [file.path, file]));
  const isBack = later.files!.every(({ path, after }) => before.get(path)?.before === after);
  return isBack && (later.files!.length === before.size || later.files!.some(({ after }) => after !== null));
}

/** Oldest first. A commit with one of the lines, of many, has it by chance. */
function commitsHolding(lines: readonly TracedLine[], shippedIn: Commit | null): string[] {
  const holders = lines.flatMap(({ holders, arrival }) =>
    unique(
      holders.filter((change) =>
        change === arrival || change.step < 0 && change.commit.time <= (arrival?.commit.time ?? Infinity)
      )
        .map(({ commit }) => commit),
    )
  );
  return tally(holders).filter(([commit, held]) =>
    commit === shippedIn || held >= Math.max(2, lines.length / (shippedIn === null ? 4 : 20))
  )
    .slice(0, MOST_COMMITS).map(([commit]) => commit).sort((a, b) =>
      a.time - b.time || a.parents.length - b.parents.length
    )
    .map(({ hash }) => hash);
}
