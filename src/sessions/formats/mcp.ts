/** Logs of MCP's JSON-RPC messages, bare, wrapped in `message`, or behind Claude Desktop's prefix. */
import { asObject, isObject, type JsonObject } from "../../base/json.ts";
import type { DraftCall } from "../builder.ts";
import { CALLS_ONLY, type LogFormat } from "../format.ts";
import { unflaggedReply } from "../shell_replies.ts";
import { compact, textOf, timeOf } from "../values.ts";

function messageIn(record: JsonObject): JsonObject | undefined {
  return [record, asObject(record.message), asObject(record.payload)].find((each) => "jsonrpc" in each);
}

export const mcp: LogFormat = {
  name: "mcp",
  host: "mcp",
  capabilities: CALLS_ONLY,
  recognises: (records) => records.some(messageIn),
  open(reading) {
    const session = reading.session();
    // Ids start again on each connection, so a response answers the latest request with its id.
    const waiting = new Map<string, DraftCall>();
    return {
      accept(record, line) {
        const message = messageIn(record);
        if (message === undefined) return reading.unknown(record.type);
        const at = { line, time: timeOf(record.timestamp ?? record.time) };
        const keyOf = (id: unknown): string => `${compact(record.server)} ${compact(id)}`;
        const params = asObject(message.params);
        const key = keyOf(message.id ?? params.requestId);
        const call = waiting.get(key);
        if (message.method === "tools/call") {
          waiting.set(
            key,
            session.request({ id: null, tool: compact(params.name), input: params.arguments }, at),
          );
        } else if (call && message.method === "notifications/cancelled") {
          session.reply(call, { status: "not_run", output: compact(params.reason) }, at);
          waiting.delete(key);
        } else if (message.method === "initialize") waiting.delete(key);
        else if (call && message.method === undefined) {
          const result = asObject(message.result);
          const output = compact(asObject(message.error).message) || textOf(result.content) ||
            compact(result.structuredContent);
          const failed = isObject(message.error) || result.isError === true;
          session.reply(call, failed ? { status: "failed", output } : unflaggedReply(call, output), at);
          waiting.delete(key);
        }
      },
    };
  },
};
