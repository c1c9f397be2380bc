import type { CommandDefinition } from "../../cli.ts";

export const probesCommands: readonly CommandDefinition[] = [];
