import type { CommandDefinition } from "../../cli.ts";

export const integrationsCommands: readonly CommandDefinition[] = [];
