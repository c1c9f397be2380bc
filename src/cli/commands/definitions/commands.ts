import type { CommandDefinition } from "../../cli.ts";
import { checkCommand } from "./check.ts";

export const definitionsCommands: readonly CommandDefinition[] = [checkCommand];
