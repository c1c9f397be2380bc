import { MusterError } from "../../../base/errors.ts";
import type { CommandDefinition } from "../../cli.ts";
import { bareCommand, CONFIG_FLAG, wholeNumber } from "../../options.ts";
import { ask } from "./answer.ts";
import { withScoreFlags } from "./flags.ts";

const DEFAULT_FILE = "muster-report.html";

export const reportCommand: CommandDefinition = (program, cli) => {
  withScoreFlags(bareCommand(program, {
    name: "report",
    summary: "write the whole picture as one self-contained HTML page",
    examples: ["muster report --open", "muster report --from logs/ --definitions .claude/agents"],
  }))
    .argument("[path...]", "logs, proof chains or outcome tables (default: sync, then the ledger)")
    .option("-o, --output <file>", `the page to write, or - for standard output (default: ${DEFAULT_FILE})`)
    .option("--definitions <path>", "where the agents are defined (default: this project)")
    .option(
      "--sessions <n>",
      "give timelines only to the newest N flagged sessions (default: to all tasks)",
      wholeNumber(0),
    )
    .option("--open", "open the page in a browser")
    .option(...CONFIG_FLAG)
    .action(async (paths, flags) => {
      const { requireInput } = await import("../../../app/rank/weighed_record.ts");
      const { buildReport } = await import("../../../app/report/report.ts");
      const { reportPage } = await import("../../../report/html/page.tsx");
      const { warnSkipped, writeOutput } = await import("../../output.ts");
      const { emptyPhrase } = await import("../../../report/rank/phrases.ts");
      const { plainText } = await import("../../../text/plain.ts");
      const { definitions, sessions, output = DEFAULT_FILE } = flags;
      if (flags.open && output === "-") throw new MusterError("--open needs a file: leave out -o -");
      const { page, report } = await ask(
        cli,
        { ...flags, from: [...paths, ...flags.from ?? []] },
        async (query, context) => {
          const report = requireInput(
            await buildReport({ ...query, sync: true, definitions, sessions }, context),
          );
          return { report, page: await reportPage(report), skipped: [] };
        },
      );
      warnSkipped(
        cli,
        report.skipped,
        report.data.privacyMode === "full" ? "the page" : "`muster rank --json`",
      );
      if (report.basis.tasks === 0) cli.environment.warn(emptyPhrase(report.basis));
      writeOutput(cli, output, page);
      if (output !== "-") cli.terminal.err(`Wrote ${plainText(output)}\n`);
      if (flags.open) await (await import("../../browser.ts")).openInBrowser(output, cli.environment);
    });
};
