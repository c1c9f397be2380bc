/** Checks a chain's entries one after another: order, links, hashes, signatures and the key in force. */
import { asObject, asString, type JsonObject } from "../../base/json.ts";
import { sha256 } from "../../crypto/digest.ts";
import { signsDigest } from "../../crypto/digest_signature.ts";
import type { PublicKey } from "../../crypto/keys.ts";
import { oneLine } from "../../text/plain.ts";
import { compact } from "../values.ts";
import { signedView } from "./canonical.ts";
import { ChainFault, type ChainFiles, type Pin } from "./chain.ts";
import { announcedKey, prunedAnnouncement } from "./rotation.ts";

const PRUNED_NAMES = ["input_summary", "output_summary", "input_encrypted", "output_encrypted"];

export class EntryVerifier {
  /** The keys in the folder, and those that the chain has announced. */
  readonly knownKeys: Map<string, PublicKey>;
  /** The ids of the keys that have signed, in order. */
  readonly signers: string[] = [];
  /** The ids of the keys that belong to the chain: signers, and those that a signer announced. */
  readonly ownKeys: Set<string> = new Set();
  #chainId: string | null;
  #sequence = 0;
  #hash = "genesis";
  #timestamp = "";
  #announced: PublicKey | null = null;
  readonly #ids = new Set<unknown>();

  constructor(
    files: ChainFiles,
    private readonly pin: Pin | null,
    private readonly warn: (text: string) => void,
  ) {
    this.knownKeys = new Map(files.keys.map((key) => [key.id, key]));
    this.#chainId = files.chainId;
  }

  /** How far the chain has verified. */
  get reached(): Pin | null {
    const [firstKeyId] = this.signers;
    if (firstKeyId === undefined) return null;
    return { chainId: this.#chainId ?? "", firstKeyId, sequence: this.#sequence, hash: this.#hash };
  }

  /** The signed part of the next entry, or null where it was pruned. Throws a `ChainFault`. */
  accept(entry: JsonObject, allowsPruning: boolean): JsonObject | null {
    if (entry.sequence !== this.#sequence + 1) {
      this.#fail(`found sequence ${oneLine(compact(entry.sequence), 20)}`);
    }
    if (entry.prev_hash !== this.#hash) this.#fail("broken link to the entry before");
    const key = this.#keyInForce(asString(entry.key_id) ?? "");
    const hash = asString(entry.hash) ?? "";
    const { signed, unsigned } = signedView(entry);
    const isIntact = sha256(JSON.stringify(signed)) === hash;
    const isPruned = allowsPruning &&
      PRUNED_NAMES.every((name) => asObject(entry.action)[name] === undefined);
    if (!isIntact && !isPruned) this.#fail("hash mismatch");
    if (!signsDigest(key, hash, asString(entry.signature) ?? "")) this.#fail("bad signature");
    this.#checkIdentity(signed, hash);
    if (isIntact) this.#warnOf(signed, unsigned);
    if (key.id !== this.signers.at(-1)) this.signers.push(key.id);
    this.ownKeys.add(key.id);
    this.#announced = null;
    if (signed.event_type === "key_rotated") {
      this.#announce(
        isIntact ? announcedKey(signed) : prunedAnnouncement(entry, key, this.knownKeys.values()),
      );
    }
    this.#sequence++;
    this.#hash = hash;
    return isIntact ? signed : null;
  }

  #keyInForce(id: string): PublicKey {
    const current = this.signers.at(-1);
    if (current === undefined) {
      if (this.pin !== null && id !== this.pin.firstKeyId) this.#fail("not the pinned key");
      return this.knownKeys.get(id) ?? this.#fail("unknown key");
    }
    if (id === this.#announced?.id) return this.#announced;
    if (id !== current) this.#fail("key not in force");
    if (this.#announced !== null) this.warn(`seq ${this.#sequence + 1}: the announced key is not used`);
    return this.knownKeys.get(current)!;
  }

  #announce(key: PublicKey | null): void {
    if (key === null) return;
    this.#announced = key;
    this.knownKeys.set(key.id, key);
    this.ownKeys.add(key.id);
  }

  #checkIdentity(signed: JsonObject, hash: string): void {
    if (signed.schema_version !== 1) this.#fail("unknown schema version");
    if (signed.hash_algorithm !== "sha256" || signed.signature_algorithm !== "ed25519") {
      this.#fail("unknown algorithm");
    }
    this.#chainId ??= asString(signed.chain_id);
    if (signed.chain_id !== this.#chainId) this.#fail("belongs to another chain");
    if (typeof signed.id !== "string" || this.#ids.has(signed.id)) {
      this.#fail("its id is missing or repeated");
    }
    this.#ids.add(signed.id);
    if (this.#sequence + 1 === this.pin?.sequence && hash !== this.pin.hash) {
      this.#fail("not the pinned entry", true);
    }
  }

  #warnOf(signed: JsonObject, unsigned: readonly string[]): void {
    const place = `seq ${this.#sequence + 1}`;
    if (unsigned.length > 0) this.warn(`${place}: unsigned ${oneLine(unsigned.join(","), 200)}`);
    const timestamp = asString(signed.timestamp) ?? this.#timestamp;
    if (timestamp < this.#timestamp) this.warn(`${place}: clock went back`);
    this.#timestamp = timestamp;
  }

  #fail(cause: string, isRewritten: boolean = false): never {
    throw new ChainFault(`seq ${this.#sequence + 1}: ${cause}`, isRewritten);
  }
}
