/** The Dead Simple Signing Envelope, protocol 1.0.2. */
import { Buffer } from "node:buffer";
import { asArray, asObject, asString } from "../base/json.ts";
import { isSignedBy, type Signer } from "./ed25519.ts";
import { fromBase64, type PublicKey, toBase64 } from "./keys.ts";

interface Envelope {
  readonly payloadType: string;
  readonly payload: string;
  readonly signatures: readonly { readonly keyid: string; readonly sig: string }[];
}

/** An envelope's content, decoded and not yet verified. */
export interface OpenedEnvelope {
  readonly payloadType: string;
  readonly body: Uint8Array;
  readonly signatures: readonly string[];
}

/** Bounds the work that a file can ask for. */
const MAX_SIGNATURES = 32;

/** The bytes that are signed: the type and the body, each after its length. */
export function preAuthEncoding(payloadType: string, body: Uint8Array): Uint8Array {
  const prefix = `DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${body.length} `;
  return Buffer.concat([Buffer.from(prefix), body]);
}

export async function sealEnvelope(payloadType: string, body: Uint8Array, signer: Signer): Promise<Envelope> {
  const sig = await signer.sign(preAuthEncoding(payloadType, body));
  return { payloadType, payload: toBase64(body), signatures: [{ keyid: signer.publicKey.id, sig }] };
}

/** Null where the value is no envelope. Key ids are left out: they are hints that nobody signed. */
export function openEnvelope(value: unknown): OpenedEnvelope | null {
  const { payloadType, payload, signatures } = asObject(value);
  const body = typeof payload === "string" ? fromBase64(payload) : null;
  if (typeof payloadType !== "string" || body === null) return null;
  const listed = asArray(signatures).slice(0, MAX_SIGNATURES);
  return { payloadType, body, signatures: listed.flatMap((each) => asString(asObject(each).sig) ?? []) };
}

export async function isSealedBy(key: PublicKey, envelope: OpenedEnvelope): Promise<boolean> {
  const message = preAuthEncoding(envelope.payloadType, envelope.body);
  for (const signature of envelope.signatures) {
    if (await isSignedBy(key, message, signature)) return true;
  }
  return false;
}
