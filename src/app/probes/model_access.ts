import { setTimeout as delay } from "node:timers/promises";
import type { ModelCall } from "../../probes/calls/call.ts";
import { Caller } from "../../probes/calls/caller.ts";
import { type CostEstimate, estimateCost, type TokenPrice } from "../../probes/cost.ts";
import { EARLIER_MODELS } from "../../probes/defaults.ts";
import { connect } from "../../probes/providers/connect.ts";
import type { Endpoint, ProviderName } from "../../probes/providers/provider.ts";
import { toBillionths } from "../../rank/cost.ts";
import type { Context } from "../../sources/context.ts";
import type { Progress } from "../../sources/environment.ts";
import { loadPrices } from "../../sources/prices.ts";
import { resolveEndpoint } from "../../sources/probes/endpoint.ts";
import { effortOf, type ProbeOptions } from "../../sources/probes/options.ts";
import { connectProgram } from "../../sources/probes/programs.ts";
import { openReplyCache } from "../../sources/probes/reply_cache.ts";

/** An endpoint as reports may show it. */
export interface ModelName {
  readonly provider: ProviderName;
  readonly model: string;
  /** Null where a program is asked. */
  readonly baseUrl: string | null;
}

/** What a run would send. The cost is that of the calls that are not cached. */
export interface Estimate extends CostEstimate {
  readonly cached: number;
  readonly budget: number;
  /** The model whose price was used. Null where there is no price. */
  readonly pricedAs: string | null;
}

/** Who is told how a run goes. */
export interface RunListener {
  /** Called once, before anything is sent. */
  announce(model: ModelName, estimate: Estimate): void;
  readonly progress: Progress;
}

/** The model that a run talks to, behind its cache and budget. */
interface ModelAccess {
  readonly name: ModelName;
  estimate(calls: readonly ModelCall[]): Promise<Estimate>;
  /** Announces the calls that are expected, and gets ready for them. Nothing is sent before the first call. */
  open(expected: readonly ModelCall[], listener: RunListener): Promise<Caller>;
}

const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

export function accessModel(options: ProbeOptions, context: Context): ModelAccess {
  const endpoint = resolveEndpoint(options, context);
  const { budget, concurrency } = effortOf(options, context.settings);
  const cache = openReplyCache(endpoint, context, { reads: options.cache !== false });
  const api = "program" in endpoint ? null : endpoint;
  const name = { provider: endpoint.provider, model: endpoint.model, baseUrl: api?.baseUrl ?? null };

  async function estimate(calls: readonly ModelCall[]): Promise<Estimate> {
    const uncached = calls.filter((call) => cache.get(call) === null);
    const price = await priceOf(endpoint, context);
    const cost = estimateCost(uncached, api?.maxTokens ?? null, price?.of ?? null);
    return { ...cost, pricedAs: price?.model ?? null, cached: calls.length - uncached.length, budget };
  }

  async function open(expected: readonly ModelCall[], { announce, progress }: RunListener): Promise<Caller> {
    announce(name, await estimate(expected));
    const link = "program" in endpoint
      ? { provider: await connectProgram(endpoint), adaptations: ["no_temperature" as const] }
      : { provider: await connect(endpoint, context.environment) };
    let done = 0;
    return new Caller({
      ...link,
      cache,
      budget,
      concurrency,
      sleep,
      onResult: () => progress(++done, expected.length),
    });
  }

  return { name, estimate, open };
}

/** A model on this machine may bear the name of one that is sold, and has no price unless the config gives one. */
async function priceOf(
  endpoint: Endpoint,
  context: Context,
): Promise<{ model: string; of: TokenPrice } | null> {
  const models = [endpoint.model, EARLIER_MODELS.get(endpoint.model) ?? []].flat();
  const isLocal = endpoint.provider === "openai-compatible" &&
    LOOPBACK.test(new URL(endpoint.baseUrl).hostname);
  const listed = isLocal
    ? []
    : models.map((model) => ({ model, input: 0, cacheRead: 0, cacheWrite: 0, output: 0 }));
  const prices = await loadPrices(context, listed);
  for (const model of models) {
    const rates = prices(model, context.environment.now());
    if (rates !== null) {
      return {
        model,
        of: (input, output) => toBillionths((input * rates.input + output * rates.output) / 1e6),
      };
    }
  }
  return null;
}

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return delay(milliseconds, undefined, { signal }).catch(() => {});
}
