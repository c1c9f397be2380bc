import { asObject, asString, tryParseJson } from "../base/json.ts";
import type { SessionBuilder } from "./builder.ts";

const SUBMIT_COMMAND = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT/;
const SUBMIT_TOOL =
  /^(?:finish|submit|mark_task_complete|task_complete|attempt_completion|transfer_to_human_agents)$/;

/** Benchmark agents hand back with a call, which gets no ordinary result. Marks that, if the session ends so. */
export function markSubmission(session: SessionBuilder): void {
  const call = session.calls.at(-1);
  if (!call || !SUBMIT_TOOL.test(call.tool) && !SUBMIT_COMMAND.test(call.runs[0]?.command ?? "")) return;
  const at = { line: call.line, time: call.time };
  session.event("message", asString(asObject(tryParseJson(call.input)).message) ?? "", at);
  session.event("hand_back", "", at);
}
