/** Claude Code logs of finished tasks, and definitions for their agents. */

export const NOW = Date.UTC(2026, 2, 31, 12);

export interface Job {
  goal?: string;
  file?: string;
  /** How the test run after the edit ends. */
  result: "passed" | "failed" | "unverified" | "interrupted";
  /** The failing test that the runner names. */
  failure?: string;
}

export interface SessionPlan {
  project: string;
  daysAgo?: number;
  model?: string;
  /** The main agent's own job. */
  own?: Job;
  /** Jobs that it hands to subagents. */
  delegated?: (Job & { agent: string })[];
}

let serial = 0;

function transcript(plan: SessionPlan, sessionId: string, extra: object = {}) {
  const lines: string[] = [];
  let time = NOW - (plan.daysAgo ?? 1) * 86_400_000;
  const add = (type: string, message: object, more: object = {}) => {
    const timestamp = new Date(time += 1000).toISOString();
    lines.push(
      JSON.stringify({
        type,
        uuid: `u${++serial}`,
        sessionId,
        cwd: plan.project,
        timestamp,
        ...extra,
        message: { role: type, ...message },
        ...more,
      }),
    );
  };
  const reply = (block: object, stop_reason: string) =>
    add("assistant", {
      id: `m${++serial}`,
      model: plan.model ?? "model-large",
      content: [block],
      stop_reason,
    });
  const ask = (text: string) => add("user", { content: text });
  const say = (text: string) => reply({ type: "text", text }, "end_turn");
  const call = (name: string, input: object, content: string, toolUseResult?: object) => {
    const id = `toolu_${++serial}`;
    reply({ type: "tool_use", id, name, input }, "tool_use");
    add("user", { content: [{ type: "tool_result", tool_use_id: id, content }] }, { toolUseResult });
  };
  const perform = ({ goal, file = "src/total.py", result, failure = "test_total" }: Job) => {
    ask(goal ?? `Change the rounding, case ${++serial}`);
    call(
      "Edit",
      { file_path: `${plan.project}/${file}`, old_string: "a", new_string: "b" },
      "The file has been updated.",
    );
    if (result === "interrupted") return ask("[Request interrupted by user]");
    const failed = `FAILED tests/test_a.py::${failure}\n===== 1 failed, 3 passed in 0.10s =====`;
    if (result !== "unverified") {
      call(
        "Bash",
        { command: "pytest | tail" },
        result === "passed" ? "===== 4 passed in 0.10s =====" : failed,
      );
    }
    say("Done.");
  };
  return { ask, say, call, perform, text: () => `${lines.join("\n")}\n` };
}

/** The files of some sessions, under a folder. */
export function sessionFiles(folder: string, plans: SessionPlan[]) {
  const files: Record<string, string> = {};
  for (const plan of plans) {
    const id = `session-${++serial}`;
    const main = transcript(plan, id);
    if (plan.own) main.perform(plan.own);
    else main.ask("Hand these out");
    for (const job of plan.delegated ?? []) {
      const agentId = `a${++serial}`;
      const goal = job.goal ?? `Delegated piece ${serial}`;
      const child = transcript(plan, id, { isSidechain: true, agentId });
      child.perform({ ...job, goal });
      files[`${folder}/${id}/subagents/agent-${agentId}.jsonl`] = child.text();
      main.call("Task", { subagent_type: job.agent, prompt: goal }, "Done.", {
        agentId,
        status: "completed",
      });
    }
    if (!plan.own) main.say("All handed back.");
    files[`${folder}/${id}.jsonl`] = main.text();
  }
  return files;
}

/** `n` sessions that each hand one job to an agent, of which the first `passed` pass. */
export function delegations(
  agent: string,
  passed: number,
  n: number,
  plan: SessionPlan,
  job: Partial<Job> = {},
) {
  return Array.from({ length: n }, (_, index): SessionPlan => ({
    ...plan,
    delegated: [{ agent, result: index < passed ? "passed" : "failed", ...job }],
  }));
}

export function definition(name: string, description: string, prompt = "Do the work, then run the tests.") {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${prompt}\n`;
}

export function writeAll(
  box: { write(name: string, content: string): string },
  files: Record<string, string>,
) {
  for (const [name, content] of Object.entries(files)) box.write(name, content);
}

export const USUAL_FOLDER = "~/.claude/projects/p";
