import type { CommandDefinition } from "../../cli.ts";

export const definitionsCommands: readonly CommandDefinition[] = [];
