/** What every model API is reduced to. */

export interface ModelPrompt {
  readonly system: string;
  readonly user: string;
  readonly temperature: number;
}

export const STOP_REASONS = ["finished", "cut_off", "filtered"] as const;

export interface Completion {
  readonly text: string;
  readonly stop: (typeof STOP_REASONS)[number];
  /** Null where the server reports no usage. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
}

export const ADAPTATIONS = ["no_temperature", "other_token_field"] as const;

/** A change to every request, made once a model has rejected the usual form. */
export type Adaptation = (typeof ADAPTATIONS)[number];

export type CallFailure =
  /** Worth another try, after the wait that the server asked for. */
  | { readonly kind: "transient"; readonly message: string; readonly waitMs: number | null }
  /** No HTTP reply came. */
  | { readonly kind: "unreachable" | "timeout"; readonly message: string }
  | { readonly kind: "parameter"; readonly message: string; readonly adaptation: Adaptation }
  /** This request will never succeed, though others may. */
  | { readonly kind: "rejected"; readonly message: string }
  /** No request will succeed: a bad key, a spent quota, an unknown model. */
  | { readonly kind: "fatal"; readonly message: string };

export type Attempt = { readonly completion: Completion } | { readonly failure: CallFailure };

/** Sends exactly one request, and never throws. */
export type Provider = (prompt: ModelPrompt, adaptations: ReadonlySet<Adaptation>) => Promise<Attempt>;

/** New stop reasons keep arriving, so any other counts as finished. */
export const ANTHROPIC_STOPS: ReadonlyMap<unknown, Completion["stop"]> = new Map([
  ["max_tokens", "cut_off"],
  ["model_context_window_exceeded", "cut_off"],
  ["pause_turn", "cut_off"],
  // A safety classifier's doing, not the agent keeping to its scope.
  ["refusal", "filtered"],
]);

const API_NAMES = ["anthropic", "openai", "openai-compatible"] as const;
const PROGRAM_NAMES = ["claude-code", "codex"] as const;
export const PROVIDER_NAMES = [...API_NAMES, ...PROGRAM_NAMES] as const;

export type ApiName = (typeof API_NAMES)[number];
export type ProgramName = (typeof PROGRAM_NAMES)[number];
export type ProviderName = ApiName | ProgramName;

export function isProgramName(name: ProviderName): name is ProgramName {
  return PROGRAM_NAMES.some((program) => program === name);
}

export type Endpoint = ApiEndpoint | ProgramEndpoint;

export interface ProgramEndpoint {
  readonly provider: ProgramName;
  readonly model: string;
  /** An absolute path. In a dry run, it may be a name that was not found. */
  readonly program: string;
  readonly timeoutSeconds: number;
}

export interface ApiEndpoint {
  readonly provider: ApiName;
  readonly model: string;
  readonly baseUrl: string;
  readonly key: string | null;
  /** The variable that the key is read from, for messages. */
  readonly keyVariable: string | null;
  readonly maxTokens: number;
  readonly timeoutSeconds: number;
}

/** One request in one wire format, made by that format's SDK through the given `fetch`. */
export type Wire = (
  endpoint: Omit<ApiEndpoint, "key">,
  prompt: ModelPrompt,
  adaptations: ReadonlySet<Adaptation>,
  send: typeof fetch,
) => Promise<Completion>;

/** The SDKs only shape requests: the transport adds the key and the timeout, and the caller retries. */
export const SDK_OPTIONS = {
  apiKey: "set-by-the-transport",
  maxRetries: 0,
  timeout: 24 * 60 * 60 * 1000,
  logLevel: "off",
} as const;
