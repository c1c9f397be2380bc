import type { CommandDefinition } from "../../cli.ts";
import { reportingCommand } from "../../options.ts";
import { answer } from "./answer.ts";
import { withScoreFlags } from "./flags.ts";

export const rankCommand: CommandDefinition = (program, cli) => {
  withScoreFlags(reportingCommand(program, {
    name: "rank",
    summary: "rank agents by how often their work held up",
    examples: [
      "muster rank                        sync your logs, then rank the last 30 days",
      "muster rank --by model --period all",
      "muster rank logs/ results.csv      just these files; nothing is stored",
    ],
  }))
    .argument("[path...]", "logs, proof chains or outcome tables (default: sync, then the ledger)")
    .action(async (paths, flags) => {
      const { requireInput } = await import("../../../app/rank/reading.ts");
      const { rankAgents } = await import("../../../app/rank/scores.ts");
      const { leaderboardReport } = await import("../../../report/rank/leaderboard.ts");
      const files = paths.length > 0
        ? { from: [...paths, ...flags.from ?? []], decay: flags.decay ?? 0 }
        : {};
      await answer(
        cli,
        { ...flags, ...files },
        async (query, context) => requireInput(await rankAgents({ ...query, sync: true }, context)),
        leaderboardReport,
      );
    });
};
