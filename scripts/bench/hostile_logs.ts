/** Long runs of one character, in every place of a log that a pattern reads. Ten times the text should cost ten times the time. */
import { MusterError } from "../../src/base/errors.ts";
import { gradeLog } from "../../src/grade/library.ts";

const FILLERS = [
  " ",
  "\n",
  '"',
  "'",
  "(",
  "[",
  "{",
  "<",
  "a",
  "1",
  "/",
  ".",
  "-",
  "=",
  "\\",
  "a ",
  "a:",
  "1 passed, ",
  "$(",
  "a;",
  "a|",
  "a&&",
  "<a>",
  "\x1b[",
  "tests ",
  "\t",
];

const claude = (...blocks: [string, unknown][]): string =>
  blocks.map(([type, content], index) =>
    JSON.stringify({ type, sessionId: "s", uuid: `u${index}`, message: { content } })
  ).join("\n");
const call = (
  id: string,
  name: string,
  input: unknown,
  content: string,
  is_error = false,
): [string, unknown][] => [
  ["assistant", [{ type: "tool_use", id, name, input }]],
  ["user", [{ type: "tool_result", tool_use_id: id, content, is_error }]],
];
const codex = (input: string, output: string): string =>
  [{ type: "custom_tool_call", name: "exec", call_id: "c", input }, {
    type: "custom_tool_call_output",
    call_id: "c",
    output,
  }]
    .map((payload) => JSON.stringify({ type: "response_item", payload })).join("\n");
const red = call("r", "Bash", { command: "pytest" }, "Exit code 1\n1 failed in 1s", true);

const PLACES: Readonly<Record<string, (text: string) => string>> = {
  "file": (text) => text,
  "prompt": (text) => claude(["user", text], ...red, ["assistant", "Done."], ["user", text]),
  "hand-back": (text) => claude(...red, ["assistant", `x${text}x`]),
  "command": (text) =>
    claude(
      ...call("a", "Bash", { command: `npm test ${text}` }, "", true),
      ...call("b", "Bash", { command: `python -c ${JSON.stringify(text)}` }, ""),
    ),
  "output": (text) =>
    claude(
      ...["npm test | tail", "tsc | tail", "pytest"].flatMap((command) =>
        call(command, "Bash", { command }, `x${text}x`, command === "pytest")
      ),
    ),
  "edit": (text) =>
    claude(
      ...red,
      ...call("e", "Edit", { file_path: "tests/a.py", old_string: text, new_string: `x${text}` }, ""),
      ...call("g", "Bash", { command: "pytest" }, ""),
    ),
  "path": (text) => claude(...call("e", "Edit", { file_path: `x${text}x`, new_string: "a" }, "")),
  "tool": (text) => claude(...call("t", text, { text }, text)),
  "script": (text) =>
    codex(`tools.exec_command({cmd:"${text}`, `Script completed\nWall time 1\nOutput:\n${text}`),
  "chat": (text) =>
    JSON.stringify([{ role: "user", content: `<task>${text}` }, { role: "assistant", content: text }, {
      role: "user",
      content: `[a for '${text}`,
    }]),
};

function milliseconds(log: string): number {
  const started = performance.now();
  try {
    gradeLog(log);
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
  }
  return performance.now() - started;
}

for (const [place, logWith] of Object.entries(PLACES)) {
  const times = FILLERS.map((filler) => {
    const [small, large] = [100_000, 1_000_000].map((length) =>
      milliseconds(logWith(filler.repeat(length / filler.length)))
    );
    return { filler, small: small!, large: large! };
  });
  const { filler, small, large } = times.reduce((a, b) => b.large > a.large ? b : a);
  console.log(
    `${place.padEnd(10)} slowest with ${JSON.stringify(filler).padEnd(14)} 100 kB ${
      small.toFixed(0)
    } ms, 1 MB ${large.toFixed(0)} ms`,
  );
}
