import {
  type Command,
  type CommandUnknownOpts,
  InvalidArgumentError,
  Option,
} from "@commander-js/extra-typings";

/** The flags that every reporting command takes. */
export type SharedFlags = {
  readonly format?: string;
  readonly json?: true;
  readonly output?: string;
  readonly ci?: true;
  readonly config?: string;
  readonly pager: boolean;
};

interface CommandHelp {
  readonly name: string;
  readonly summary: string;
  readonly examples: readonly string[];
  /** Formats beyond terminal, JSON and Markdown. */
  readonly formats?: readonly string[];
  /** What `--ci` gates on, for a command that has a gate. */
  readonly gate?: string;
}

export const CONFIG_FLAG = [
  "--config <file>",
  "settings file (default: muster.yaml or agent-evals.yaml)",
] as const;

/** Adds a command with its examples, and no flags. */
export function bareCommand(parent: Command, outline: CommandHelp): Command {
  const examples = outline.examples.map((example) => `  ${example}`).join("\n");
  return parent.command(outline.name).description(outline.summary)
    .addHelpText("after", `\nExamples:\n${examples}`);
}

/** Adds a command with its examples and the shared flags. */
export function reportingCommand(
  parent: Command,
  outline: CommandHelp,
): Command<[], SharedFlags> {
  const formats = ["terminal", "json", "markdown", ...outline.formats ?? []];
  const gate = outline.gate === undefined ? "" : `, and exit 1 ${outline.gate}`;
  return bareCommand(parent, outline)
    .optionsGroup("Output and settings:")
    .addOption(new Option("--format <format>", "the form of the report").choices(formats))
    .option("--json", "short for --format json")
    .option("-o, --output <file>", "write to a file")
    .option("--ci", `JSON unless --format is given, no pager${gate}`)
    .option(...CONFIG_FLAG)
    .option("--no-pager", "never page the report")
    .optionsGroup("Options:");
}

/** The flags of every command that reads logs or tasks. `contextFor` turns them into settings. */
export function gitOptions(): Option[] {
  return [
    new Option(
      "--repo <dir>",
      "a git repository to look for the work in (repeatable; default: the current one)",
    )
      .argParser(repeated),
    new Option("--checkpoints", "also read the sessions that the Entire CLI stored in that repository"),
    new Option("--no-git", "run no git, and leave out what it showed before, such as reverts").conflicts([
      "repo",
      "checkpoints",
    ]),
  ] as Option[];
}

export function withGitFlags<C extends CommandUnknownOpts>(command: C): C {
  for (const option of gitOptions()) command.addOption(option);
  return command;
}

/** A parser for a flag that takes a whole number. */
export function wholeNumber(minimum: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= minimum) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${minimum} up.`);
  };
}

/** A parser for a flag that takes a time. */
export function seconds(most: number): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a number of seconds above 0, up to ${most}.`);
  };
}

/** The parser of a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
