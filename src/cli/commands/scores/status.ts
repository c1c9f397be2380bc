/** The commands that say what to do next. */
import type { CommandDefinition } from "../../cli.ts";
import { reportingCommand } from "../../options.ts";
import { answer } from "./answer.ts";
import { sourceFlags, withTaskFlags } from "./flags.ts";

export const statusCommand: CommandDefinition = (program, cli) => {
  withTaskFlags(
    reportingCommand(program, {
      name: "status",
      summary: "show what needs attention, and how the week went",
      examples: [
        "muster status                       this repository, or all outside one",
        "muster status --period 30 --all",
        "muster status --format markdown     a team's weekly summary",
      ],
    }),
    "7",
  )
    .option("--all", "every repository, not only this one")
    .option("--full", "list all that needs attention, and dollars by model and agent")
    .action(async (flags) => {
      const { readStatus } = await import("../../../app/rank/status.ts");
      const { statusReport } = await import("../../../report/rank/status.ts");
      await answer(
        cli,
        flags,
        (query, context) => readStatus({ ...query, all: flags.all }, context),
        (result) =>
          statusReport(
            result,
            flags.full || flags.format === "markdown" ? null : cli.terminal.size().rows,
            sourceFlags(flags),
          ),
      );
    });
};

export const showCommand: CommandDefinition = (program, cli) => {
  withTaskFlags(
    reportingCommand(program, {
      name: "show",
      summary: "show one task: what happened, what it cost, and how to resume it",
      examples: ["muster show 0f3a9c", "muster show 0f3a9c --from logs/"],
    }),
    "all",
  )
    .argument("<id>", "the task's id, or the start of it")
    .action(async (id, flags) => {
      const { showTask } = await import("../../../app/rank/show.ts");
      const { showReport } = await import("../../../report/rank/show.ts");
      await answer(
        cli,
        flags,
        (query, context) => showTask(id, query, context),
        (result) => showReport(result, cli.environment.home),
      );
    });
};
