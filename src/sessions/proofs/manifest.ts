/** The seal of a segment. */
import { createHash } from "node:crypto";
import { asString, type JsonObject } from "../../base/json.ts";
import { sha256 } from "../../crypto/digest.ts";
import { signsDigest } from "../../crypto/digest_signature.ts";
import type { PublicKey } from "../../crypto/keys.ts";
import { ChainFault } from "./chain.ts";
import { parseStrictly } from "./strict_json.ts";

const SIGNED_NAMES = [
  "segment_id",
  "chain_id",
  "first_sequence",
  "last_sequence",
  "first_hash",
  "last_hash",
  "segment_hash",
  "proof_count",
  "created_at",
  "sealed_at",
  "key_id",
];

/** Checks a manifest's signature at once, and then its figures against the entries that it is shown. */
export class Manifest {
  readonly keyId: string;
  /** Not signed. It only lets entries be pruned, and those are never scored. */
  readonly allowsPruning: boolean;
  readonly #fields: JsonObject;
  readonly #hashes = createHash("sha256");
  #first: JsonObject | undefined;
  #last: JsonObject | undefined;
  #count = 0;

  constructor(private readonly name: string, text: string, keyOf: (id: string) => PublicKey | undefined) {
    const fields = parseStrictly(text);
    if (typeof fields === "string") this.#fail(`unreadable (${fields})`);
    this.#fields = fields;
    this.keyId = asString(fields.key_id) ?? "";
    this.allowsPruning = fields.retention_applied === true;
    const key = keyOf(this.keyId) ?? this.#fail("unknown key");
    const digest = sha256(
      JSON.stringify(Object.fromEntries(SIGNED_NAMES.map((each) => [each, fields[each]]))),
    );
    if (!signsDigest(key, digest, asString(fields.signature) ?? "")) this.#fail("bad signature");
  }

  see(entry: JsonObject): void {
    this.#first ??= entry;
    this.#last = entry;
    this.#count++;
    this.#hashes.update(String(entry.hash));
  }

  finish(): void {
    const found = {
      segment_id: this.name,
      proof_count: this.#count,
      chain_id: this.#first?.chain_id,
      first_sequence: this.#first?.sequence,
      last_sequence: this.#last?.sequence,
      first_hash: this.#first?.hash,
      last_hash: this.#last?.hash,
      segment_hash: this.#hashes.digest("hex"),
      created_at: this.#first?.timestamp,
    };
    for (const [field, value] of Object.entries(found)) {
      if (this.#fields[field] !== value) this.#fail(`${field} does not match the segment`);
    }
  }

  #fail(cause: string): never {
    throw new ChainFault(`manifest ${this.name}: ${cause}`);
  }
}
