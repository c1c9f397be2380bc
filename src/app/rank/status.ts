/** `muster status`: what needs a person, and how the period went. */
import { relative } from "node:path";
import type { Skipped } from "../../base/errors.ts";
import { DAY_MS, isoTime } from "../../base/time.ts";
import type { TaskSummary } from "../../evidence/task.ts";
import { type Mistake, recurringMistakes } from "../../lessons/mistakes.ts";
import { type Attention, attentionOf, type AttentionOptions, evidenceNeeded } from "../../rank/attention.ts";
import { spendingIn } from "../../rank/cost.ts";
import { delegatedParts } from "../../rank/observations.ts";
import type { Scoring } from "../../rank/scoring.ts";
import { selectTasks, sideOfPeriod, timeOf } from "../../rank/select.ts";
import { periodBefore, type Totals, totalsOf } from "../../rank/totals.ts";
import type { Context } from "../../sources/context.ts";
import { isInside } from "../../sources/files.ts";
import { loadPrices } from "../../sources/prices.ts";
import { readsFiles, type TaskQuery } from "./query.ts";
import { inThisRepository, type RepositoryRecord, sessionsInDomain } from "./this_repository.ts";
import { readTrackRecord } from "./track_record.ts";
import { wantedAgent, warnOfUnknownDomain } from "./weighed_record.ts";

interface StatusQuery extends TaskQuery {
  /** Every repository, though this is one. */
  readonly all?: boolean | undefined;
}

interface Period {
  /** Both are null for all time. */
  readonly days: number | null;
  readonly from: string | null;
  readonly to: string | null;
}

interface OpenWork {
  readonly attention: readonly Attention[];
  /** Null for all repositories. */
  readonly repository: string | null;
  readonly period: Period;
}

export interface StatusResult extends OpenWork {
  readonly totals: Totals;
  /** The period before. Null for all time. */
  readonly previous: Totals | null;
  /** The costliest mistake of the period that has not stopped. */
  readonly lesson: Mistake | null;
  readonly project: string | null;
  readonly domain: string | null;
  /** When the newest task up to the period's end ended. */
  readonly lastTaskAt: string | null;
  /** All that are on record here, at any time. */
  readonly sessions: number;
  /** Of other repositories, at any time. */
  readonly tasksElsewhere: number;
  /** The flags with which `failures` or `rank` counts the same tasks of the same source. */
  readonly sameTasksFlags: readonly string[];
  readonly skipped: readonly Skipped[];
}

const DEFAULT_DAYS = 7;

export async function readStatus(query: StatusQuery, context: Context): Promise<StatusResult> {
  const record = await recentRecord(query, context);
  const { tasks, sessions, scoring, tasksElsewhere, skipped } = record;
  const before = periodBefore(scoring);
  const bothPeriods = { ...scoring, periodDays: scoring.periodDays && 2 * scoring.periodDays };
  const recent = selectTasks(tasks, { ...bothPeriods, project: null, domain: null }).tasks;
  const spending = spendingIn(sessions, periodOf(bothPeriods).from);
  const prices = await loadPrices(context, [...spending, ...recent].flatMap(({ usage }) => usage ?? []));
  const totals = totalsOf(recent, spending, scoring, prices);
  // What has no date belongs to this period alone.
  const [datedTasks, datedSpending] = [
    recent.filter((task) => timeOf(task) !== null),
    spending.filter(({ time }) => time !== null),
  ];
  return {
    ...await openWork(record),
    totals,
    previous: before && totalsOf(datedTasks, datedSpending, before, prices),
    lesson: topLesson(record),
    project: scoring.project,
    domain: scoring.domain,
    lastTaskAt: lastTaskAt(totals.tasks > 0 ? recent : tasks, scoring),
    sessions: sessions.length,
    tasksElsewhere,
    sameTasksFlags: sameTasksFlags(query, record, recent, context),
    skipped,
  };
}

