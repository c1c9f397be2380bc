import { asObject, asString, type JsonObject } from "../../base/json.ts";
import { sha256 } from "../../crypto/digest.ts";
import { parsePublicKey, type PublicKey, toBase64 } from "../../crypto/keys.ts";
import { signedView } from "./canonical.ts";

const ANNOUNCEMENT = "New public key: ";

/** The key that a verified `key_rotated` entry hands over to. */
export function announcedKey(signed: JsonObject): PublicKey | null {
  const output = asString(asObject(signed.action).output_summary);
  return output?.startsWith(ANNOUNCEMENT) ? parsePublicKey(output.slice(ANNOUNCEMENT.length)) : null;
}

/**
 * The key that a pruned `key_rotated` entry handed over to. Nothing in a pruned entry is authentic, so its summaries
 * are written again for each candidate, and only one that restores the signed hash is believed.
 */
export function prunedAnnouncement(
  entry: JsonObject,
  from: PublicKey,
  keys: Iterable<PublicKey>,
): PublicKey | null {
  for (const key of keys) {
    const action = {
      ...asObject(entry.action),
      input_summary: `Key rotation: ${from.id} -> ${key.id}`,
      output_summary: ANNOUNCEMENT + toBase64(key.der),
    };
    if (sha256(JSON.stringify(signedView({ ...entry, action }).signed)) === entry.hash) return key;
  }
  return null;
}
