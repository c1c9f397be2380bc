import { sum } from "../base/collections.ts";
import type { Call } from "./calls/call.ts";

/** What some calls may cost, before any is made. */
export interface Cost {
  readonly calls: number;
  /** At four bytes a token, which is usual for English. */
  readonly estimatedInputTokens: number;
  /** At one byte a token, which no tokenizer exceeds. */
  readonly maxInputTokens: number;
  readonly maxOutputTokens: number;
}

const BYTES_PER_TOKEN = 4;
/** Room for the role markers that a chat template puts around the messages. */
const TEMPLATE_TOKENS = 100;

export function costOf(calls: readonly Call[], maxTokens: number): Cost {
  const encoder = new TextEncoder();
  const bytes = sum(calls, (call) => encoder.encode(call.system + call.user).length);
  return {
    calls: calls.length,
    estimatedInputTokens: Math.ceil(bytes / BYTES_PER_TOKEN),
    maxInputTokens: bytes + calls.length * TEMPLATE_TOKENS,
    maxOutputTokens: calls.length * maxTokens,
  };
}
