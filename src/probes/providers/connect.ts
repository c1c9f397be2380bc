import { causeOf } from "../../base/errors.ts";
import { oneLine } from "../../text/plain.ts";
import { failureOf } from "./failures.ts";
import type { ApiEndpoint, CallFailure, Provider, Wire } from "./provider.ts";

interface Network {
  readonly fetch: typeof fetch;
  now(): number;
}

const MAX_RESPONSE_BYTES = 8 * 1024 * 1024;

/** The SDKs also add headers from the environment, which may hold secrets meant for another endpoint. */
const FORWARDED_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];

/** A shorter key is a local server's placeholder, and removing it would mangle replies. */
const SHORTEST_SECRET = 8;

/** A provider for an endpoint. The key goes to that endpoint alone, and is removed from all that comes back. */
export async function connect(endpoint: ApiEndpoint, network: Network): Promise<Provider> {
  const wire = await loadWire(endpoint);
  return async (prompt, adaptations) => {
    // The SDKs wrap what `fetch` throws and drop parts of an error's body, so the failure is kept here.
    let failure: CallFailure | null = null;
    const send: typeof fetch = async (url, init) => {
      const outcome = await exchange(url, init ?? {}, endpoint, network);
      if (outcome instanceof Response) return outcome;
      failure = outcome;
      throw new Error(outcome.message);
    };
    try {
      const completion = await wire(endpoint, prompt, adaptations, send);
      return { completion: { ...completion, text: withoutKey(completion.text, endpoint) } };
    } catch (error) {
      const message = `the reply is not in the ${endpoint.provider} format: ${describe(error, endpoint)}`;
      return { failure: failure ?? { kind: "transient", message, waitMs: null } };
    }
  };
}

async function loadWire({ provider }: ApiEndpoint): Promise<Wire> {
  if (provider === "anthropic") return (await import("./anthropic.ts")).anthropicWire;
  return (await import("./openai.ts")).openAiWire;
}

/** One request and its whole response, under one timeout. */
async function exchange(
  url: RequestInfo | URL,
  init: RequestInit,
  endpoint: ApiEndpoint,
  network: Network,
): Promise<Response | CallFailure> {
  const headers = new Headers(
    [...new Headers(init.headers)].filter(([name]) => FORWARDED_HEADERS.includes(name)),
  );
  if (endpoint.key !== null) headers.set("authorization", `Bearer ${endpoint.key}`);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), endpoint.timeoutSeconds * 1000);
  try {
    const request = { method: "POST", body: init.body, headers, signal: timeout.signal };
    const response = await network.fetch(url, { ...request, redirect: "manual" });
    const text = await readCapped(response);
    if (text === null) return { kind: "rejected", message: "the reply is larger than the limit of 8 MB" };
    const body = withoutKey(text, endpoint);
    if (response.ok) return new Response(body, { headers: { "content-type": "application/json" } });
    return failureOf({ status: response.status, headers: response.headers, body }, endpoint, network.now());
  } catch (error) {
    if (timeout.signal.aborted) {
      return { kind: "timeout", message: `no reply within ${endpoint.timeoutSeconds} s (see --timeout)` };
    }
    return { kind: "unreachable", message: `cannot reach ${endpoint.baseUrl}: ${describe(error, endpoint)}` };
  } finally {
    clearTimeout(timer);
  }
}

async function readCapped(response: Response): Promise<string | null> {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return null;
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

/** A network error is a chain of causes, of which the last says what happened. */
function describe(error: unknown, endpoint: ApiEndpoint): string {
  const root = error instanceof Error && error.cause !== undefined ? error.cause : error;
  return oneLine(withoutKey(causeOf(root), endpoint).split(": ").at(-1) ?? "", 200);
}

function withoutKey(text: string, { key }: ApiEndpoint): string {
  return key === null || key.length < SHORTEST_SECRET ? text : text.replaceAll(key, "[key]");
}
