/** Brings the ledger up to date. While nothing has changed, it reads no log and loads none of the code that would. */
import { dirname, isAbsolute } from "node:path";
import { MusterError, type Skipped } from "../../base/errors.ts";
import { saltedHash } from "../../crypto/digest.ts";
import { RULES_VERSION } from "../../evidence/task.ts";
import { readNote, readSeenFiles, writeNote, writeSeenFiles } from "../../ledger/seen_files.ts";
import { withCheckpoints } from "../../sources/checkpoints/with_checkpoints.ts";
import { type Context, warnOnce } from "../../sources/context.ts";
import type { Progress } from "../../sources/environment.ts";
import { tryStat } from "../../sources/files.ts";
import { hasGitMoved, type SyncMemory } from "../../sources/git/memory.ts";
import { BookmarkSeal } from "../../sources/ledger/bookmark_seal.ts";
import { requireKey } from "../../sources/ledger/keys.ts";
import {
  isReadOnly,
  ledgerExists,
  locateStore,
  openStore,
  type StoreOptions,
} from "../../sources/ledger/location.ts";
import type { Writer } from "../../sources/ledger/open.ts";
import { planSync } from "../../sources/ledger/sync_plan.ts";
import { isChainFolder } from "../../sources/logs/find_logs.ts";
import { findSources, type Sources } from "../../sources/sync_inputs.ts";
import type { ReadFile } from "./sync_logs.ts";
import { emptyResult, type SyncResult } from "./sync_result.ts";

export type { SyncResult };

export interface SyncOptions extends StoreOptions {
  /** Evaluates every source again, changed or not. */
  readonly rebuild?: boolean | undefined;
  /** Verifies the ledger even where nothing is new. A command that goes on to read it need not ask. */
  readonly verifies?: boolean;
  readonly progress?: Progress | undefined;
}

/** Without paths, it reads each host's usual folder and the proofs folder. Finding nothing is no error. */
export async function syncLedger(
  paths: readonly string[],
  context: Context,
  options: SyncOptions = {},
): Promise<SyncResult> {
  const location = locateStore(context, options);
  let sources = await withCheckpoints(findSources(paths, context), context);
  const isEmpty = sources.logs.length + sources.others.length === 0;
  if (isEmpty && (paths.length > 0 || !ledgerExists(location))) return emptyResult(0, sources.skipped);

  using store = await openStore(location, context);
  const salted = saltedHash(requireKey(context).seed);
  const isUsual = paths.length === 0;
  const scope = salted(isUsual ? "usual folders" : "named paths");
  let opened: Promise<Writer> | undefined;
  const found = sources.logs.map(({ path }) => path);
  const writer = (): Promise<Writer> =>
    opened ??= import("../../sources/ledger/open.ts").then(({ openWriter }) =>
      openWriter(store, location, context, found)
    );

  if (options.verifies) await writer();

  const rulesNote = salted("rules");
  const hasNewRules = await readNote(store, rulesNote) !== RULES_VERSION;
  if (hasNewRules) sources = withOutdated(sources, await writer(), context);
  const result = emptyResult(sources.logs.length + sources.others.length, sources.skipped);
  const { rebuild = false, progress } = options;
  const seen = await readSeenFiles(store, scope);
  const seal = new BookmarkSeal(salted, context.settings);
  const plan = await planSync(sources, seen, { salted, seal, rebuild, now: context.environment.now() });
  result.unusable = plan.unusable;
  const gitNote = salted("git");
  let memory = (await readNote(store, gitNote) ?? null) as SyncMemory | null;
  const folders = new Set<string>();
  if (plan.families.length + plan.others.length > 0) {
    // Should this run be killed, or leave git out, the next one catches up.
    if (memory !== null) await writeNote(store, gitNote, memory = { ...memory, isBehind: true });
    const { storeSources } = await import("./sync_logs.ts");
    const markSeen = (files: readonly ReadFile[]): Promise<void> =>
      writeSeenFiles(
        store,
        scope,
        files.map(({ path, bookmark, ...state }) => {
          const { pathHash, ...file } = plan.states.get(path)!;
          return [pathHash, { ...file, ...state, bookmark: bookmark && seal.close(bookmark) }];
        }),
      );
    await storeSources(plan, {
      context,
      writer: await writer(),
      rebuild,
      progress,
      result,
      markSeen,
      folders,
    });
  }
  const hides = context.settings.privacyMode === "hashes_only";
  if (hasGitMoved(rebuild ? null : memory, context, (path) => hides ? `hash:${salted(path)}` : path)) {
    const { storeGitFacts } = await import("./sync_git.ts");
    const stored = await storeGitFacts(await writer(), rebuild ? null : memory, folders, context);
    result.fates = stored.fates;
    await writeNote(store, gitNote, stored.memory);
  }
  // Hosts delete old logs. A named path that this run does not name may still be there.
  if (isUsual) await writeSeenFiles(store, scope, plan.unseen.map((pathHash) => [pathHash, undefined]));
  if (hasNewRules) await writeNote(store, rulesNote, RULES_VERSION);
  return result;
}

/** The sync of a command that goes on to read, which a read-only ledger must not stop. Gives what was skipped. */
export async function syncBeforeReading(context: Context, options: SyncOptions): Promise<Skipped[]> {
  const location = locateStore(context, options);
  if (!isReadOnly(location)) return (await syncLedger([], context, options)).skipped;
  warnOnce(context, `The ledger ${location.address} is read-only, so newer work is left out`);
  return [];
}

/** Adds the logs and chains, wherever they lie, from which this evaluator stored tasks under older rules. */
function withOutdated(sources: Sources, { ledger, keyId }: Writer, context: Context): Sources {
  const paths = new Set<string>();
  for (
    const { entry: { rules, task: { source, origin }, importedFrom }, page } of ledger.contents.tasks.values()
  ) {
    if (rules === null || rules >= RULES_VERSION || page.evaluator !== keyId || importedFrom !== undefined) {
      continue;
    }
    if (source !== null && isAbsolute(source)) {
      paths.add(origin === "chain" ? dirname(dirname(source)) : source);
    }
  }
  const present = [...paths].filter((path) => tryStat(path)?.isFile || isChainFolder(path));
  if (present.length === 0) return sources;
  const outdated = findSources(present, context);
  const once = <T extends { readonly path: string }>(
    all: readonly T[],
  ): T[] => [...new Map(all.map((each) => [each.path, each])).values()];
  return {
    ...sources,
    logs: once([...sources.logs, ...outdated.logs]),
    others: once([...sources.others, ...outdated.others]),
  };
}

/** Throws where a sync had nothing to work on. Logs that have gone from under a ledger are no such case. */
export function requireInput(
  result: SyncResult,
  paths: readonly string[],
  context: Context,
  options: StoreOptions,
): void {
  if (result.files > result.unusable) return;
  const where = paths.length === 0 ? "the hosts' usual folders" : paths.slice(0, 3).join(", ");
  if (result.refused > 0) {
    throw new MusterError(`Nothing in ${where} verifies as a whole: muster verify says more`);
  }
  if (result.files + result.skipped.length > 0) {
    const hint = result.skipped.length === 0 ? ": --rebuild says why" : "";
    throw new MusterError(`No log or proof chain was found in ${where}${hint}`);
  }
  if (ledgerExists(locateStore(context, options))) return;
  throw new MusterError(`No logs were found in ${where}. Name the files or folders that hold them`);
}
