import type { CommandDefinition } from "../../cli.ts";
import { initCommand, pubkeyCommand } from "./keys.ts";
import { snapshotCommand, verifyCommand } from "./proof.ts";
import { syncCommand, watchCommand } from "./sync.ts";
import { taskCommand } from "./task.ts";
import { exportCommand, importCommand } from "./transfer.ts";

export const ledgerCommands: readonly CommandDefinition[] = [
  syncCommand,
  watchCommand,
  taskCommand,
  snapshotCommand,
  verifyCommand,
  importCommand,
  exportCommand,
  initCommand,
  pubkeyCommand,
];
