import { setTimeout as sleep } from "node:timers/promises";
import { StoreError } from "../../ledger/store.ts";
import type { Context } from "../../sources/context.ts";
import { syncLedger, type SyncOptions, type SyncResult } from "./sync.ts";

interface WatchOptions extends SyncOptions {
  readonly intervalMs: number;
  readonly signal: AbortSignal;
}

/**
 * Syncs until the signal. It gives the first result, and then each that has news. A full disk or a lost connection
 * may pass, so after a first success those are only warned of.
 */
export async function* watchLedger(
  paths: readonly string[],
  context: Context,
  options: WatchOptions,
): AsyncGenerator<SyncResult> {
  const warned = new Set<string>();
  const isNews = (text: string): boolean => warned.size < warned.add(text).size;
  const { environment, settings } = context;
  const warn = (message: string): void => void (isNews(message) && environment.warn(message));
  for (let isFirst = true; !options.signal.aborted; isFirst = false) {
    try {
      // What is cached for a context, such as the versions of definitions, must not outlast a round.
      const fresh: Context = { environment: { ...environment, warn }, settings };
      const result = await syncLedger(paths, fresh, {
        store: options.store,
        rebuild: isFirst && options.rebuild,
      });
      const skipped = result.skipped.filter(({ path, reason }) => isNews(`${path}: ${reason}`));
      if (isFirst || result.added + result.revised + (result.fates ?? 0) + skipped.length > 0) {
        yield { ...result, skipped };
      }
    } catch (error) {
      if (isFirst || !(error instanceof StoreError) || error.isDamage) throw error;
      environment.warn(error.message);
    }
    await sleep(options.intervalMs, undefined, { signal: options.signal }).catch(() => {});
  }
}
