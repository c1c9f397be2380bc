import type { CheckResult } from "../../app/check/run_check.ts";
import type { Style } from "../style.ts";
import { agentEvalsJson } from "./agent_evals.ts";
import { checkJson } from "./json.ts";
import { checkMarkdown } from "./markdown.ts";
import { checkSarif } from "./sarif.ts";
import { checkTerminal } from "./terminal.ts";
import { indentedJson } from "../json.ts";

export interface CheckRenderings {
  terminal(style: Style): string[];
  markdown(): string[];
  json(): object;
  readonly other: Readonly<Record<"sarif" | "agent-evals", () => string>>;
}

/** A result of `check` in each of its formats. With `showsAll`, no list is cut short. */
export function checkRenderings(result: CheckResult, showsAll: boolean = false): CheckRenderings {
  return {
    terminal: (style) => checkTerminal(result, style, showsAll),
    markdown: () => checkMarkdown(result, showsAll),
    json: () => checkJson(result),
    other: {
      sarif: () => `${indentedJson(checkSarif(result))}\n`,
      "agent-evals": () => `${indentedJson(agentEvalsJson(result))}\n`,
    },
  };
}
