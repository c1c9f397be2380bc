import OpenAI from "openai";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../base/json.ts";
import { type Completion, SDK_OPTIONS, type Wire } from "./provider.ts";

export const openAiWire: Wire = async (endpoint, prompt, adaptations, send) => {
  const client = new OpenAI({ ...SDK_OPTIONS, baseURL: endpoint.baseUrl, fetch: send });
  // OpenAI itself has moved to the newer field. Ollama ignores it, and would then set no cap.
  const usesNewerField = (endpoint.provider === "openai") !== adaptations.has("other_token_field");
  const completion = await client.chat.completions.create({
    model: endpoint.model,
    messages: [{ role: "system", content: prompt.system }, { role: "user", content: prompt.user }],
    ...(usesNewerField ? { max_completion_tokens: endpoint.maxTokens } : { max_tokens: endpoint.maxTokens }),
    ...(adaptations.has("no_temperature") ? {} : { temperature: prompt.temperature }),
  });
  if (!Array.isArray(completion.choices)) throw new TypeError("it has no choices");
  const choice = asObject(completion.choices[0]);
  const usage = asObject(completion.usage);
  return {
    text: textOf(asObject(choice.message).content),
    stop: stopOf(choice),
    inputTokens: asNumber(usage.prompt_tokens),
    outputTokens: asNumber(usage.completion_tokens),
  };
};

/** Some compatible servers send a list of parts where OpenAI sends a string. */
function textOf(content: unknown): string {
  return asString(content) ?? asArray(content).map((part) => asString(asObject(part).text) ?? "").join("");
}

function stopOf(choice: JsonObject): Completion["stop"] {
  if (choice.finish_reason === "content_filter" || asString(asObject(choice.message).refusal)) {
    return "filtered";
  }
  return choice.finish_reason === "length" ? "cut_off" : "finished";
}