/** Left alone, the scoring commands take 30 days of every repository, and count subagents by themselves. */
function sameTasksFlags(
  query: StatusQuery,
  { scoring, root, tasksElsewhere }: RepositoryRecord,
  recent: readonly TaskSummary[],
  context: Context,
): string[] {
  const { cwd } = context.environment;
  const here = root === null || tasksElsewhere === 0
    ? null
    : isInside(root, cwd)
    ? relative(cwd, root) || "."
    : root;
  const differsByAgent = wantedAgent({}, context) !== undefined ||
    delegatedParts(selectTasks(recent, scoring).tasks, "project").size > 0;
  return Object.entries({
    "--period": `${scoring.periodDays ?? "all"}`,
    // They would add a date's own day to the period.
    "--as-of": query.asOf && scoring.periodDays !== null ? isoTime(scoring.asOf) : query.asOf,
    "--project": query.project ?? here,
    "--domain": scoring.domain,
    "--by": differsByAgent ? "project" : null,
  }).flatMap(([flag, value]) => value ? [flag, value] : []);
}

function topLesson(record: RepositoryRecord): Mistake | null {
  const since = periodOf(record.scoring).from ?? "";
  const sessions = sessionsInDomain(record).filter(({ endedAt }) => endedAt === null || endedAt >= since);
  return recurringMistakes(sessions, (time) => sideOfPeriod(time, record.scoring) === null)
    .find(({ stopped }) => stopped === null) ?? null;
}

function lastTaskAt(tasks: readonly TaskSummary[], scoring: Scoring): string | null {
  const upToTheEnd = selectTasks(tasks, { ...scoring, periodDays: null }).tasks;
  return isoTime(upToTheEnd.reduce((last, task) => Math.max(last, timeOf(task) ?? 0), 0) || null);
}

/** For an agent at work: what is red or unverified, whether or not it has shipped. */
export async function readOpenWork(
  query: StatusQuery & { readonly branch?: string | undefined },
  context: Context,
): Promise<OpenWork> {
  const open = await openWork(await recentRecord(query, context), { withUnverified: true });
  return { ...open, attention: open.attention.filter(({ branch }) => branch === (query.branch ?? branch)) };
}

async function recentRecord(query: StatusQuery, context: Context): Promise<RepositoryRecord> {
  const whole = await readTrackRecord(
    { ...query, period: query.period ?? DEFAULT_DAYS, sync: true },
    context,
  );
  await warnOfUnknownDomain(whole, context);
  const record = inThisRepository(whole, context, query.all);
  const { tasks, scoring } = record;
  // A week that is named by its last day ends with that day, or it would be eight days long.
  if (query.asOf !== undefined) return { ...record, scoring: { ...scoring, asOf: scoring.until! } };
  // Files that were named are wanted, however old they are.
  const showsAll = readsFiles(query) && query.period === undefined &&
    selectTasks(tasks, scoring).tasks.length === 0;
  return showsAll ? { ...record, scoring: { ...scoring, periodDays: null, until: null } } : record;
}

export async function openWork(record: RepositoryRecord, options: AttentionOptions = {}): Promise<OpenWork> {
  const { scoring, sessions, repository } = record;
  // Work in another folder or domain may have put a task right.
  const everywhere = { ...scoring, project: null, domain: null };
  // A revert is news when it is made, however old the task.
  const undone = record.tasks.filter((task) =>
    task.fate?.revertedAt !== undefined && sideOfPeriod(timeOf(task), scoring) === "older" &&
    sideOfPeriod(Date.parse(task.fate.revertedAt), scoring) === null
  );
  const tasks = [...undone, ...selectTasks(record.tasks, everywhere).tasks];
  const wanted = new Set(selectTasks(tasks, { ...scoring, periodDays: null }).tasks.map(({ id }) => id));
  const needed = evidenceNeeded(tasks, options);
  const evidence = needed.length === 0 ? new Map() : await record.evidenceOf(needed);
  const attention = attentionOf(tasks, evidence, { ...options, sessions, until: scoring.until }).filter((
    { task },
  ) => wanted.has(task));
  return { attention, repository, period: periodOf(scoring) };
}

function periodOf({ asOf, periodDays }: Scoring): Period {
  if (periodDays === null) return { days: null, from: null, to: null };
  return { days: periodDays, from: isoTime(Math.max(0, asOf - periodDays * DAY_MS)), to: isoTime(asOf) };
}
