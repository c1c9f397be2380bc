import type { CommandDefinition } from "../../cli.ts";

export const scoresCommands: readonly CommandDefinition[] = [];
