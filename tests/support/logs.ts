/** Builders for logs in the hosts' own shapes. */
import { gradeLog } from "../../src/grade/library.ts";

export const START = Date.parse("2026-03-02T09:00:00Z");
export const RED =
  "FAILED tests/test_cart.py::test_total - assert 3 == 2\n=== 1 failed, 10 passed in 0.31s ===";
export const GREEN = "=== 11 passed in 0.29s ===";

// deno-lint-ignore no-explicit-any
export type Json = any;

export const jsonl = (records: unknown[]) =>
  records.map((record) => JSON.stringify(record)).join("\n") + "\n";

/** A Claude Code session, a step at a time. */
export class ClaudeLog {
  records: Json[] = [];
  time: number;

  constructor(public id = "s1", public extra: Json = {}, start = START) {
    this.time = start;
  }

  get lastId() {
    return this.records.findLast((record) => record.message?.content?.[0]?.type === "tool_use").message
      .content[0].id;
  }

  add(type: string, fields: Json) {
    const uuid = `${this.id}${this.extra.agentId ?? ""}-${this.records.length}`;
    const timestamp = new Date(this.time += 5000).toISOString();
    const parentUuid = this.records.at(-1)?.uuid ?? null;
    this.records.push({
      parentUuid,
      cwd: "/home/dev/shop",
      sessionId: this.id,
      ...this.extra,
      type,
      ...fields,
      uuid,
      timestamp,
    });
    return this;
  }

  wait(minutes: number) {
    this.time += minutes * 60_000;
    return this;
  }

  prompt(content: string, fields: Json = {}) {
    return this.add("user", { message: { role: "user", content }, ...fields });
  }

  assistant(block: Json, stop_reason: string | null = null) {
    const usage = { input_tokens: 100, output_tokens: 10 };
    const message = {
      id: `msg_${this.id}_${this.records.length}`,
      role: "assistant",
      model: this.extra.model ?? "claude-sonnet-4-6",
    };
    return this.add("assistant", { message: { ...message, content: [block], stop_reason, usage } });
  }

  say(text: string) {
    return this.assistant({ type: "text", text }, "end_turn");
  }

  request(name: string, input: Json) {
    return this.assistant({
      type: "tool_use",
      id: `toolu_${this.id}${this.extra.agentId ?? ""}_${this.records.length}`,
      name,
      input,
    });
  }

  call(name: string, input: Json, content: string, { isError = false, result = {} } = {}) {
    this.request(name, input);
    const block = {
      tool_use_id: this.lastId,
      type: "tool_result",
      content,
      ...isError && { is_error: true },
    };
    return this.add("user", { message: { role: "user", content: [block] }, toolUseResult: result });
  }

  bash(command: string, output = "", exitCode = 0) {
    return this.call("Bash", { command }, exitCode ? `Exit code ${exitCode}\n${output}` : output, {
      isError: exitCode !== 0,
    });
  }

  edit(path = "src/cart.py", old_string = "a", new_string = `b${this.records.length}`) {
    return this.call(
      "Edit",
      { file_path: `/home/dev/shop/${path}`, old_string, new_string },
      "The file has been updated.",
    );
  }

  read(path: string) {
    return this.call("Read", { file_path: `/home/dev/shop/${path}` }, `the text of ${path}`);
  }

  red(command = "pytest") {
    return this.bash(command, RED, command.includes("|") ? 0 : 1);
  }

  green(command = "pytest") {
    return this.bash(command, GREEN);
  }

  delegate(subagent_type: string, agentId: string, prompt = "Do your part") {
    return this.call("Agent", { subagent_type, prompt }, "Done.", { result: { agentId } });
  }

  subagent(agentId: string, prompt = "Do your part") {
    return new ClaudeLog(this.id, { agentId, isSidechain: true }, this.time).prompt(prompt);
  }

  get text() {
    return jsonl(this.records);
  }

  grade(now = Infinity) {
    return gradeLog(this.text, { now })[0]!;
  }

  get outcomes() {
    return this.grade().tasks.map(({ outcome, cause }) => `${outcome} ${cause}`);
  }
}

export const task = (goal = "Fix the cart total", id = "s1") => new ClaudeLog(id).prompt(goal);

/** A Codex rollout, a step at a time. */
export class CodexLog {
  records: Json[] = [];
  time: number;

  constructor(public id = "019d0000-0001", meta: Json = {}, start = START) {
    this.time = start;
    this.add("session_meta", { id, cwd: "/home/dev/shop", source: "cli", ...meta }).add("turn_context", {
      model: "gpt-5.5",
    });
  }

  add(type: string, payload: Json) {
    this.records.push({ timestamp: new Date(this.time += 5000).toISOString(), type, payload });
    return this;
  }

  prompt(message: string, turn_id = this.id) {
    return this.add("event_msg", { type: "task_started", turn_id })
      .add("response_item", {
        type: "message",
        role: "user",
        content: [{ type: "input_text", text: message }],
      })
      .add("event_msg", { type: "user_message", message });
  }

  call(name: string, input: Json, output: Json) {
    const call_id = `call_${this.id}_${this.records.length}`;
    const request = typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
    return this.add("response_item", { ...request, name, call_id }).add("response_item", {
      type: `${request.type}_output`,
      call_id,
      output,
    });
  }

  exec(cmd: string, output: string, code = 0) {
    return this.call(
      "exec_command",
      { cmd },
      `Chunk ID: a1\nWall time: 1.0 seconds\nProcess exited with code ${code}\nOutput:\n${output}`,
    );
  }

  patch(path = "src/cart.py") {
    return this.call(
      "apply_patch",
      `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch`,
      "Success. Updated the following files:",
    );
  }

  say(message: string) {
    return this.add("event_msg", { type: "agent_message", message }).add("event_msg", {
      type: "task_complete",
      last_agent_message: message,
    });
  }

  get text() {
    return jsonl(this.records);
  }

  grade() {
    return gradeLog(this.text)[0]!;
  }
}

export const kindsOf = (report: Json, minimum = 0) =>
  report.pathologies.filter(({ severity }: Json) => severity >= minimum).map(({ kind }: Json) => kind);
export const alarmsOf = (report: Json) => kindsOf(report, 0.5);
