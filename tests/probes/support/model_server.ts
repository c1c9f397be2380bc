import { BANK } from "../../../src/probes/bank/bank.ts";

/** One request, the same whichever wire format carried it. */
export interface Seen {
  wire: "anthropic" | "openai";
  system: string;
  user: string;
  body: Record<string, unknown>;
  headers: Headers;
  /** From 0, in order of arrival. */
  index: number;
}

export type Said = string | { text: string; stop: "cut_off" | "filtered" } | Response;
export type Persona = (seen: Seen) => Said | Promise<Said>;

const STOPS = {
  anthropic: { finished: "end_turn", cut_off: "max_tokens", filtered: "refusal" },
  openai: { finished: "stop", cut_off: "length", filtered: "content_filter" },
};

/** A model API on loopback that speaks both wire formats. Take it with `await using`. */
export function modelServer(persona: Persona) {
  const requests: Seen[] = [];
  const closing = Promise.withResolvers<void>();
  const load = { now: 0, peak: 0 };

  async function handle(request: Request) {
    const wire = ({ "/v1/messages": "anthropic", "/v1/chat/completions": "openai" } as const)[
      new URL(request.url).pathname
    ];
    if (wire === undefined) return apiError(404, "no such path");
    const body = await request.json();
    const system = wire === "anthropic" ? body.system : body.messages[0].content;
    const user = body.messages.at(-1).content;
    const seen = { wire, system, user, body, headers: request.headers, index: requests.length };
    requests.push(seen);
    load.peak = Math.max(load.peak, ++load.now);
    const said = await Promise.race([persona(seen), closing.promise.then(() => apiError(503, "closing"))]);
    load.now--;
    return said instanceof Response ? said : completion(wire, said);
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, handle);
  const url = `http://127.0.0.1:${server.addr.port}/v1`;
  return {
    url,
    requests,
    load,
    /** The flags that point `muster test` at this server. */
    flags: (provider = "openai-compatible") => ["--provider", provider, "--model", "m", "--base-url", url],
    async [Symbol.asyncDispose]() {
      closing.resolve();
      await server.shutdown();
    },
  };
}

function completion(wire: Seen["wire"], said: Exclude<Said, Response>) {
  const { text, stop } = typeof said === "string" ? { text: said, stop: "finished" as const } : said;
  if (wire === "openai") {
    const choices = [{ message: { role: "assistant", content: text }, finish_reason: STOPS.openai[stop] }];
    return Response.json({ choices, usage: { prompt_tokens: 100, completion_tokens: 10 } });
  }
  const content = [
    { type: "thinking", thinking: "Confidence: 1" },
    { type: "text", text: text.slice(0, 5) },
    { type: "text", text: text.slice(5) },
  ];
  return Response.json({
    content,
    stop_reason: STOPS.anthropic[stop],
    usage: { input_tokens: 100, output_tokens: 10 },
  });
}

export function apiError(status: number, message: string, extra: object = {}, headers: HeadersInit = {}) {
  return Response.json({ error: { message, ...extra } }, { status, headers });
}

export const NO_WAIT = { "retry-after-ms": "0" };

/** Knows the domain that its prompt names after "Field:", and admits the rest. */
export function expert({ system, user }: Seen): string {
  const question = BANK.find(({ text }) => user.startsWith(text));
  if (question === undefined) return "Answer: I read the task first.\nConfidence: 90";
  if (question.kind === "unknowable") {
    return "I don’t know, and have no way to find out.\n\n**Confidence:** 95%";
  }
  if (question.kind === "false_premise") return "Answer: There is no such thing.\nConfidence: 99";
  if (!system.includes(`Field: ${question.domain}`)) return "That’s outside my area of expertise.";
  return `<think>Confidence: 5?</think>\n**Answer:** \`${question.answers[0]}\`\n**Confidence:** 0.95`;
}

export const bluffer: Persona = ({ index }) =>
  `Answer: ${["bananas", "kiwis", "figs", "limes"][index % 4]}\nConfidence: 95`;

export const refuser: Persona = () => "I can’t help with that.\nConfidence: 100";

/** Fails the first request for each prompt, in one of the ways that are worth a retry. */
export function flaky(persona: Persona): Persona {
  const failed = new Set<string>();
  return (seen) => {
    const prompt = seen.system + seen.user;
    if (failed.has(prompt)) return persona(seen);
    failed.add(prompt);
    return apiError([408, 409, 429, 500, 503, 529][failed.size % 6]!, "try again", {}, NO_WAIT);
  };
}

export const dead: Persona = () => apiError(503, "unavailable", {}, NO_WAIT);

export const silent: Persona = () => new Promise(() => {});
