/** Reads of the ledger. Each verifies what it reads, and shows no more than the privacy mode allows. */
import { resolve } from "node:path";
import { byText, groupBy } from "../../base/collections.ts";
import type { SessionSummary } from "../../evidence/evaluate.ts";
import { type Fact, withFactEvidence } from "../../evidence/facts.ts";
import { settle } from "../../evidence/settle.ts";
import { type Evidence, RULES_VERSION, type TaskDetail, type TaskSummary } from "../../evidence/task.ts";
import type { Contents } from "../../ledger/contents.ts";
import type { DefinitionScores, Entry, TaskEntry } from "../../ledger/entry.ts";
import { isHashed, type Privacy } from "../../ledger/privacy.ts";
import type { Act } from "../../lessons/records.ts";
import type { Context } from "../context.ts";
import { repositoryRootedAt } from "../git/clone.ts";
import { gitSettings } from "../settings/settings.ts";
import type { StoreOptions } from "./location.ts";
import { privacyOf, reading } from "./open.ts";

interface ReadOptions extends StoreOptions {
  /** A project's path. Where the ledger holds only its hash, tasks are given back under this path. */
  readonly project?: string | undefined;
}

interface LedgerView {
  readonly tasks: TaskSummary[];
  readonly sessions: SessionSummary[];
  /** The latest scores of each version of each definition, oldest first. */
  readonly definitions: DefinitionScores[];
}

/** Empty where there is no ledger. Throws where it does not verify. */
export async function readLedgerTasks(context: Context, options: ReadOptions = {}): Promise<LedgerView> {
  const view = await reading(context, options, ({ contents }) => viewOf(contents, context, options));
  return view ?? { tasks: [], sessions: [], definitions: [] };
}

/** By task id. An id that the ledger does not hold is left out. */
export async function readLedgerEvidence(
  context: Context,
  ids: Iterable<string>,
  options: StoreOptions = {},
): Promise<Map<string, Evidence[]>> {
  const privacy = privacyOf(context);
  return await reading(context, options, async (ledger) => {
    const facts = groupBy(factsOf(ledger.contents, context), ({ task }) => task);
    const found = await ledger.evidenceOf([...ids].flatMap((id) => ledger.contents.tasks.get(id) ?? []));
    return new Map([...found].map(([{ entry: { task: { id } } }, items]) => [
      id,
      withFactEvidence(items, facts.get(id) ?? []).map((item) => privacy.evidence(item)),
    ]));
  }) ?? new Map();
}

/** By task id, for those that have one. */
export async function readLedgerDetails(
  context: Context,
  ids: Iterable<string>,
  options: StoreOptions = {},
): Promise<Map<string, TaskDetail>> {
  const privacy = privacyOf(context);
  return await reading(context, options, async (ledger) => {
    const found = await ledger.detailOf([...ids].flatMap((id) => ledger.contents.tasks.get(id) ?? []));
    return new Map(
      [...found].flatMap(([{ entry }, detail]) =>
        "acts" in detail
          ? []
          : [[entry.task.id, privacy.exceeds(entry.privacy) ? privacy.detail(detail) : detail]]
      ),
    );
  }) ?? new Map();
}

/** What sessions did, by session id. Only privacy mode `full` shows any. */
export async function readLedgerActs(
  context: Context,
  ids: Iterable<string>,
  options: StoreOptions = {},
): Promise<Map<string, readonly Act[]>> {
  if (context.settings.privacyMode !== "full") return new Map();
  return await reading(context, options, async (ledger) => {
    const found = await ledger.detailOf([...ids].flatMap((id) => ledger.contents.sessions.get(id) ?? []));
    return new Map(
      [...found].map(([{ entry }, detail]) => [entry.session.id, "acts" in detail ? detail.acts : []]),
    );
  }) ?? new Map();
}

export function viewOf(contents: Contents, context: Context, { project }: ReadOptions): LedgerView {
  const privacy = privacyOf(context);
  const shown = <E extends Entry>(entry: E): E =>
    privacy.exceeds(entry.privacy) ? privacy.entry(entry) : entry;
  const path = project === undefined ? null : resolve(context.environment.cwd, project);
  const hash = path === null ? undefined : privacy.hashed(path);
  const repository = path === null ? null : repositoryRootedAt(path);
  const repositoryHash = repository === null ? "" : privacy.hashed(repository);
  const named = <T extends { project: string | null; repository?: string | null }>(item: T): T =>
    item.project === hash || item.repository === repositoryHash ? { ...item, project: path } : item;
  const sessions = [...contents.sessions.values()].map(({ entry }) => named(shown(entry).session));
  const settled = settledTasks(contents, factsOf(contents, context));
  // Older rules knew fewer shapes of secret, and a review's note may be as old.
  const isClean = ({ rules, cause }: TaskSummary): boolean =>
    privacy.mode === "full" && rules === undefined && cause !== "approved" && cause !== "rejected";
  return {
    tasks: settled.map((task) => named(isClean(task) ? task : privacy.task(task))),
    sessions: onceEach(sessions, privacy),
    definitions: [...contents.definitions.values()].sort((a, b) => byText(a.measuredAt, b.measuredAt))
      .map((entry) => shown(entry).scores),
  };
}

/** The ledger's tasks under its facts, as they were stored. */
export function settledTasks(contents: Contents, facts: readonly Fact[] = contents.facts()): TaskSummary[] {
  return settle(contents.standingTasks().map(taskOf), facts);
}

/** `--no-git` also leaves out what git said before. */
function factsOf(contents: Contents, { settings }: Context): Fact[] {
  return contents.facts().filter(({ source }) => source !== "git" || gitSettings(settings).enabled);
}

const NONE: readonly never[] = Object.freeze([]);

/** With what format 1, and a task that no log holds, leave unsaid. Spreading the defaults takes twice as long. */
function taskOf({ task, rules }: TaskEntry): TaskSummary {
  const isOlder = rules !== null && rules < RULES_VERSION;
  if (!isOlder && task.usage !== undefined) return task;
  const { repository = null, branch = null, person = null, follows = null } = task;
  const { usage = NONE, cost = null, fate = null, alarms = NONE } = task;
  return { ...task, repository, branch, person, follows, usage, cost, fate, alarms, ...isOlder && { rules } };
}

/** A session that grew across a change of privacy mode is held under its id and under the hash of it. */
function onceEach(sessions: SessionSummary[], privacy: Privacy): SessionSummary[] {
  if (!sessions.some(({ id }) => isHashed(id))) return sessions;
  return [...new Map(sessions.map((session) => [privacy.hashed(session.id), session])).values()];
}
