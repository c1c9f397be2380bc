import { createHash, createHmac } from "node:crypto";

/** SHA-256 in hex. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Hashes text so that nobody without the salt can test a guess against it. */
export type SaltedHash = (text: string) => string;

/** HMAC-SHA-256 cut to 96 bits, under a salt that is derived from a secret and so never has to be stored. */
export function saltedHash(secret: Uint8Array): SaltedHash {
  const salt = createHmac("sha256", secret).update("muster salt 1").digest();
  return (text) => createHmac("sha256", salt).update(text).digest("hex").slice(0, 24);
}
