/** `muster report`: the data from which the page computes its figures, under the privacy mode. */
import { unique } from "../../base/collections.ts";
import type { Skipped } from "../../base/errors.ts";
import type { PrivacyMode } from "../../base/privacy_mode.ts";
import { type Evidence, published, type Task, type TaskSummary } from "../../evidence/task.ts";
import { isHashed } from "../../ledger/privacy.ts";
import type { RecordedSession } from "../../lessons/records.ts";
import type { Attention } from "../../rank/attention.ts";
import { spendingIn, withCost } from "../../rank/cost.ts";
import { groupNamer } from "../../rank/groups.ts";
import { shareOf } from "../../rank/observations.ts";
import type { Scoring } from "../../rank/scoring.ts";
import { selectTasks, sideOfPeriod } from "../../rank/select.ts";
import type { TeamFinding } from "../../rank/team/finding.ts";
import { linkRecords, recordOf } from "../../rank/team/records.ts";
import { totalsOf } from "../../rank/totals.ts";
import type { Context } from "../../sources/context.ts";
import { loadPrices } from "../../sources/prices.ts";
import { withoutSecrets, withoutTokens } from "../../text/secrets.ts";
import { type Lessons, studyRecord } from "../lessons.ts";
import type { TaskQuery } from "../rank/query.ts";
import { openWork } from "../rank/status.ts";
import { assessLoadedTeam, loadTeam, teamRecord } from "../rank/team.ts";
import { inThisRepository, type RepositoryRecord, sessionsInDomain } from "../rank/this_repository.ts";
import { type Basis, type Sourced, type WeighedRecord, weighRecord } from "../rank/weighed_record.ts";
import { storiesOf, type Story } from "./stories.ts";

interface ReportQuery extends TaskQuery {
  /** Where the agents are defined. By default, in the current project. */
  readonly definitions?: string | undefined;
  /** Gives stories only to this many of the newest flagged sessions. */
  readonly sessions?: number | undefined;
}

export interface ReportTask extends TaskSummary {
  /** The tests or files that it left failing. */
  readonly failing?: readonly string[];
  /** Why it still needs a person. */
  readonly attention?: Pick<Attention, "kind" | "summary">;
}

export interface ReportTeam {
  /** The domains that each agent's definition claims, of those that tasks can show. */
  readonly claims: readonly { readonly agent: string; readonly domains: readonly string[] }[];
  readonly findings: readonly Pick<TeamFinding, "rule" | "severity" | "message" | "help">[];
  readonly overlaps: readonly {
    readonly agents: readonly [string, string];
    readonly score: number;
    readonly sharedTerms: readonly string[];
    /** What their records say, where both have one. */
    readonly record: string | null;
  }[];
}

export interface ReportLessons extends Pick<Lessons, "mistakes" | "uncheckedRules"> {
  /** The mistakes are found again in these, under the page's filters. */
  readonly sessions: readonly RecordedSession[];
  /** Each repository's rules, and the times at which its instructions changed. */
  readonly instructions: readonly {
    readonly projects: readonly (string | null)[];
    readonly rules: Lessons["rules"];
    readonly changes: readonly { readonly path: string; readonly time: number }[];
  }[];
}

/** Plain data, which survives JSON. */
export interface ReportData {
  readonly privacyMode: PrivacyMode;
  readonly basis: Basis;
  /** Its filters are already applied to the tasks. */
  readonly scoring: Scoring;
  readonly tasks: readonly ReportTask[];
  /** In dollars, with the turns that are no task, as `status` gives it. */
  readonly sessionsCost: number | null;
  /** Null where there are no definitions. */
  readonly team: ReportTeam | null;
  /** Null where the privacy mode keeps no commands. */
  readonly lessons: ReportLessons | null;
  /** Null for a file that the privacy mode does not name. */
  readonly skipped: readonly (Skipped | null)[];
}

export interface ReportResult extends Sourced {
  readonly data: ReportData;
  /** The most wanted first. They are read as they are taken, since a page may not have room for all. */
  readonly stories: AsyncIterable<Story>;
}

