/** Signing, and the strict verification of single signatures. The runtime does both, with no tables to build first. */
import { Point } from "@noble/ed25519";
import { fromBase64, type PublicKey, publicKeyOf, secretKeyInfo, toBase64 } from "./keys.ts";

export interface Signer {
  readonly publicKey: PublicKey;
  /** The signature in base64. */
  sign(message: Uint8Array): Promise<string>;
}

const ALGORITHM = "Ed25519";

export async function createSigner(seed: Uint8Array): Promise<Signer> {
  const key = await crypto.subtle.importKey("pkcs8", secretKeyInfo(seed), ALGORITHM, true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  return {
    publicKey: publicKeyOf(fromBase64(x)!),
    sign: async (message) =>
      toBase64(new Uint8Array(await crypto.subtle.sign(ALGORITHM, key, new Uint8Array(message)))),
  };
}

/** By the rules of RFC 8032. */
export async function isSignedBy(
  { raw }: PublicKey,
  message: Uint8Array,
  signature: string,
): Promise<boolean> {
  const bytes = fromBase64(signature);
  if (bytes?.length !== 64 || !isSound(raw)) return false;
  const key = await crypto.subtle.importKey("raw", new Uint8Array(raw), ALGORITHM, false, ["verify"]);
  return await crypto.subtle.verify(ALGORITHM, key, new Uint8Array(bytes), new Uint8Array(message));
}

/** The runtime also accepts keys of small order, under which anything verifies. */
function isSound(key: Uint8Array): boolean {
  try {
    return !Point.fromBytes(key, false).isSmallOrder();
  } catch {
    return false;
  }
}
