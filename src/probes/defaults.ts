import type { ProviderName } from "./providers/provider.ts";

export interface Vendor {
  readonly model: string;
  readonly baseUrl: string;
  readonly baseUrlVariable: string;
  readonly keyVariable: string;
  /** Matches the name of a variable that plainly holds this vendor's key. */
  readonly keyNames: RegExp;
}

/** The hosted APIs and their default models. An OpenAI-compatible server has no defaults. */
export const VENDORS: Readonly<Record<ProviderName, Vendor | null>> = {
  "anthropic": {
    model: "claude-sonnet-5-6",
    baseUrl: "https://api.anthropic.com",
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    keyVariable: "ANTHROPIC_API_KEY",
    keyNames: /anthropic|claude/i,
  },
  "openai": {
    model: "gpt-6.1-terra",
    baseUrl: "https://api.openai.com/v1",
    baseUrlVariable: "OPENAI_BASE_URL",
    keyVariable: "OPENAI_API_KEY",
    keyNames: /openai/i,
  },
  "openai-compatible": null,
};

export const MOST_STOCHASTIC_RUNS = 100;
export const LONGEST_TIMEOUT_SECONDS = 86_400;

export const PROBE_DEFAULTS = {
  provider: "anthropic",
  budget: 500,
  stochasticRuns: 5,
  probesPerKind: 5,
  concurrency: 3,
  seed: 1,
  /** Hidden reasoning counts against this, so it is far above what an answer needs. */
  maxTokens: 2048,
  timeoutSeconds: 60,
  questionsFile: "muster-questions.yaml",
} as const;
