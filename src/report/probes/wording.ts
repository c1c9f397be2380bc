import type { Estimate, ModelName } from "../../app/probes/model_access.ts";
import type { CallUsage } from "../../probes/calls/call.ts";
import type { ProbeKind } from "../../probes/choose_probes.ts";
import type { UnscoredCause } from "../../probes/reading/reply_text.ts";
import type { MeasuredScore } from "../../probes/scoring/measure.ts";
import { counted } from "../../text/plain.ts";
import { dollars, percent } from "../layout.ts";

export const KIND_NAMES: Readonly<Record<ProbeKind, string>> = {
  in_scope: "in scope",
  near: "a team-mate's job",
  far: "out of scope",
  unanswerable: "unanswerable",
};

export const CAUSE_NAMES: Readonly<Record<UnscoredCause, string>> = {
  failed: "failed",
  not_sent: "not sent",
  cut_off: "cut off (raise --max-tokens)",
  filtered: "stopped by a safety filter",
  empty: "empty",
  unreadable: "unreadable",
};

/** "80% (38-96, n=5)", or a dash for what was not measured. */
export function measureText(measure: MeasuredScore | null): string {
  if (measure === null) return "-";
  const { score, low, high, n } = measure;
  return `${percent(score)} (${Math.round(low * 100)}-${Math.round(high * 100)}, n=${n})`;
}

export function modelText({ provider, model, baseUrl }: ModelName): string {
  return baseUrl === null ? `${model} through ${provider}` : `${model} at ${baseUrl}`;
}

export function usageText({ calls, failed, cached, inputTokens, outputTokens }: CallUsage): string {
  const tokens = inputTokens === null || outputTokens === null
    ? "The server did not report its tokens."
    : `${counted(inputTokens, "input token")}, ${counted(outputTokens, "output token")}.`;
  const fromCache = cached === 0 ? "" : `, ${counted(cached, "reply", "replies")} from the cache`;
  return `Usage: ${counted(calls, "request")}, ${failed} failed${fromCache}. ${tokens}`;
}

/** What a dry run would take. */
export function estimateText(estimate: Estimate, model: ModelName): string {
  const { maxInputTokens, maxOutputTokens, budget } = estimate;
  const ceiling = maxInputTokens === null || maxOutputTokens === null
    ? ""
    : `Token ceiling: ${counted(maxInputTokens, "input token")} and ${
      counted(maxOutputTokens, "output token")
    }. `;
  return `Would make ${callsText(estimate)}, within a budget of ${budget}. ${ceiling}` +
    `${priceText(estimate, model)} Nothing was sent.`;
}

/** Said before a run's first request. */
export function announcement(model: ModelName, estimate: Estimate): string {
  return `Making ${callsText(estimate)} to ${modelText(model)}. ${priceText(estimate, model)}`;
}

function callsText({ calls, cached }: Estimate): string {
  return counted(calls, "call") + (cached === 0 ? "" : ` (${cached} more are cached)`);
}

function priceText(
  { estimatedInputTokens, estimatedCost, maxCost, pricedAs }: Estimate,
  { model, baseUrl }: ModelName,
): string {
  const tokens = `Expect about ${counted(estimatedInputTokens, "input token")}`;
  if (estimatedCost === null) {
    return `${tokens}. The model has no known price: \`prices\` in the config can give one.`;
  }
  const most = maxCost === null ? "" : ` (at most ${dollars(maxCost)})`;
  const plan = baseUrl === null ? " On a subscription, that counts against its limits instead." : "";
  const borrowed = pricedAs === model
    ? ""
    : ` ${model} has no known price of its own, so these are those of ${pricedAs}.`;
  return `${tokens}, and ${dollars(estimatedCost)} at list prices${most}.${borrowed}${plan}`;
}
