/** What the stored runs of some tasks show of one file, as those tasks left it. */
import { groupBy } from "../../base/collections.ts";
import type { SessionSummary } from "../evaluate.ts";
import { covers } from "../runs/covering.ts";
import { fromRoot, mayReach, surelyReaches } from "../runs/run_reach.ts";
import type { Ground } from "../runs/verification.ts";
import { type Cause, type Evidence, EVIDENCE_WEIGHTS, type Task, type TaskDetail } from "../task.ts";
import { KEPT } from "../work/course.ts";
import { isSource } from "../work/files.ts";

export type DetailedTask = Task & { readonly detail: TaskDetail };

/** A task, or a check that a session ran outside any task, which has no id. */
export type Activity =
  & Pick<
    DetailedTask,
    "session" | "project" | "branch" | "source" | "startedAt" | "outcome" | "cause" | "evidence" | "detail"
  >
  & { readonly id: string | null };

/** Work that bears on the code in question. */
export interface Witness {
  readonly task: Activity;
  /** What its log has in front of a path from the repository's root. */
  readonly root: string;
  /** Whether it wrote some of that code. */
  readonly isAuthor: boolean;
}

/** A test run, a build or a type check, or an edit that silenced tests. */
export interface Run {
  readonly witness: Witness;
  readonly evidence: Evidence;
  /** With its paths from the repository's root, as "/". Null where none was stored. */
  readonly ground: Ground | null;
  readonly at: StepTime;
  /** Whether it is a failure that the work must answer for. */
  readonly isRed: boolean;
}

interface TestedState {
  readonly verdict: "verified" | "red" | "stale" | "unverified";
  /** The last run that covered the file. */
  readonly run: Run | null;
  readonly isEditedAfter: boolean;
}

/** Epoch milliseconds, and the place in its task for steps of one time. */
type StepTime = readonly [time: number, index: number];

/** Under any other cause, a failure was looked at and is not held against the task. */
const ANSWERABLE: readonly Cause[] = [
  "tests_failed",
  "build_failed",
  "typecheck_failed",
  "tests_tampered",
  "rejected",
  "reverted",
  "interrupted",
];
const MOST_LATER_RUNS = 300;

/** The edits and runs of some tasks, in order. A task that went on editing after `until` is read up to there. */
export class RunHistory {
  readonly #edits = new Map<Activity, ReadonlyMap<string, StepTime>>();
  readonly #byTask = new Map<Activity, readonly Run[]>();
  /** Those that can speak for another task's files, oldest first. */
  readonly #runs: readonly Run[];

  constructor(witnesses: readonly Witness[], until: number = Infinity) {
    for (const witness of witnesses) {
      const { edits, runs } = stepsOf(witness, until);
      this.#edits.set(witness.task, edits);
      this.#byTask.set(witness.task, runs);
    }
    this.#runs = [...this.#byTask.values()].flat().sort((a, b) => order(a.at, b.at)).slice(-MOST_LATER_RUNS);
  }

  /** `authors` gives the file's path in the log of each task that wrote it. `changedAt` is a later change by no task. */
  stateOf(file: string, authors: ReadonlyMap<DetailedTask, string>, changedAt: number | null): TestedState {
    const path = `/${file}`;
    // A task holds its subagents' edits and runs, and what came after them.
    const ids = new Set(authors.keys().map(({ id }) => id));
    const files = new Map(authors.entries().filter(([{ parentTask }]) => !ids.has(parentTask ?? "")));
    const [author, written] = [...files].map(([task, logged]) =>
      [task, this.#edits.get(task)!.get(logged)!] as const
    )
      .reduce((a, b) => order(b[1], a[1]) > 0 ? b : a);
    const edited: StepTime = changedAt !== null && changedAt > written[0] ? [changedAt, Infinity] : written;
    const isAfter = (run: Run): boolean => order(run.at, edited) > 0;
    const own = new Set<Activity>(files.keys());
    const covering = [
      ...[...files.keys()].flatMap((task) => this.#byTask.get(task)!).filter((run) =>
        mayReach(run.ground, path) || isRedOfAll(run)
      ),
      // Another task's failure is its own code's.
      ...this.#runs.filter((run) =>
        isGreen(run) && !own.has(run.witness.task) && run.ground !== null && surelyReaches(run.ground, path)
      ),
    ].sort((a, b) => order(a.at, b.at));
    // Edits after a failure answer it only once it is run again, or once other hands have been at the file.
    const failures = covering.filter((run) =>
      (run.isRed || run.evidence.standing === "doubtful") &&
      (isAfter(run) || edited === written && run.witness.task === author) && !this.#isCleared(run, path)
    );
    const failure = failures.findLast(({ isRed }) => isRed) ?? failures.at(-1);
    if (failure) {
      return {
        verdict: failure.isRed ? "red" : "unverified",
        run: failure,
        isEditedAfter: !isAfter(failure),
      };
    }
    const green = mostTelling(covering.filter((run) => isGreen(run) && isAfter(run)));
    if (green) return { verdict: "verified", run: green, isEditedAfter: false };
    // A run from before the file's first author began knew nothing of this work.
    const began = Math.min(...[...files.keys()].map(startOf));
    const run = mostTelling(covering.filter((run) => !isAfter(run) && run.at[0] >= began)) ?? null;
    return { verdict: run ? "stale" : "unverified", run, isEditedAfter: run !== null };
  }

  /** By the same run again, or by a later task's whole run of the same kind. Within a task, its own rules have decided. */
  #isCleared({ at, ground, evidence: { kind }, witness }: Run, path: string): boolean {
    return this.#runs.some((later) => {
      if (!isGreen(later) || later.witness === witness || order(later.at, at) <= 0) return false;
      if (later.ground === null || ground === null) return later.evidence.kind === kind;
      return covers(later.ground, ground) ||
        later.evidence.kind === kind && later.ground.scope.targets.length === 0 &&
          surelyReaches(later.ground, path);
    });
  }
}

