/** A snapshot is an in-toto Statement. These shapes are stored: keys may be added, and never changed or removed. */
import type { PrivacyMode } from "../base/privacy_mode.ts";
import type { TaskSummary } from "../evidence/task.ts";
import type { Scoring } from "../rank/scoring.ts";
import type { DefinitionScores } from "./entry.ts";
import type { SignedHead } from "./head.ts";
import type { SnapshotProfile } from "./snapshot_scores.ts";

export const PAYLOAD_TYPE = "application/vnd.in-toto+json";
export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
export const PREDICATE_TYPE = "urn:muster:snapshot:v1";

export interface Predicate {
  readonly createdAt: string;
  readonly musterVersion: string;
  readonly rulesVersion: number;
  readonly scoringVersion: number;
  /** The public key that signs it. Only a claim: trust must come from outside the file. */
  readonly evaluator: string | null;
  readonly settings: Scoring & { readonly privacyMode: PrivacyMode; readonly agent: string | null };
  readonly ledger: { readonly heads: readonly SignedHead[]; readonly tasks: number };
  readonly profiles: readonly SnapshotProfile[];
  readonly definitions: readonly DefinitionScores[];
  /** All that the profiles were computed from, where it was asked for. */
  readonly tasks?: readonly TaskSummary[];
}

export interface Statement {
  readonly _type: string;
  readonly subject: readonly { readonly name: string; readonly digest: { readonly sha256: string } }[];
  readonly predicateType: string;
  readonly predicate: Predicate;
}

/** Its subjects are the definitions that it speaks of, and the heads of the ledger that its scores rest on. */
export function statementOf(predicate: Predicate): Statement {
  const subject = [
    ...predicate.definitions.map(({ name, digest }) => ({ name, digest: { sha256: digest } })),
    ...predicate.ledger.heads.map(({ keyId, hash }) => ({
      name: `ledger:${keyId}`,
      digest: { sha256: hash },
    })),
  ];
  return { _type: STATEMENT_TYPE, subject, predicateType: PREDICATE_TYPE, predicate };
}
