/** Generated sessions. */
import * as fc from "fast-check";
import type { ClaudeLog, Json } from "./logs.ts";

const PROMPTS = [
  "Fix the cart total",
  "Add a coupon field to the checkout",
  "continue",
  "looks good",
  "that's wrong, the total is still off",
  "revert that",
  "commit it",
  "Run the cart tests",
  "How does the cart work?",
];
const STEPS = [
  "edit",
  "edit",
  "badEdit",
  "read",
  "red",
  "masked",
  "green",
  "delegate",
  "delegateRed",
  "delegateEdit",
];
export const turn = fc.record({
  prompt: fc.constantFrom(...PROMPTS),
  steps: fc.array(fc.constantFrom(...STEPS), { maxLength: 4 }),
  end: fc.constantFrom("Done.", "All tests pass.", "You're right, that was my mistake.", "Which one?", null),
});

/** Plays turns into a log, and each subagent into a file of its own. */
export function play(log: ClaudeLog, turns: Json[], files: Map<string, string>) {
  for (const { prompt, steps, end } of turns) {
    log.prompt(prompt);
    for (const step of steps) {
      if (step === "edit") log.edit(`src/cart${log.records.length % 2}.py`);
      else if (step === "badEdit") {
        log.call("Edit", { file_path: "/home/dev/shop/a.py" }, "Not found", { isError: true });
      } else if (step === "read") log.read("src/cart.py");
      else if (step === "red" || step === "masked") log.red(step === "red" ? "pytest" : "pytest | tail");
      else if (step === "green") log.green();
      else {
        const id = `${log.id}a${log.records.length}`;
        const child = log.subagent(id, `Do part ${id}`).edit();
        if (step !== "delegateEdit") child[step === "delegate" ? "green" : "red"]();
        files.set(`${log.id}/subagents/agent-${id}.jsonl`, child.say("Done.").text);
        log.delegate("api-dev", id, `Do part ${id}`);
      }
    }
    if (end !== null) log.say(end);
  }
}
