/** tool-call-grader's input: an array of `{tool, args, response, error}`, bare or under `calls`. */
import { tally } from "../../base/collections.ts";
import { asNumber, asObject, asString, type JsonObject, tryParseJson } from "../../base/json.ts";
import type { Reply, SessionBuilder } from "../builder.ts";
import { CALLS_ONLY, type LogFormat } from "../format.ts";
import { outputInFields, runInFields } from "../shell_replies.ts";
import { compact, idOf, objectsIn, parsedArguments, timeOf } from "../values.ts";

export const plainCalls: LogFormat = {
  name: "plain",
  host: "unknown",
  capabilities: CALLS_ONLY,
  recognises: (records) => records.flatMap(callsIn).some(({ tool }) => typeof tool === "string"),
  open(reading) {
    const session = reading.session();
    return {
      accept(record) {
        for (const entry of callsIn(record)) {
          if (typeof entry.tool === "string") addCall(session, entry, reading.lineOf(entry));
          else reading.unknown("call without a tool");
        }
      },
      finish() {
        session.agent = tally(session.calls.map(({ echo }) => asString(echo?.agent)))[0]?.[0] ?? null;
      },
    };
  },
};

function callsIn(record: JsonObject): JsonObject[] {
  return Array.isArray(record.calls) ? objectsIn(record.calls) : [record];
}

function addCall(session: SessionBuilder, entry: JsonObject, line: number): void {
  const at = { line, time: timeOf(entry.timestamp) };
  const call = session.request({
    id: idOf(entry.id),
    tool: String(entry.tool),
    input: parsedArguments(entry.args),
  }, at);
  session.reply(call, replyOf(entry, call.role === "shell"), at);
  call.latencyMs = asNumber(parsedArguments(entry.latency_ms ?? entry.latencyMs));
  call.outputSize = compact(entry.response).length;
  const { response } = entry;
  call.isStructured = typeof response === "string"
    ? tryParseJson(response) !== undefined
    : response instanceof Object;
  call.echo = { agent: entry.agent, timestamp: entry.timestamp, error: entry.error };
}

function replyOf({ response, error }: JsonObject, isShell: boolean): Reply {
  const errorText = error === false ? "" : compact(error);
  const fields = asObject(response);
  const run = isShell ? runInFields(fields) : null;
  const failed = errorText !== "" || response === null || response === undefined ||
    (run?.exitCode ?? 0) !== 0;
  const withError = (text: string): string => [text, errorText].filter(Boolean).join("\n");
  // A call that returned nothing at all says nothing about its command.
  const exitCode = failed && errorText === "" ? null : Number(failed);
  return {
    status: failed ? "failed" : "ok",
    output: withError(compact(response)),
    run: run ??
      {
        output: withError(outputInFields(fields) || compact(response)),
        exitCode,
        ...exitCode === null && { state: "unseen" },
      },
  };
}
