import type { DefinitionScores } from "../../ledger/entry.ts";
import type { Context } from "../context.ts";

export function subjectDefinitions(
  _paths: readonly string[] | undefined,
  recorded: readonly DefinitionScores[],
  _context: Context,
): Promise<readonly DefinitionScores[]> {
  return Promise.resolve(recorded);
}
