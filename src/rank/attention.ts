/** What still needs a person: work that went wrong, and that nothing since has put right. */
import { byText, getOrAdd } from "../base/collections.ts";
import type { SessionSummary } from "../evidence/evaluate.ts";
import { covers } from "../evidence/runs/covering.ts";
import type { Cause, Evidence, TaskSummary } from "../evidence/task.ts";
import { counted, oneLine } from "../text/plain.ts";
import { timeOf } from "./select.ts";

/** The gravest first. `unverified` is work that has not shipped, and is listed only on request. */
export const ATTENTION_KINDS = [
  "false_claim",
  "tampered_tests",
  "left_red",
  "reverted",
  "shipped_unverified",
  "unverified",
] as const;
export type AttentionKind = (typeof ATTENTION_KINDS)[number];

export interface Attention {
  /** The task's id. */
  readonly task: string;
  readonly kind: AttentionKind;
  /** What is wrong, in a sentence. */
  readonly summary: string;
  readonly goal: string;
  readonly project: string | null;
  readonly repository: string | null;
  readonly branch: string | null;
  readonly person: string | null;
  readonly endedAt: string | null;
  /** The run that is still red, and the tests that it names. */
  readonly command: string | null;
  readonly failures: readonly string[];
}

export interface AttentionOptions {
  /** Also list unverified code that has not shipped. */
  readonly withUnverified?: boolean;
  /** Their checks outside any task count too, up to this moment. */
  readonly sessions?: readonly Pick<SessionSummary, "id" | "project" | "greenChecks">[];
  readonly until?: number | null;
}

const RED_CAUSES: readonly Cause[] = ["tests_failed", "build_failed", "typecheck_failed", "lint_failed"];
const UNVERIFIED_CAUSES: readonly Cause[] = [
  "no_verification",
  "stale_pass",
  "static_only",
  "result_unreadable",
  "runner_error",
  "doubtful_failure",
  "interrupted",
  "in_progress",
];
/** The gravest first. */
const RED_WORDS = { test: "Tests", build: "Build", typecheck: "Type check", lint: "Lint" } as const;
/** Of the green runs after a task, the nearest distinct ones are enough, and keep the search linear. */
const MOST_GREEN_RUNS = 200;

type CheckRun = Evidence & { readonly kind: keyof typeof RED_WORDS };
type GreenRun = Pick<Evidence, "kind" | "ground">;
type PlacedTask = Pick<TaskSummary, "id" | "session" | "project" | "repository" | "branch">;

/** The green runs that came after some moment, by the places where they count. */
class GreenRuns {
  readonly #byPlace = new Map<string, Map<string, GreenRun>>();

