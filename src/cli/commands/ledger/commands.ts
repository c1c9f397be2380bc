import type { CommandDefinition } from "../../cli.ts";

export const ledgerCommands: readonly CommandDefinition[] = [];
