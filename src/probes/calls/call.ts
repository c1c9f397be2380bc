import type { Adaptation, Completion, ModelPrompt } from "../providers/provider.ts";

/** One reply that is wanted. Getting it may take several requests, or none. */
export interface ModelCall extends ModelPrompt {
  /** Tells the repeats of one prompt apart, from 0. */
  readonly run: number;
}

/** A completion, and the form of request that it answered. */
export interface ModelReply extends Completion {
  readonly adaptations: readonly Adaptation[];
}

export type CallResult =
  | { readonly status: "replied"; readonly reply: ModelReply; readonly cached: boolean }
  | { readonly status: "failed"; readonly reason: string }
  /** The budget ran out or the run stopped first. */
  | { readonly status: "not_sent" };

export interface ReplyCache {
  get(call: ModelCall): ModelReply | null;
  set(call: ModelCall, reply: ModelReply): void;
}

export interface CallUsage {
  /** Requests sent, retries included. */
  calls: number;
  /** Requests that brought no reply. */
  failed: number;
  /** Replies that came from the cache, at no cost. */
  cached: number;
  /** As the server reported them. Null where it replied but reported none. */
  inputTokens: number | null;
  outputTokens: number | null;
}
