/** What the world outside the logs knows of freshly read tasks. Every way in asks here, so that all get one answer. */
import { MusterError } from "../base/errors.ts";
import { type TrailedSession, withoutCopies } from "../evidence/across/copies.ts";
import type { Fact } from "../evidence/facts.ts";
import { settle } from "../evidence/settle.ts";
import type { Task, TaskDetail } from "../evidence/task.ts";
import type { Context } from "./context.ts";
import { ledgerExists, locateStore, type StoreOptions } from "./ledger/location.ts";
import type { PackedDetails } from "./logs/packed_details.ts";
import { type GitUsers, withPerson } from "./person.ts";
import { gitSettings } from "./settings/settings.ts";
import { withVersions } from "./versions/versions.ts";

/** The tasks, with what is known of the time at which they ran. It is stored with them. */
export async function withSurroundings(
  tasks: readonly Task[],
  context: Context,
  users?: GitUsers,
): Promise<Task[]> {
  return await withPerson(await withVersions(tasks, context), context, users);
}

interface SettleOptions extends StoreOptions {
  readonly until?: number | null;
  /** Where the tasks' details are, unless they have them still. */
  readonly details?: PackedDetails;
}

/** Tasks that are read and not stored, each once and under the same facts as in the ledger. */
export async function settleFresh(
  tasks: readonly Task[],
  sessions: readonly TrailedSession[],
  context: Context,
  options: SettleOptions = {},
): Promise<Task[]> {
  if (tasks.length === 0) return [];
  const { until = null } = options;
  const usesGit = gitSettings(context.settings).enabled;
  // The ledger's fates are today's.
  const held = (await storedFacts(context, options)).filter(({ source, kind }) =>
    source !== "git" || usesGit && (until === null || kind !== "fate")
  );
  const once = withoutCopies(tasks, sessions);
  const own = new Map(once.flatMap(({ id, detail }) => detail ? [[id, detail]] : []));
  const find = options.details?.finder(once);
  const detailOf = (ids: readonly string[]): Promise<Map<string, TaskDetail>> =>
    Promise.resolve(find?.(ids) ?? own);
  const question = { tasks: once, facts: held, detailOf, until };
  const found = usesGit ? (await (await import("./git/git_facts.ts")).gitFacts(question, context)).facts : [];
  return settle(await withSurroundings(once, context), [...held, ...found]);
}

/** Files can be judged without the ledger, so a fault in it is only warned of. */
async function storedFacts(context: Context, options: StoreOptions): Promise<Fact[]> {
  if (context.settings.dataDir === null) return [];
  try {
    if (!ledgerExists(locateStore(context, options))) return [];
    const { reading } = await import("./ledger/open.ts");
    return await reading(context, options, ({ contents }) => contents.facts()) ?? [];
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    context.environment.warn(`the ledger's reviews are left out. ${error.message}`);
    return [];
  }
}
