import type { Definition } from "../../definitions/definition.ts";
import { oneLine } from "../../text/plain.ts";
import type { Score } from "../score.ts";

export interface ClaimLocation {
  readonly path: string;
  readonly line: number;
  readonly quote: string;
}

/** Where a record and a claim part ways, in the form of a finding of `check`. */
export interface ClaimFinding {
  readonly rule: "poor-record" | "unproven-claim" | "never-invoked" | "unowned-work" | "overlap-record";
  readonly category: "boundary" | "gap" | "overlap";
  readonly severity: "warning" | "info";
  readonly message: string;
  readonly help: string;
  readonly agents: readonly string[];
  readonly locations: readonly ClaimLocation[];
}

const QUOTE_LENGTH = 160;

/** Where a definition makes its claim: its description, else its start. */
export function locationOf({ description, source, line, name }: Definition): ClaimLocation {
  if (description === null) return { path: source, line, quote: name };
  return { path: description.path, line: description.line, quote: oneLine(description.text, QUOTE_LENGTH) };
}

/** Such as "2 of 9 passed". */
export function tallyPhrase({ passed, n }: Pick<Score, "passed" | "n">): string {
  return `${Number(passed.toFixed(2))} of ${n} passed`;
}
