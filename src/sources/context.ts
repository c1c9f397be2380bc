import type { Environment } from "./environment.ts";
import type { Settings } from "./settings/settings.ts";

/** The first argument of every use case. */
export interface Context {
  readonly environment: Environment;
  readonly settings: Settings;
  /** @internal The time that a command asks about, in epoch milliseconds. Warnings about other times wait. */
  readonly period?: { readonly from: number; readonly until: number };
}

const given = new WeakMap<Context, Set<string>>();

/** One command may open the ledger several times, and should say each thing once. */
export function warnOnce(context: Context, message: string): void {
  const earlier = given.get(context) ?? new Set();
  if (!earlier.has(message)) context.environment.warn(message);
  given.set(context, earlier.add(message));
}
