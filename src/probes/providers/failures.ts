import { asObject, asString, tryParseJson } from "../../base/json.ts";
import { oneLine } from "../../text/plain.ts";
import type { Adaptation, ApiEndpoint, CallFailure } from "./provider.ts";

interface ErrorResponse {
  readonly status: number;
  readonly headers: Headers;
  readonly body: string;
}

/** A server that asks for a longer wait has a quota that will not clear during this run. */
const LONGEST_WAIT_MS = 120_000;

const SPENT_QUOTA =
  /credit_balance_exhausted|billing_hard_limit_reached|spend_limit_reached|credit balance is too low/i;
const UNSUPPORTED =
  /unsupported|not support|deprecated|unknown|unrecognized|unexpected|not permitted|not allowed|extra|only|removed|no longer|instead/i;

/** What an HTTP error means for the run. `now` dates a `Retry-After` that is given as a time. */
export function failureOf(response: ErrorResponse, endpoint: ApiEndpoint, now: number): CallFailure {
  const { status, headers, body } = response;
  const said = serverMessage(body);
  const message = `HTTP ${status}${said === "" ? "" : `: ${said}`}`;
  const waitMs = requestedWait(headers, now);
  const fatal = (cause: string): CallFailure => ({ kind: "fatal", message: `${cause} (${message})` });

  // With a short wait, `insufficient_quota` is a passing state.
  const isOutOfQuota = SPENT_QUOTA.test(body) || (body.includes("insufficient_quota") && waitMs === null);
  if (isOutOfQuota || status === 402) return fatal("the quota is spent");
  if (status === 401 || status === 403) return fatal(keyTrouble(endpoint));
  if (status === 404 || status === 405) {
    return fatal(`no such model or address: check --model and --base-url`);
  }
  if (status < 400) return fatal("the server redirects, and requests are not sent on: check --base-url");

  const adaptation = status === 400 || status === 422 ? adaptationFor(body, endpoint) : null;
  if (adaptation !== null) return { kind: "parameter", message, adaptation };
  if (!shouldRetry(response)) return { kind: "rejected", message };
  if (waitMs !== null && waitMs > LONGEST_WAIT_MS) {
    return fatal(`the server asks for a wait of ${Math.round(waitMs / 1000)} s`);
  }
  return { kind: "transient", message, waitMs };
}

function keyTrouble({ key, keyVariable }: ApiEndpoint): string {
  if (key !== null) return `the key in ${keyVariable} was refused`;
  return `the server wants a key: ${keyVariable === null ? "pass --api-key-env" : `set ${keyVariable}`}`;
}

function shouldRetry({ status, headers }: ErrorResponse): boolean {
  const advice = headers.get("x-should-retry");
  if (advice === "true" || advice === "false") return advice === "true";
  return status === 408 || status === 409 || status === 429 || status >= 500;
}

function adaptationFor(body: string, endpoint: ApiEndpoint): Adaptation | null {
  if (/temperature/i.test(body)) return "no_temperature";
  // A prompt too long for the context also names the field, and the other field would not help.
  const rejectsField = /max_(?:completion_)?tokens/.test(body) && UNSUPPORTED.test(body) &&
    !/context (?:length|window|size)|too large/i.test(body);
  return rejectsField && endpoint.provider !== "anthropic" ? "other_token_field" : null;
}

function requestedWait(headers: Headers, now: number): number | null {
  const milliseconds = Number.parseFloat(headers.get("retry-after-ms") ?? "");
  if (milliseconds >= 0) return milliseconds;
  const after = headers.get("retry-after")?.trim() ?? "";
  const wait = /^\d+(?:\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

function serverMessage(body: string): string {
  const json = asObject(tryParseJson(body));
  const text = asString(asObject(json.error).message) ?? asString(json.error) ?? asString(json.message) ??
    body;
  return oneLine(text.slice(0, 2000), 300);
}
