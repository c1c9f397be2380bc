/** The wrappers that harnesses put around a command's output. */
import { asNumber, asObject, asString, type JsonObject, tryParseJson } from "../base/json.ts";
import { GAP, tagged } from "../text/bounded.ts";
import type { DraftCall, Reply, RunResult } from "./builder.ts";
import { firstString } from "./values.ts";

const TRAILING_CODE = /\[(?:The command completed|Command finished) with exit code (-?\d+)\.?\]/;
const LEADING_CODE = /^Exit code:? (-?\d+)\n?/;

/** The reply to a call in a format that has no error flag: a command's exit code is read from its wrapper. */
export function unflaggedReply(call: DraftCall, text: string): Reply {
  const run = call.role === "shell" ? unwrapRun(text) : null;
  if (run === null) return { status: "ok", output: text };
  if (run.state === "unseen") return { status: "not_run", output: run.output };
  return { ...replyOfRun(run), markedAsError: false };
}

/** The reply to a call that is nothing but its command. */
export function replyOfRun(run: RunResult): Reply {
  const failed = run.state === "killed" || (run.exitCode ?? 0) !== 0;
  return { status: failed ? "failed" : "ok", output: run.output, run };
}

export function unwrapRun(text: string): RunResult | null {
  if (text.startsWith("{")) return runInFields(asObject(tryParseJson(text)));
  if (text.slice(0, 600).includes("<returncode>")) return runInTags(text);
  const leading = LEADING_CODE.exec(text);
  if (leading) return { output: text.slice(leading[0].length), exitCode: Number(leading[1]) };
  const trailing = TRAILING_CODE.exec(text.slice(-600));
  if (!trailing) return null;
  const exitCode = Number(trailing[1]);
  const output = text.slice(0, text.lastIndexOf(trailing[0]));
  return exitCode < 0 ? { output, exitCode: null, state: "running" } : { output, exitCode };
}

/** A result given as an object, such as `{exit_code, stdout, stderr}`. Null where it holds no exit code. */
export function runInFields(fields: JsonObject): RunResult | null {
  const exitCode = [fields.returncode, fields.exit_code, fields.exitCode, asObject(fields.metadata).exit_code]
    .map(asNumber).find((code) => code !== null);
  if (exitCode === undefined) return null;
  const exception = asString(fields.exception_info) ?? "";
  if (exception.includes("not executed")) return { output: exception, exitCode: null, state: "unseen" };
  const head = asString(fields.output_head);
  const output = head === null ? outputInFields(fields) : head + GAP + (asString(fields.output_tail) ?? "");
  if (exception !== "") return { output: `${output}\n${exception}`, exitCode: null, state: "killed" };
  return { output, exitCode, cut: head === null ? "none" : "middle" };
}

export function outputInFields(fields: JsonObject): string {
  return [firstString(fields, ["output", "stdout"]), asString(fields.stderr)].filter(Boolean).join("\n");
}

function runInTags(text: string): RunResult | null {
  const exitCode = Number(tagged(text, "returncode") ?? NaN);
  if (!Number.isInteger(exitCode)) return null;
  const start = text.indexOf("<output>");
  const head = start === -1 || start > 600 ? tagged(text, "output_head") : null;
  if (head !== null) {
    return { output: head + GAP + (tagged(text, "output_tail") ?? ""), exitCode, cut: "middle" };
  }
  const output = start === -1 ? "" : text.slice(start + "<output>\n".length, text.lastIndexOf("</output>"));
  return text.startsWith("<exception>") ? { output, exitCode: null, state: "killed" } : { output, exitCode };
}
