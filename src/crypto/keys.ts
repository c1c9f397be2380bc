/** The ways in which Ed25519 keys are written. Public keys are written as agentproofs and agentrank write them. */
import { Buffer } from "node:buffer";
import { decodeText } from "../text/decode.ts";
import { sha256 } from "./digest.ts";

export interface PublicKey {
  /** The first 16 hex digits of the SHA-256 of `der`. */
  readonly id: string;
  /** `ed25519:` and `der` in base64. */
  readonly text: string;
  /** SubjectPublicKeyInfo. */
  readonly der: Uint8Array;
  readonly raw: Uint8Array;
}

export const KEY_BYTES = 32;
const PUBLIC_PREFIX = Buffer.from("302a300506032b6570032100", "hex");
const SECRET_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");

export function publicKeyOf(raw: Uint8Array): PublicKey {
  const der = Buffer.concat([PUBLIC_PREFIX, raw]);
  return { id: sha256(der).slice(0, 16), text: `ed25519:${toBase64(der)}`, der, raw };
}

/** A key as `pubkey` prints it, or as PEM, DER or bare base64. Null where it is none of them. */
export function parsePublicKey(content: string | Uint8Array): PublicKey | null {
  const raw = unwrap(content, PUBLIC_PREFIX);
  return raw === null ? null : publicKeyOf(raw);
}

/** The seed of a PKCS#8 key in PEM, DER or base64, or a bare seed in base64 or hex. */
export function parseSecretKey(content: string | Uint8Array): Uint8Array | null {
  // A public key is easily given by mistake, and would make a key that everybody knows.
  if (typeof content === "string" && content.trimStart().startsWith("ed25519:")) return null;
  return unwrap(content, SECRET_PREFIX);
}

/** PKCS#8 DER. */
export function secretKeyInfo(seed: Uint8Array): Uint8Array<ArrayBuffer> {
  return Buffer.concat([SECRET_PREFIX, seed]);
}

/** PKCS#8 PEM, as OpenSSL reads and writes it. */
export function formatSecretKey(seed: Uint8Array): string {
  const fence = (word: string): string => `-----${word} PRIVATE KEY-----\n`;
  return `${fence("BEGIN")}${toBase64(secretKeyInfo(seed))}\n${fence("END")}`;
}

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

/** Standard or URL-safe base64. Null for anything else, which `Buffer` would read by dropping characters. */
export function fromBase64(text: string): Uint8Array | null {
  const digits = text.replace(/={1,2}$/, "");
  return /[^\w+/-]/.test(digits) ? null : Buffer.from(digits, "base64");
}

function unwrap(content: string | Uint8Array, prefix: Buffer): Uint8Array | null {
  if (typeof content !== "string") {
    return withoutPrefix(content, prefix) ?? unwrap(decodeText(content), prefix);
  }
  const digits = content.replace(/-----[A-Z ]{1,40}-----|\\n|["'\s]/g, "").replace(/^ed25519:/i, "");
  const bytes = /^[0-9a-f]{64}$/i.test(digits) ? Buffer.from(digits, "hex") : fromBase64(digits);
  return bytes === null || bytes.length === KEY_BYTES ? bytes : withoutPrefix(bytes, prefix);
}

function withoutPrefix(der: Uint8Array, prefix: Buffer): Uint8Array | null {
  const fits = der.length === prefix.length + KEY_BYTES && prefix.equals(der.subarray(0, prefix.length));
  return fits ? der.subarray(prefix.length) : null;
}
