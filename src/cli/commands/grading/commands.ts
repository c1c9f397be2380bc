import type { CommandDefinition } from "../../cli.ts";

export const gradingCommands: readonly CommandDefinition[] = [];
