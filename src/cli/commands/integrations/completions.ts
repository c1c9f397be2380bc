import { Argument } from "@commander-js/extra-typings";
import type { CommandDefinition } from "../../cli.ts";
import { bareCommand } from "../../options.ts";

const SHELLS = {
  bash: async () => (await import("./completions/bash.ts")).bashCompletions,
  zsh: async () => (await import("./completions/zsh.ts")).zshCompletions,
  fish: async () => (await import("./completions/fish.ts")).fishCompletions,
};

export const completionsCommand: CommandDefinition = (program, cli) => {
  bareCommand(program, {
    name: "completions",
    summary: "print a shell's completion script",
    examples: [
      "muster completions bash > ~/.local/share/bash-completion/completions/muster",
      "muster completions zsh > ~/.zfunc/_muster",
      "muster completions fish > ~/.config/fish/completions/muster.fish",
    ],
  })
    .alias("completion")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"] as const))
    .action(async (shell) => {
      const { outlineOf } = await import("./completions/outline.ts");
      const scriptFor = await SHELLS[shell]();
      cli.terminal.out(scriptFor(outlineOf(program)));
    });
};