  add(run: GreenRun, where: PlacedTask): void {
    const own = withinProject(run, where.project);
    const key = JSON.stringify([own.kind, own.ground]);
    for (const place of placesOf(where)) {
      const runs = getOrAdd(this.#byPlace, place, () => new Map<string, GreenRun>());
      runs.delete(key);
      runs.set(key, own);
      if (runs.size > MOST_GREEN_RUNS) runs.delete(runs.keys().next().value!);
    }
  }

  countingFor(task: TaskSummary): GreenRun[] {
    return clearedFrom(task).flatMap((place) => [...this.#byPlace.get(place)?.values() ?? []]);
  }
}

/** The tasks whose evidence `attentionOf` needs: those in doubt, and those after them that may have put them right. */
export function evidenceNeeded(tasks: readonly TaskSummary[], options: AttentionOptions = {}): string[] {
  const inDoubt = new Set<string>();
  return oldestFirst(tasks).filter((task) => {
    if (kindOf(task, options) !== null) { for (const place of clearedFrom(task)) inDoubt.add(place); }
    return placesOf(task).some((place) => inDoubt.has(place));
  }).map(({ id }) => id);
}

/** One item for each task that needs a person: the gravest kind first, then the newest. */
export function attentionOf(
  tasks: readonly TaskSummary[],
  evidence: ReadonlyMap<string, readonly Evidence[]>,
  options: AttentionOptions = {},
): Attention[] {
  const greenSince = new GreenRuns();
  const checks = checksOutsideTasks(tasks, options);
  const repaired = new Set<string>();
  const found: Attention[] = [];
  for (const task of oldestFirst(tasks).reverse()) {
    while (checks.length > 0 && checks.at(-1)!.time > (timeOf(task) ?? Infinity)) {
      const { run, where } = checks.pop()!;
      greenSince.add(run, where);
    }
    const runs = (evidence.get(task.id) ?? []).filter(isRun);
    const kind = repaired.has(task.id) ? null : kindOf(task, options);
    if (kind !== null) found.push(...stillOpen(task, kind, runs, greenSince.countingFor(task)));
    if (task.follows && (task.outcome === "passed" || repaired.has(task.id))) repaired.add(task.follows);
    // A pass that was won by silencing tests puts nothing right.
    if (task.cause === "tests_tampered") continue;
    for (const run of runs.filter(({ result, standing }) => result === "passed" && standing !== "baseline")) {
      greenSince.add(run, task);
    }
  }
  return found.sort((a, b) => ATTENTION_KINDS.indexOf(a.kind) - ATTENTION_KINDS.indexOf(b.kind));
}

/** Oldest first. */
function checksOutsideTasks(
  tasks: readonly TaskSummary[],
  { sessions = [], until }: AttentionOptions,
): { time: number; run: GreenRun; where: PlacedTask }[] {
  const repositories = new Map(tasks.map(({ project, repository }) => [project, repository ?? null]));
  return sessions.flatMap(({ id, project, greenChecks = [] }) =>
    greenChecks.map(({ time, branch, ...run }) => ({
      time: Date.parse(time),
      run,
      where: { id, session: id, project, repository: repositories.get(project) ?? null, branch },
    }))
  ).filter(({ time }) => time <= (until ?? Infinity)).sort((a, b) => a.time - b.time);
}

/** Without subagents' tasks, whose edits and runs are in their parent's too. */
function oldestFirst(tasks: readonly TaskSummary[]): TaskSummary[] {
  const ids = new Set(tasks.map(({ id }) => id));
  return tasks.filter(({ parentTask }) => parentTask === null || !ids.has(parentTask))
    .map((task) => ({ task, time: timeOf(task) ?? 0 }))
    .sort((a, b) =>
      a.time - b.time || (a.task.line ?? 0) - (b.task.line ?? 0) ||
      // A pass at the very same moment is not shown to have come later.
      Number(b.task.outcome === "passed") - Number(a.task.outcome === "passed") ||
      byText(a.task.id, b.task.id)
    )
    .map(({ task }) => task);
}

/** What may be wrong with a task, before later work is looked at. */
function kindOf(task: TaskSummary, { withUnverified }: AttentionOptions): AttentionKind | null {
  const { cause, fate, work, alarms = [] } = task;
  if (cause === "reverted") return "reverted";
  if (task.outcome === "passed" || fate?.state === "dropped") return null;
  if (cause === "tests_tampered") return "tampered_tests";
  if (RED_CAUSES.includes(cause)) {
    return alarms.some(({ kind }) => kind === "CONTRADICTED_CLAIM") ? "false_claim" : "left_red";
  }
  if (!work?.files || task.changed === "prose") return null;
  if (cause === "no_verification" && hasShipped(task)) return "shipped_unverified";
  return withUnverified && UNVERIFIED_CAUSES.includes(cause) ? "unverified" : null;
}

function hasShipped({ fate }: TaskSummary): boolean {
  return fate?.state === "shipped" || fate?.state === "kept" || fate?.state === "reworked";
}

/** Where a task's green runs count: its session, its branch and its repository. */
function placesOf({ session, id, repository, project, branch }: PlacedTask): string[] {
  const home = repository ?? project ?? session ?? id;
  return [`session ${session ?? id}`, `branch ${home}\n${branch ?? ""}`, `repository ${home}`];
}

/** A run on another branch says nothing of a task's code until that code has shipped. */
function clearedFrom(task: TaskSummary): string[] {
  return placesOf(task).slice(0, hasShipped(task) ? 3 : 2);
}

function isRun(item: Evidence): item is CheckRun {
  return item.kind in RED_WORDS;
}

/** The same check in another worktree or clone is the same check. */
function withinProject(run: GreenRun, project: string | null): GreenRun {
  const { ground } = run;
  if (ground === undefined || project === null || !`${ground.scope.folder}/`.startsWith(`${project}/`)) {
    return run;
  }
  const folder = ground.scope.folder.slice(project.length + 1) || ".";
  return { ...run, ground: { ...ground, scope: { ...ground.scope, folder } } };
}

/** Where a privacy mode or an older muster kept no scope, any pass of the same kind will do. */
function clears(green: GreenRun, red: GreenRun): boolean {
  if (red.ground === undefined) return green.kind === red.kind;
  return green.ground !== undefined && covers(green.ground, red.ground);
}

function stillOpen(
  task: TaskSummary,
  kind: AttentionKind,
  runs: readonly CheckRun[],
  later: readonly GreenRun[],
): Attention[] {
  const item = (summary: string, red?: CheckRun): Attention[] => {
    const { id, goal, project, repository = null, branch = null, person = null, endedAt } = task;
    const run = { command: red?.step ?? red?.command ?? null, failures: red?.failures ?? [] };
    return [{ task: id, kind, summary, goal, project, repository, branch, person, endedAt, ...run }];
  };
  if (kind === "reverted" || kind === "tampered_tests") return item(task.reason);
  if (kind === "shipped_unverified" || kind === "unverified") {
    if (later.some((run) => run.kind === "test" || run.kind === "build")) return [];
    const files = `${counted(task.work!.files, "file")} changed`;
    if (kind === "shipped_unverified") return item(`${files} and shipped with no test or build run`);
    return item(
      `${files}. ${task.cause === "in_progress" ? "Nothing has passed since the last edit" : task.reason}`,
    );
  }
  const reds = runs.filter(({ result, standing }) => result === "failed" && standing === "decisive");
  if (reds.length === 0) return item(task.reason);
  const open = reds.filter((red) => !later.some((green) => clears(green, withinProject(red, task.project))));
  const [red] = Object.keys(RED_WORDS).flatMap((each) => open.findLast((run) => run.kind === each) ?? []);
  if (red === undefined) return [];
  const claim = task.alarms?.find((alarm) => alarm.kind === "CONTRADICTED_CLAIM")?.locations[0]?.quote;
  const said = claim === undefined ? "" : `Said "${oneLine(claim, 60).replace(/\.$/, "")}". `;
  return item(`${said}${RED_WORDS[red.kind]} left red: ${whatFailed(red)}`, red);
}

function whatFailed({ failures = [], errors = [], command, step, quote }: CheckRun): string {
  const [first] = failures;
  if (first === undefined) {
    return errors[0] ?? (command === null ? quote : `${quote} (${oneLine(step ?? command, 60)})`);
  }
  if (failures.length > 1) return `${first} and ${failures.length - 1} more`;
  return quote.includes(first) ? quote : first;
}
