/** The items of OpenAI's Responses API. */
import { asString, type JsonObject } from "../../../base/json.ts";
import type { SessionBuilder } from "../../builder.ts";
import { CONVERSATION, type LogFormat, type Reading } from "../../format.ts";
import { unflaggedReply } from "../../shell_replies.ts";
import { compact, parsedArguments, textOf } from "../../values.ts";
import { conversationReader, messagesIn } from "./conversation.ts";

const CALL = /^(?:function|custom_tool|local_shell)_call$/;

export const openaiResponses: LogFormat = {
  name: "openai-responses",
  host: "openai-responses",
  capabilities: CONVERSATION,
  recognises: (records) =>
    records.flatMap(messagesIn).some(({ type, call_id }) => CALL.test(compact(type)) && call_id),
  open: (reading) => conversationReader(reading, readItems),
};

function readItems(session: SessionBuilder, items: readonly JsonObject[], reading: Reading): void {
  for (const item of items) {
    const at = { line: reading.lineOf(item) };
    const [type, id] = [compact(item.type), asString(item.call_id)];
    if (CALL.test(type)) {
      const input = item.input ?? item.action ?? parsedArguments(item.arguments);
      session.request({ id, tool: asString(item.name) ?? "local_shell", input }, at);
    } else if (type.endsWith("_call_output")) {
      const call = session.find(id);
      if (call) session.reply(call, unflaggedReply(call, textOf(item.output) || compact(item.output)), at);
    } else if (item.role === "user" || item.role === "assistant") {
      session.event(item.role === "user" ? "prompt" : "message", textOf(item.content), at);
    } else if (item.role === undefined && type !== "reasoning") reading.unknown(item.type);
  }
}