export async function buildReport(query: ReportQuery, context: Context): Promise<ReportResult> {
  const weighed = await weighRecord({ ...query, isShared: true }, context);
  const { basis, skipped } = weighed.sourced;
  const record = inThisRepository(weighed.record, context, true);
  const selected = selectTasks(record.tasks, record.scoring).tasks;
  const spending = spendingIn(record.sessions);
  const prices = await loadPrices(context, [...spending, ...selected].flatMap(({ usage }) => usage ?? []));
  const { privacyMode } = context.settings;
  const showsWords = privacyMode === "full";
  const tasks = await reportTasks(selected.map((task) => withCost(task, prices)), record, privacyMode);
  const data: ReportData = {
    privacyMode,
    basis: { ...basis, project: privacyMode === "hashes_only" ? null : basis.project },
    scoring: {
      ...record.scoring,
      project: null,
      repository: undefined,
      domain: null,
      periodDays: null,
      until: null,
    },
    tasks: tasks.map(({ usage: _, ...task }) => task),
    sessionsCost: totalsOf(selected, spending, record.scoring, prices).cost,
    team: await teamOf(query.definitions, weighed, context),
    lessons: showsWords ? await lessonsOf(record, context) : null,
    skipped: skipped.map(({ path, reason }) =>
      showsWords ? { path: withoutTokens(path), reason: withoutSecrets(reason) } : null
    ),
  };
  return { basis, skipped, data, stories: storiesOf(tasks, record, query.sessions, context) };
}

async function reportTasks(
  tasks: readonly TaskSummary[],
  record: RepositoryRecord,
  privacyMode: PrivacyMode,
): Promise<ReportTask[]> {
  const open = new Map(
    (await openWork(record)).attention.map(({ task, kind, summary }) => [task, { kind, summary }]),
  );
  const evidence = await record.evidenceOf(
    tasks.filter((task) => (shareOf(task) ?? 1) < 1).map(({ id }) => id),
  );
  const failuresIn = ({ standing, failures = [] }: Evidence): readonly string[] =>
    standing === "decisive" ? failures : [];
  return tasks.map((whole) => {
    // A task from files still has its evidence, which belongs to its story.
    const { evidence: _, ...task } = published<TaskSummary & Partial<Task>>(whole);
    const failing = unique(evidence.get(task.id)?.flatMap(failuresIn) ?? []);
    // The record names the folder that the user stands in, but the page is for others.
    const hidesProject = privacyMode === "hashes_only" && task.project !== null && !isHashed(task.project);
    return {
      ...task,
      ...hidesProject && { project: "this project" },
      ...failing.length > 0 && { failing },
      ...open.has(task.id) && { attention: open.get(task.id)! },
    };
  });
}

async function teamOf(
  path: string | undefined,
  weighed: WeighedRecord,
  context: Context,
): Promise<ReportTeam | null> {
  const loaded = weighed.record.scoring.by === "agent" ? await loadTeam(path, context) : null;
  if (loaded === null) return null;
  const findings = assessLoadedTeam(loaded, weighed, context)?.findings ?? [];
  const records = findings.filter(({ rule }) => rule === "overlap-record");
  const nameOf = groupNamer(weighed.observed.all.map(({ task }) => task), "agent");
  return {
    claims: linkRecords(loaded.team, teamRecord(loaded, weighed, context)).flatMap((linked) => {
      const domains = recordOf(linked, loaded.team).domains
        .filter(({ claimed, verdict }) => claimed && verdict !== "not_measurable").map(({ domain }) =>
          domain
        );
      return unique(linked.observations.map(({ task }) => nameOf(task))).map((agent) => ({ agent, domains }));
    }),
    findings: findings.filter(({ rule }) => rule !== "overlap-record")
      .map(({ rule, severity, message, help }) => ({ rule, severity, message, help })),
    overlaps: loaded.team.overlaps.map(({ agents, score, sharedTerms }) => ({
      agents,
      score,
      sharedTerms: context.settings.privacyMode === "full" ? sharedTerms : [],
      record: records.find((finding) => agents.every((id) => finding.agents.includes(id)))?.message ?? null,
    })),
  };
}

async function lessonsOf(record: RepositoryRecord, context: Context): Promise<ReportLessons> {
  const { lessons: { mistakes, rules, uncheckedRules }, bound } = await studyRecord(record, context);
  const isInPeriod = (time: number | null): boolean => sideOfPeriod(time, record.scoring) === null;
  return {
    mistakes,
    uncheckedRules,
    sessions: sessionsInDomain(record)
      .filter(({ endedAt }) =>
        endedAt === null || sideOfPeriod(Date.parse(endedAt), record.scoring) !== "older"
      )
      .map(({ id, parent, host, source, endedAt, calls, checks, slips }) => ({
        id,
        parent,
        host,
        calls,
        checks,
        source: withoutTokens(source),
        endedAt,
        slips: slips?.filter(({ time }) => isInPeriod(time)),
      })),
    instructions: bound.map(({ root, files, sessions }) => ({
      projects: unique(sessions.map(({ project }) => project)),
      rules: rules.filter(({ repository, path }) =>
        repository === root && files.some((file) => file.path === path)
      ),
      changes: files.flatMap(({ path, versions }) => versions.map(({ since }) => ({ path, time: since })))
        .filter(({ time }) => isInPeriod(time)),
    })),
  };
}