/** The green checks of sessions that had begun no task. A task's evidence holds those that came after it. */
export function checksAlone(
  sessions: readonly Pick<SessionSummary, "id" | "parent" | "project" | "source" | "greenChecks">[],
  tasks: readonly Pick<Task, "session" | "startedAt">[],
): Activity[] {
  const bySession = groupBy(tasks, ({ session }) => session);
  const blank = { request: "", omittedEvents: 0, files: [], commits: [] };
  return sessions.filter(({ parent }) => parent === null).flatMap((
    { id: session, project, source, greenChecks = [] },
  ) =>
    greenChecks.filter(({ time }) =>
      !bySession.get(session)?.some((task) => startOf(task) <= Date.parse(time))
    )
      .map(({ time, branch, ...check }): Activity => ({
        id: null,
        session,
        project,
        branch,
        source,
        startedAt: time,
        outcome: "passed",
        cause: "verified",
        detail: { ...blank, events: [{ kind: "run", time, text: "", line: null }] },
        evidence: [{
          ...check,
          result: "passed",
          standing: "decisive",
          weight: EVIDENCE_WEIGHTS[check.kind],
          masked: false,
          session,
          source,
          line: null,
          call: null,
          command: check.ground?.runner ?? null,
          quote: "",
        }],
      }))
  );
}

function isGreen({ evidence }: Run): boolean {
  return evidence.result === "passed";
}

function mostTelling(runs: readonly Run[]): Run | undefined {
  return runs.findLast(({ evidence }) => evidence.kind === "test") ?? runs.at(-1);
}

export function startOf({ startedAt }: Pick<Task, "startedAt">): number {
  return Date.parse(startedAt ?? "") || 0;
}

export function changesSource({ detail, project }: Pick<DetailedTask, "detail" | "project">): boolean {
  return detail.files.some(({ path }) => isSource(path, project));
}

function order(a: StepTime, b: StepTime): number {
  return a[0] - b[0] || a[1] - b[1];
}

function stepsOf(witness: Witness, until: number): { edits: Map<string, StepTime>; runs: Run[] } {
  const { task, root } = witness;
  const { events, files } = task.detail;
  let time = startOf(task);
  const positions = events.map((
    event,
    index,
  ): StepTime => [time = Math.max(time, Date.parse(event.time ?? "") || 0), index]);
  const isEdit = (index: number): boolean =>
    events[index]!.kind === "edit" && isSource(events[index]!.text, task.project);
  const firstEdit = events.findIndex((_, index) => isEdit(index));
  const resumed = events.findIndex((_, index) => isEdit(index) && positions[index]![0] > until);
  const end = resumed > firstEdit ? resumed : events.length;
  // What a long task's course leaves out came before its last events.
  const gap = positions[task.detail.omittedEvents > 0 ? KEPT.first - 1 : 0] ?? [time, 0];
  const inGap = (step: number): StepTime => [gap[0], gap[1] + step];
  const edits = new Map(files.map(({ path }) => [path, inGap(0.5)]));
  const placeOf = (source: string | undefined, line: number | null): string =>
    `${source ?? task.source}:${line}`;
  events.slice(0, end).forEach(({ kind, text }, index) =>
    kind === "edit" && edits.set(text, positions[index]!)
  );
  const lastEdit = [...edits.values()].reduce((a, b) => order(a, b) > 0 ? a : b, [0, 0]);
  const indices = groupBy(
    events.keys(),
    (index) => events[index]!.kind === "run" ? placeOf(events[index]!.source, events[index]!.line) : "",
  );
  const isCut = end < events.length;
  const checks = task.evidence.flatMap((evidence) => {
    if (!isTelling(evidence, task, isCut)) return [];
    const index = indices.get(placeOf(evidence.source, evidence.line))?.at(-1);
    const at = index === undefined
      ? inGap(evidence.standing === "decisive" ? 0.75 : 0.25)
      : positions[index]!;
    if (at[1] >= end) return [];
    // A green run that still stands was followed by no edit that matters, at most by one to a comment.
    const stands = !isCut && evidence.standing === "decisive" && evidence.result === "passed";
    return [{
      evidence,
      at: stands && order(lastEdit, at) > 0 ? [lastEdit[0], lastEdit[1] + 0.1] as const : at,
    }];
  });
  const runs = checks.map(({ evidence, at }, index): Run => ({
    witness,
    evidence,
    at,
    ground: evidence.ground ? fromRoot(evidence.ground, root) : null,
    isRed: evidence.result === "failed" &&
      (evidence.standing === "decisive"
        ? ANSWERABLE.includes(task.cause)
        : evidence.standing === "superseded" && index === checks.length - 1),
  }));
  return { edits, runs };
}

/** A run that a later one replaced matters only where that one came too late. */
function isTelling({ kind, result, standing }: Evidence, { outcome }: Activity, isCut: boolean): boolean {
  const isCheck = kind === "typecheck"
    ? result === "failed" || outcome === "passed"
    : /^(?:test|build|tampering)$/.test(kind);
  return isCheck && (standing === "superseded" ? isCut : /^(?:decisive|stale|doubtful)$/.test(standing));
}

/** A failure that reaches none of its task's files, such as a dependent package's, is held against them all. */
function isRedOfAll(run: Run): boolean {
  const { task, root } = run.witness;
  return run.isRed &&
    !task.detail.files.some(({ path }) =>
      isSource(path, task.project) && mayReach(run.ground, `/${path.slice(root.length)}`)
    );
}
