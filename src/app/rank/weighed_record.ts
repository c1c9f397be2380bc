import { count, sum, unique } from "../../base/collections.ts";
import { MusterError, type Skipped } from "../../base/errors.ts";
import { DAY_MS } from "../../base/time.ts";
import { isInDomain, parentDomain, WORK_DOMAINS } from "../../domains/work/work_domains.ts";
import { repositoryKey } from "../../evidence/across/repository.ts";
import { RULES_VERSION } from "../../evidence/task.ts";
import { type Prices, unpricedModels } from "../../rank/cost.ts";
import { groupNamer } from "../../rank/groups.ts";
import { delegatedParts, observe, type Observed } from "../../rank/observations.ts";
import type { Grouping } from "../../rank/scoring.ts";
import { selectTasks } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import { loadPrices } from "../../sources/prices.ts";
import { readVariables } from "../../sources/settings/variables.ts";
import type { TaskQuery } from "./query.ts";
import { readTrackRecord, type TrackRecord } from "./track_record.ts";
import type { VersionCommit } from "./versions.ts";

/** What a result was computed from, and what was left out of it. */
export interface Basis {
  readonly source: TrackRecord["source"];
  readonly by: Grouping;
  /** Null where no result depends on the time. */
  readonly asOf: string | null;
  readonly periodDays: number | null;
  /** Whether `asOf` is a date, all of which counts on top of the days before it. */
  readonly isWholeDay: boolean;
  readonly project: string | null;
  readonly domain: string | null;
  readonly decayLambda: number;
  /** Whether difficulty changed any weight. */
  readonly useDifficulty: boolean;
  /** What decay has left of a task's weight, on average. Null with no tasks. */
  readonly meanRecency: number | null;
  /** All that were read, before any filter. */
  readonly sessions: number;
  readonly tasks: number;
  /** How many repositories the tasks are of. A folder in no known repository counts as one. */
  readonly repositories: number;
  /** Subagents' tasks that count here, though their parents' do too. `status` counts such work once. */
  readonly subagentTasks: number;
  readonly undatedTasks: number;
  readonly olderTasks: number;
  readonly newerTasks: number;
  /** Of other projects or domains. */
  readonly otherTasks: number;
  readonly unconfirmedClaims: number;
  /** Judged by an earlier muster, from logs that are gone or not yet synced again. */
  readonly olderRulesTasks: number;
  /** Tasks that used one of these have no cost. */
  readonly unpricedModels: readonly string[];
  /** Where the rows are versions: the commit of each that has one, newest first. */
  readonly versions?: readonly VersionCommit[];
}

/** What every result carries. */
export interface Sourced {
  readonly basis: Basis;
  readonly skipped: readonly Skipped[];
}

export interface WeighedRecord {
  readonly record: TrackRecord;
  readonly prices: Prices;
  readonly observed: Observed;
  readonly sourced: Sourced;
  /** The version that each `NAME@COMMIT` of the query means. */
  readonly aliases?: ReadonlyMap<string, string>;
}

/** A query about one agent, or about all. */
export interface AgentQuery extends TaskQuery {
  readonly agent?: string | undefined;
}

export async function weighRecord(query: AgentQuery, context: Context): Promise<WeighedRecord> {
  const record = await readTrackRecord(query, context);
  await warnOfUnknownDomain(record, context);
  return await weighNamed(record, query.agent === undefined ? [] : [query.agent], query.by, context);
}

/** The record, ready to be narrowed to these names. A name with an `@` that no row has asks for versions. */
export async function weighNamed(
  record: TrackRecord,
  names: readonly string[],
  givenBy: Grouping | undefined,
  context: Context,
): Promise<WeighedRecord> {
  const unknownIn = (by: Grouping): string[] =>
    names.filter((name) =>
      name.includes("@") &&
      groupsNamed(name, new Set(record.tasks.map(groupNamer(record.tasks, by)))).length === 0
    );
  const by = givenBy === undefined && unknownIn(record.scoring.by).length > 0 ? "version" : record.scoring.by;
  const weighed = weigh({ ...record, scoring: { ...record.scoring, by } }, await pricesFor(record, context));
  if (by !== "version") return weighed;
  const { commitsOfVersions, versionAtCommit } = await import("./versions.ts");
  const aliases = new Map<string, string>();
  for (const name of unknownIn(by)) {
    aliases.set(name, await versionAtCommit(name, record.tasks, context) ?? name);
  }
  const basis = { ...weighed.sourced.basis, versions: await commitsOfVersions(weighed.observed, context) };
  return { ...weighed, aliases, sourced: { ...weighed.sourced, basis } };
}

/** A mistyped `--domain` would otherwise look like a domain with no work in it. */
export async function warnOfUnknownDomain(
  { scoring, tasks }: TrackRecord,
  { environment }: Context,
): Promise<void> {
  const wanted = scoring.domain;
  if (wanted === null) return;
  const known = unique([
    ...WORK_DOMAINS.map(({ name }) => name),
    ...tasks.map((task) => task.domain ?? "unknown"),
  ]);
  if (known.some((domain) => isInDomain(domain, wanted))) return;
  const { didYouMean } = await import("../../text/suggest.ts");
  const names = known.flatMap((domain) => [domain, domain.split(".")[0]!, parentDomain(domain)]);
  environment.warn(`no task is filed under a domain "${wanted}"${didYouMean(wanted, names)}`);
}

