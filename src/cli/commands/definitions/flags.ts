import type { Command } from "@commander-js/extra-typings";
import type { CheckRequest } from "../../../app/check/run_check.ts";
import type { SharedFlags } from "../../options.ts";

/** The formats that `check` and `test` have beyond the shared ones. */
export const CHECK_FORMATS = ["sarif", "agent-evals"] as const;

export type CheckFlags = SharedFlags & {
  readonly recursive?: true;
  readonly dedup: boolean;
  readonly baseline?: string | false;
  readonly updateBaseline?: true;
  readonly ignore?: string[];
  readonly all?: true;
};

/** Adds the paths and the flags that choose and judge definitions. */
export function withCheckFlags(command: Command<[], SharedFlags>): Command<[string[]], CheckFlags> {
  return command
    .argument(
      "[paths...]",
      "agent files (instructions, subagents, skills), or folders of them (default: the current project)",
    )
    .option("-r, --recursive", "also look for prompts in subfolders that no host reads")
    .option("--no-dedup", "keep identical definitions apart")
    .option("--baseline <file>", "report only findings that are not in it (default: muster-baseline.json)")
    .option("--no-baseline", "report every finding")
    .option("--update-baseline", "accept the present findings into the baseline")
    .option("--ignore <rules>", "turn off rules or categories, separated by commas", addToList)
    .option("--all", "list every definition, finding and skipped file");
}

export function checkOptions(flags: CheckFlags): CheckRequest {
  const { recursive, dedup, baseline, updateBaseline, ignore } = flags;
  return { recursive, dedup, baseline, updateBaseline, ignore };
}

function addToList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim()).filter(Boolean)];
}
