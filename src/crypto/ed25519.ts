/** Signing, and the strict verification of single signatures. */
import { getPublicKeyAsync, signAsync, verifyAsync } from "@noble/ed25519";
import { fromBase64, type PublicKey, publicKeyOf, toBase64 } from "./keys.ts";

export interface Signer {
  readonly publicKey: PublicKey;
  /** The signature in base64. */
  sign(message: Uint8Array): Promise<string>;
}

export async function createSigner(seed: Uint8Array): Promise<Signer> {
  return {
    publicKey: publicKeyOf(await getPublicKeyAsync(seed)),
    sign: async (message) => toBase64(await signAsync(message, seed)),
  };
}

/** By the rules of RFC 8032: the library's looser default accepts keys under which anything verifies. */
export async function isSignedBy(key: PublicKey, message: Uint8Array, signature: string): Promise<boolean> {
  const bytes = fromBase64(signature);
  return bytes?.length === 64 && await verifyAsync(bytes, message, key.raw, { zip215: false });
}