/** Prices for the models of the tasks that the record's filters keep. */
function pricesFor({ tasks, scoring }: TrackRecord, context: Context): Promise<Prices> {
  const spent = selectTasks(tasks.filter(({ usage }) => usage?.length), scoring).tasks;
  return loadPrices(context, spent.flatMap(({ usage }) => usage!));
}

function weigh(record: TrackRecord, prices: Prices): WeighedRecord {
  const observed = observe(record.tasks, record.scoring, prices);
  const { asOf, until, by, periodDays, project, domain, decayLambda } = record.scoring;
  const basis: Basis = {
    source: record.source,
    by,
    asOf: until !== null || periodDays !== null || decayLambda > 0 ? new Date(asOf).toISOString() : null,
    periodDays,
    isWholeDay: until === asOf + DAY_MS - 1,
    project,
    domain,
    decayLambda,
    useDifficulty: observed.all.some(({ hardness }) => hardness !== 1),
    meanRecency: observed.all.length === 0
      ? null
      : sum(observed.all, ({ recency }) => recency) / observed.all.length,
    sessions: record.sessions.length,
    tasks: observed.all.length,
    ...makeUpOf(observed.all),
    undatedTasks: count(observed.all, ({ time }) => time === null),
    olderTasks: observed.leftOut.older,
    newerTasks: observed.leftOut.newer,
    otherTasks: observed.leftOut.elsewhere,
    unconfirmedClaims: observed.unconfirmedClaims,
    olderRulesTasks: count(observed.all, ({ task }) => (task.rules ?? RULES_VERSION) < RULES_VERSION),
    unpricedModels: unpricedModels(observed.all.flatMap(({ task }) => task.usage ?? []), prices),
  };
  return { record, prices, observed, sourced: { basis, skipped: record.skipped } };
}

function makeUpOf(observations: Observed["all"]): Pick<Basis, "repositories" | "subagentTasks"> {
  const tasks = observations.map(({ task }) => task);
  return {
    repositories: new Set(tasks.flatMap((task) => repositoryKey(task) ?? [])).size,
    subagentTasks: delegatedParts(tasks, "project").size,
  };
}

/** The result, unless even after a sync the ledger held nothing to compute it from. */
export function requireInput<Result extends Sourced>(result: Result): Result {
  const { source, sessions, tasks, olderTasks, newerTasks, otherTasks, unconfirmedClaims } = result.basis;
  if (source === "files" || sessions + tasks + olderTasks + newerTasks + otherTasks + unconfirmedClaims > 0) {
    return result;
  }
  const [first] = result.skipped;
  throw new MusterError(
    "The ledger is empty, and there are no agent logs to read in the hosts' usual folders" +
      `${
        first === undefined ? "" : ` (${first.path}: ${first.reason})`
      }. Name logs or an outcome table as a path`,
  );
}

/** The agent that a query names, else the one that the user configured, else none: all of them. */
export function wantedAgent(query: AgentQuery, { environment, settings }: Context): string | undefined {
  if (query.agent !== undefined || (query.by ?? "agent") !== "agent") return query.agent;
  return readVariables(environment).agentId ?? settings.config.agent_id;
}

/** The groups that answer to a name: itself, else its namesakes in several projects, or its versions. */
export function groupsNamed(name: string, groups: Iterable<string>): string[] {
  const all = [...groups];
  if (all.includes(name)) return [name];
  const wanted = name.toLowerCase();
  const isVersion = wanted.includes("@");
  return all.filter((group) => {
    const own = group.toLowerCase();
    if (own === wanted || own.startsWith(`${wanted} (`) || own.startsWith(`${wanted}@`)) return true;
    // A digest may be given at any length, as with git.
    return isVersion && /@[0-9a-f]{8}$/.test(own) && (own.startsWith(wanted) || wanted.startsWith(own));
  });
}

/**
 * The record narrowed to one agent, with weights as they are among all. An agent whose tasks all lie outside the
 * filters gives an empty one. Throws for a name that was never seen, unless it is known in another way.
 */
export async function narrowed(
  weighed: WeighedRecord,
  name: string | undefined,
  { isKnown = false }: { readonly isKnown?: boolean } = {},
): Promise<WeighedRecord> {
  if (name === undefined) return weighed;
  name = weighed.aliases?.get(name) ?? name;
  const { record, prices, observed, sourced } = weighed;
  const { by } = record.scoring;
  const names = groupsNamed(name, observed.groups.keys());
  if (names.length > 0) {
    const groups = new Map(names.map((each) => [each, observed.groups.get(each)!]));
    const own = new Set([...groups.values()].flat());
    const all = observed.all.filter((each) => own.has(each));
    return {
      ...weighed,
      observed: { ...observed, groups, all },
      sourced: { ...sourced, basis: { ...sourced.basis, ...makeUpOf(all) } },
    };
  }
  const nameOf = groupNamer(record.tasks, by);
  const everSeen = new Set(record.tasks.map(nameOf));
  const matching = new Set(groupsNamed(name, everSeen));
  if (matching.size === 0 && everSeen.size > 0 && !isKnown) {
    throw await unknownName(name, by, [...everSeen]);
  }
  return weigh({ ...record, tasks: record.tasks.filter((task) => matching.has(nameOf(task))) }, prices);
}

async function unknownName(name: string, by: Grouping, known: readonly string[]): Promise<MusterError> {
  const { didYouMean } = await import("../../text/suggest.ts");
  const listed = known.toSorted().slice(0, 12).join(", ") + (known.length > 12 ? ", …" : "");
  return new MusterError(`No task has the ${by} "${name}"${didYouMean(name, known)}. There are: ${listed}`);
}
