/** The use cases that read tasks and say how they went. Each result is the JSON of its command. */
import { byText } from "../../base/collections.ts";
import { published, type Task, type TaskSummary } from "../../evidence/task.ts";
import { withCost } from "../../rank/cost.ts";
import { type Coverage, coverageOf, type UnevenCoverage, unevenCoverageOf } from "../../rank/coverage.ts";
import { difficultyOf } from "../../rank/difficulty.ts";
import { explain, type Explanation } from "../../rank/explain.ts";
import { type FailureGroup, type Failures, failuresOf } from "../../rank/failures.ts";
import { leaderboardOf, type Placing } from "../../rank/leaderboard.ts";
import { isUnconfirmed } from "../../rank/observations.ts";
import { profilesOf } from "../../rank/profiles.ts";
import { selectTasks, timeOf } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import type { TaskQuery } from "./query.ts";
import { type AgentQuery, narrowed, type Sourced, wantedAgent, weighRecord } from "./weighed_record.ts";

export interface RankResult extends Sourced {
  readonly agents: readonly Placing[];
  readonly unevenCoverage: UnevenCoverage | null;
}

export interface ExplainResult extends Sourced {
  readonly agents: readonly Explanation[];
}

export interface FailuresResult extends Failures, Sourced {
  readonly agent: string | null;
}

export interface CoverageResult extends Coverage, Sourced {
  /** Least covered first. */
  readonly agents: readonly (Omit<Coverage, "reasons" | "proseTasks"> & { readonly agent: string })[];
}

interface TasksQuery extends AgentQuery {
  /** How many of the newest to give. All of them where it is left out. */
  readonly recent?: number | undefined;
  readonly outcome?: string | undefined;
  readonly cause?: string | undefined;
  readonly branch?: string | undefined;
  readonly person?: string | undefined;
  /** Words that must all be in the request or the reason, in any letter case. */
  readonly text?: string | undefined;
}

export interface TasksResult extends Sourced {
  /** Newest first. */
  readonly tasks: readonly Task[];
  /** How many there are before `recent` cuts the list. */
  readonly total: number;
}

export async function rankAgents(query: TaskQuery, context: Context): Promise<RankResult> {
  const { observed, sourced } = await weighRecord(query, context);
  return {
    agents: leaderboardOf(observed.groups),
    unevenCoverage: unevenCoverageOf(observed.groups),
    ...sourced,
  };
}

export async function explainAgents(query: AgentQuery, context: Context): Promise<ExplainResult> {
  const { observed, sourced } = await narrowed(
    await weighRecord(query, context),
    wantedAgent(query, context),
  );
  const agents = profilesOf(observed.groups).map((each) => explain(each, observed.groups.get(each.agent)!));
  return { agents, ...sourced };
}

export async function listFailures(query: AgentQuery, context: Context): Promise<FailuresResult> {
  const agent = wantedAgent(query, context);
  const { record, observed, sourced } = await narrowed(await weighRecord(query, context), agent);
  const { n, failures } = failuresOf(observed.all);
  const evidence = await record.evidenceOf(failures.map(({ example }) => example.id));
  const atTheRun = ({ example, ...group }: FailureGroup): FailureGroup => {
    const own = evidence.get(example.id) ?? [];
    const found =
      own.findLast(({ standing, result, quote }) =>
        standing === "decisive" && result === "failed" && example.reason.endsWith(quote)
      ) ??
        own.findLast(({ standing, result }) => standing === "decisive" && result === "failed");
    const place = found?.line
      ? { source: found.source, line: found.line, command: found.step ?? found.command }
      : {};
    return { ...group, example: { ...example, ...place } };
  };
  return { agent: agent ?? null, n, failures: failures.map(atTheRun), ...sourced };
}

export async function measureCoverage(query: AgentQuery, context: Context): Promise<CoverageResult> {
  const { observed, sourced } = await narrowed(await weighRecord(query, context), query.agent);
  const agents = [...observed.groups].map(([agent, own]) => {
    const { tasks, n, unknown, coverage } = coverageOf(own);
    return { agent, tasks, n, unknown, coverage };
  }).filter(({ tasks }) => tasks > 0).sort((a, b) =>
    a.coverage! - b.coverage! || b.unknown - a.unknown || byText(a.agent, b.agent)
  );
  return { ...coverageOf(observed.all), agents, ...sourced };
}

export async function listTasks(query: TasksQuery, context: Context): Promise<TasksResult> {
  const { record, prices, observed, sourced } = await narrowed(
    await weighRecord(query, context),
    query.agent,
  );
  // What an agent reported without evidence is in no score, but it is listed.
  const selfReported = selectTasks(record.tasks.filter(isUnconfirmed), record.scoring).tasks
    .filter(({ agent }) => agent === (query.agent ?? agent)).map((task) => ({ task, time: timeOf(task) }));
  const all = [...observed.all, ...selfReported].filter(({ task }) => matches(task, query))
    .reverse().sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  const shown = all.slice(0, query.recent).map(({ task }) => task);
  const evidence = await record.evidenceOf(shown.map(({ id }) => id));
  const tasks = shown.map((task) =>
    published({
      ...withCost(task, prices),
      difficulty: difficultyOf(task),
      evidence: evidence.get(task.id) ?? [],
    })
  );
  return { tasks, total: all.length, ...sourced };
}

function matches(task: TaskSummary, query: TasksQuery): boolean {
  const holds = (word: string): boolean => `${task.goal}\n${task.reason}`.toLowerCase().includes(word);
  return (["outcome", "cause", "branch", "person"] as const).every((key) =>
    query[key] === undefined || query[key] === task[key]
  ) &&
    (query.text?.toLowerCase().split(/\s+/).every(holds) ?? true);
}
