import type { SessionBuilder } from "../../builder.ts";

const SUCCESS = /"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result","content":/;
const WORTH_SKIMMING = 1_500;

/**
 * Marks a read, search or edit as done without parsing its result. Such lines repeat whole files and are over half
 * of a log's bytes, and an outcome needs nothing from them.
 */
export function skimResult(session: SessionBuilder, text: string, head: string, line: number): boolean {
  const match = text.length < WORTH_SKIMMING ? null : SUCCESS.exec(head);
  const call = match && session.find(match[1]!);
  if (!call || call.role !== "read" && call.role !== "edit" && call.role !== "search") return false;
  // Inside a JSON string a quote is escaped, so these can only be keys.
  if (text.includes('_error":true') || text.includes('_use_id":"', match.index + match[0].length)) {
    return false;
  }
  session.reply(call, { status: "ok", output: "" }, { line });
  return true;
}
