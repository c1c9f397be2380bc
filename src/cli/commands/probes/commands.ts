import type { CommandDefinition } from "../../cli.ts";
import { testCommand } from "./test_command.ts";

export const probesCommands: readonly CommandDefinition[] = [testCommand];
