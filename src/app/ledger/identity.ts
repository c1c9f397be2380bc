import { createSigner } from "../../crypto/ed25519.ts";
import type { Context } from "../../sources/context.ts";
import { requireKey } from "../../sources/ledger/keys.ts";

export interface SigningIdentity {
  readonly keyId: string;
  readonly publicKey: string;
  /** The file of the private key. Null where `MUSTER_SIGNING_KEY` holds it. */
  readonly keyFile: string | null;
  readonly created: boolean;
}

/** The evaluator's public key. The key is made if there is none. */
export async function identify(context: Context): Promise<SigningIdentity> {
  const { seed, path, isNew } = requireKey(context);
  const { id, text } = (await createSigner(seed)).publicKey;
  return { keyId: id, publicKey: text, keyFile: path, created: isNew };
}
