import { createHash, createHmac } from "node:crypto";

/** SHA-256 in hex. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Hashes text so that nobody without the salt can test a guess against it. */
export type SaltedHash = (text: string) => string;

/**
 * SHA-256 of a salt and the text, cut to 96 bits. The salt is derived from a secret, and so never has to be stored.
 * The cut rules out length extension, so this serves as well as an HMAC, which takes four times as long.
 */
export function saltedHash(secret: Uint8Array): SaltedHash {
  const salt = createHmac("sha256", secret).update("muster salt 1").digest("hex");
  return (text) => sha256(salt + text).slice(0, 24);
}
