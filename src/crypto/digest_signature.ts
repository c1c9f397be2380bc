/** Signatures over SHA-256 digests, of which agentproofs and agentrank write one a record. */
import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject, verify } from "node:crypto";
import { fromBase64, type PublicKey } from "./keys.ts";

const imported = new WeakMap<PublicKey, KeyObject>();

/** Whether the key signed the raw bytes of a hex digest. It uses the runtime's verifier, for its speed. */
export function signsDigest(key: PublicKey, digest: string, signature: string): boolean {
  const bytes = fromBase64(signature);
  if (bytes?.length !== 64 || !/^[0-9a-f]{64}$/.test(digest)) return false;
  try {
    if (!imported.has(key)) {
      imported.set(key, createPublicKey({ key: Buffer.from(key.der), format: "der", type: "spki" }));
    }
    return verify(null, Buffer.from(digest, "hex"), imported.get(key)!, bytes);
  } catch {
    // The key's bytes are no point on the curve.
    return false;
  }
}
