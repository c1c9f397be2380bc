/** Writes agentproofs chains from the format's description, sharing no code with the reader. */
import { Buffer } from "node:buffer";
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { dirname, join } from "node:path";

export const hex = (data: string | Uint8Array) => createHash("sha256").update(data).digest("hex");

export function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const der = new Uint8Array(publicKey.export({ type: "spki", format: "der" }));
  const base64 = Buffer.from(der).toString("base64");
  return {
    der,
    base64,
    id: hex(der).slice(0, 16),
    text: `ed25519:${base64}`,
    signDigest: (digest: string) => sign(null, Buffer.from(digest, "hex"), privateKey).toString("base64"),
  };
}

export interface Step {
  event: string;
  tool?: string;
  input?: string;
  output?: string;
  success?: boolean;
  agent?: string;
  session?: string;
  folder?: string;
  /** Seconds since the entry before. */
  after?: number;
}

export const START: Step = { event: "session_started", input: "Session started" };
export const END: Step = { event: "session_ended", input: "Session ended" };
export const edit = (path = "src/cart.ts"): Step => ({ event: "tool_completed", tool: "Edit", input: path });
export const green = (input = "npm test", output?: string): Step => (
  { event: "tool_completed", tool: "Bash", input, output }
);
export const red = (input = "npm test", output = "2 failed, 5 passed"): Step => (
  { event: "tool_failed", tool: "Bash", input, output, success: false }
);
export const PASSING = [START, edit(), green(), END];
export const FAILING = [START, edit(), red(), END];

// deno-lint-ignore no-explicit-any
export type RawEntry = Record<string, any>;

export class ChainWriter {
  readonly segments: RawEntry[][] = [[]];
  readonly manifests: RawEntry[] = [];
  readonly keys = [newKey()];
  #time = Date.parse("2026-03-02T09:00:00Z");
  #sequence = 0;
  #hash = "genesis";

  constructor(readonly chainId = "ch_00000000000000aa", key?: ReturnType<typeof newKey>) {
    if (key) this.keys[0] = key;
  }

  get key() {
    return this.keys.at(-1)!;
  }

  get entries() {
    return this.segments.flat();
  }

  add(...steps: Step[]) {
    for (const step of steps) {
      this.#time += (step.after ?? 10) * 1000;
      const entry = {
        schema_version: 1,
        chain_id: this.chainId,
        id: `ap_${String(++this.#sequence).padStart(16, "0")}`,
        sequence: this.#sequence,
        prev_hash: this.#hash,
        hash_algorithm: "sha256",
        signature_algorithm: "ed25519",
        key_id: this.key.id,
        timestamp: new Date(this.#time).toISOString(),
        agent_id: step.agent ?? "claude-code",
        session_id: step.session ?? "sess_0000000000000001",
        event_type: step.event,
        action: {
          tool: step.tool,
          input_hash: hex(step.input ?? ""),
          output_hash: hex(step.output ?? ""),
          input_summary: step.input,
          output_summary: step.output,
          success: step.success ?? true,
        },
        context: { working_dir: step.folder ?? "/srv/shop", namespace: "default", origin: "sdk" },
      };
      this.#hash = hex(JSON.stringify(entry));
      this.segments.at(-1)!.push({ ...entry, hash: this.#hash, signature: this.key.signDigest(this.#hash) });
    }
    return this;
  }

  rotate(next = newKey()) {
    const input = `Key rotation: ${this.key.id} -> ${next.id}`;
    this.add({ event: "key_rotated", input, output: `New public key: ${next.base64}` });
    this.keys.push(next);
    return this;
  }

  seal(key = this.key) {
    const entries = this.segments.at(-1)!;
    const [first, last] = [entries[0]!, entries.at(-1)!];
    const manifest = {
      segment_id: String(this.segments.length).padStart(6, "0"),
      chain_id: this.chainId,
      first_sequence: first.sequence,
      last_sequence: last.sequence,
      first_hash: first.hash,
      last_hash: last.hash,
      segment_hash: hex(entries.map((entry) => entry.hash).join("")),
      proof_count: entries.length,
      created_at: first.timestamp,
      sealed_at: last.timestamp,
      key_id: key.id,
    };
    this.manifests.push({ ...manifest, signature: key.signDigest(hex(JSON.stringify(manifest))) });
    this.segments.push([]);
    return this;
  }

  /** Applies retention to a sealed segment, or to some of its entries. */
  prune(index: number, picks = (_entry: RawEntry) => true) {
    for (const { action } of this.segments[index]!.filter(picks)) {
      delete action.input_summary;
      delete action.output_summary;
    }
    this.manifests[index]!.retention_applied = true;
    return this;
  }

  /** The folder's files, by their paths in it. */
  files() {
    const name = (index: number) => String(index + 1).padStart(6, "0");
    const files: Record<string, string | Uint8Array> = {
      chain_id: this.chainId,
      "keys/agent.pub": this.key.der,
    };
    for (const key of this.keys.slice(0, -1)) files[`keys/rotated/${key.id}.pub`] = key.der;
    this.segments.forEach((entries, index) => {
      files[`segments/${name(index)}.jsonl`] = entries.map((entry) => JSON.stringify(entry) + "\n").join("");
    });
    this.manifests.forEach((manifest, index) => {
      files[`manifests/${name(index)}.manifest.json`] = JSON.stringify(manifest, null, 2);
    });
    return files;
  }

  write(folder: string) {
    for (const [name, content] of Object.entries(this.files())) {
      Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
      Deno.writeFileSync(
        join(folder, name),
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
    }
    return folder;
  }
}
