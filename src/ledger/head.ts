/** A chain's head. As each page covers the one before, this one signature covers every entry. */
import { asObject } from "../base/json.ts";
import { isSignedBy, type Signer } from "../crypto/ed25519.ts";
import { parsePublicKey, type PublicKey } from "../crypto/keys.ts";
import { LedgerFault, requireKnownVersion } from "./faults.ts";
import { LEDGER_VERSION, type Position } from "./page.ts";

export interface Head extends Position {
  readonly version: number;
  readonly publicKey: string;
  readonly signature: string;
}

interface VerifiedHead {
  readonly head: Head;
  readonly key: PublicKey;
}

/** A head as a report or a snapshot names it. */
export interface SignedHead extends Head {
  readonly keyId: string;
}

export function signedHead(
  { evaluator, head }: { readonly evaluator: string; readonly head: Head },
): SignedHead {
  return { keyId: evaluator, ...head };
}

export async function signHead({ sequence, hash }: Position, signer: Signer): Promise<Head> {
  const fields = { version: LEDGER_VERSION, publicKey: signer.publicKey.text, sequence, hash };
  return { ...fields, signature: await signer.sign(signedBytes(fields)) };
}

/** Checks that a stored value is a head, signed by the key that it names, which must be the evaluator's. */
export async function verifyHead(evaluator: string, value: unknown): Promise<VerifiedHead> {
  const { version, publicKey, sequence, hash, signature } = asObject(value);
  requireKnownVersion(version);
  if (
    typeof version !== "number" || typeof publicKey !== "string" || typeof sequence !== "number" ||
    typeof hash !== "string" || typeof signature !== "string"
  ) throw new LedgerFault(evaluator, "its head is unreadable");
  const head: Head = { version, publicKey, sequence, hash, signature };
  const key = parsePublicKey(publicKey);
  if (key?.id !== evaluator) throw new LedgerFault(evaluator, "its head names another key");
  if (!await isSignedBy(key, signedBytes(head), signature)) {
    throw new LedgerFault(evaluator, "the signature of its head is wrong");
  }
  return { head, key };
}

/** The opening words keep a head's signature from passing for any other kind. */
function signedBytes({ version, publicKey, sequence, hash }: Omit<Head, "signature">): Uint8Array {
  return new TextEncoder().encode(`muster ledger head ${version} ${publicKey} ${sequence} ${hash}`);
}
