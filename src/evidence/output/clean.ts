import { stripEscapes } from "../../text/plain.ts";
import { anyOf } from "../patterns.ts";

/** No pattern sees more of a line than this, which keeps them all linear in the output's length. */
const LINE_LENGTH = 300;
/** What mise, turbo, pnpm, bun and concurrently put before each line of a script's output. */
const TASK_PREFIX = new RegExp(String.raw`^(?:${
  anyOf(
    /\[(?!warn\])(?:[a-z][\w:./-]{0,60}|\d)\]/, // [test] or [0]
    /@?[\w/.-]{1,80}:[a-z][\w:-]{0,40}:/, // @shop/api:test:
    /@?[\w/.-]{1,80} (?:test|build|lint|type|check)[\w:-]{0,30}:/, // packages/api test:
  ).source
})(?:\s+|$)`);

/** turbo ends with a summary of its own, so output that ends in a package's line was cut short. */
export function endsInsideTurbo(output: string): boolean {
  return /^@?[\w/.-]{1,80}:[a-z][\w:-]{0,40}:/.test(
    stripEscapes(output.trimEnd().slice(-2000).split("\n").at(-1)!),
  );
}

/** Output as the readers' patterns expect it: no colours, indents or task prefixes, and short lines. */
export function cleanOutput(output: string): string {
  return stripEscapes(output).split(output.includes("\r") ? /\r\n|[\n\r]/ : "\n").map((line) => {
    const short = line.trim().slice(0, LINE_LENGTH);
    if (!TASK_PREFIX.test(short)) return short;
    // mise names the task that failed only in the prefix.
    return short.replace(TASK_PREFIX, short.endsWith("] ERROR task failed") ? "ERROR task failed: $&" : "");
  }).join("\n");
}
