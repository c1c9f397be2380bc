import { MusterError } from "../base/errors.ts";
import { LEDGER_VERSION } from "./page.ts";

/** A chain that does not verify. It stops every command but `verify`, which reports it. */
export class LedgerFault extends MusterError {
  readonly problem: string;

  constructor(readonly evaluator: string, cause: string) {
    const problem = `chain ${evaluator}: ${cause}`;
    super(`The ledger does not verify, so it was neither used nor changed: ${problem}`);
    this.problem = problem;
  }
}

/** Data that may be sound, and that only a later version can read. */
export class NewerFormat extends MusterError {}

export function requireKnownVersion(version: unknown): void {
  if (typeof version === "number" && version > LEDGER_VERSION) {
    throw new NewerFormat(`The ledger is in format ${version}, which needs a newer muster`);
  }
}
