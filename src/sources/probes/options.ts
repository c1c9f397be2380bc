import { PROBE_DEFAULTS } from "../../probes/defaults.ts";
import type { ProviderName } from "../../probes/providers/provider.ts";
import type { Settings } from "../settings/settings.ts";

/** What the user asked of a live run. Whatever is left out comes from the config, else the defaults. */
export interface ProbeOptions {
  readonly provider?: ProviderName;
  readonly model?: string;
  readonly baseUrl?: string;
  readonly apiKeyEnv?: string;
  /** The path of `claude` or `codex`. */
  readonly program?: string;
  readonly probeBudget?: number;
  readonly stochasticRuns?: number;
  readonly probesPerKind?: number;
  readonly concurrency?: number;
  readonly seed?: number;
  readonly maxTokens?: number;
  readonly timeout?: number;
  /** The ids of the definitions to probe. */
  readonly agent?: readonly string[];
  readonly questions?: string;
  readonly routing?: boolean;
  readonly routingOnly?: boolean;
  readonly queries?: string;
  /** False asks again for replies that are cached. */
  readonly cache?: boolean;
  readonly dryRun?: boolean;
}

/** How much is asked, and how fast. */
interface Effort {
  readonly budget: number;
  readonly stochasticRuns: number;
  readonly probesPerKind: number;
  readonly concurrency: number;
  readonly seed: number;
}

export function effortOf(options: ProbeOptions, settings: Settings): Effort {
  const configured = settings.config.probes ?? {};
  return {
    budget: options.probeBudget ?? configured.budget ?? PROBE_DEFAULTS.budget,
    stochasticRuns: options.stochasticRuns ?? configured.stochastic_runs ?? PROBE_DEFAULTS.stochasticRuns,
    probesPerKind: options.probesPerKind ?? configured.probes_per_kind ?? PROBE_DEFAULTS.probesPerKind,
    concurrency: options.concurrency ?? configured.concurrency ?? PROBE_DEFAULTS.concurrency,
    seed: options.seed ?? configured.seed ?? PROBE_DEFAULTS.seed,
  };
}
