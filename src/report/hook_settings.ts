const HOOK = [{ hooks: [{ type: "command", command: "muster hook", timeout: 10 }] }];

/** The same shape serves Claude Code's `settings.json` and Codex's `hooks.json`. */
export const HOOK_SETTINGS: string = JSON.stringify({ hooks: { Stop: HOOK, SubagentStop: HOOK } }, null, 2) +
  "\n";
