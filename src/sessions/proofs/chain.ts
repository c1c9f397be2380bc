/** The terms in which a proof chain is read: its files going in, its verified proofs and a verdict coming out. */
import type { PublicKey } from "../../crypto/keys.ts";

export interface ChainLine {
  /** Null for a line past the size limit. */
  readonly text: string | null;
  readonly number: number;
  /** False for a last line without a line feed. */
  readonly isComplete: boolean;
}

export interface Segment {
  /** From 1. */
  readonly number: number;
  readonly source: string;
  /** Null where only its manifest is there. */
  readonly lines: Iterable<ChainLine> | null;
  readonly manifest: string | null;
}

export interface ChainFiles {
  /** The content of the `chain_id` file, if there is one. */
  readonly chainId: string | null;
  readonly keys: readonly PublicKey[];
  /** In order. */
  readonly segments: readonly Segment[];
}

/** What a reader remembers of a chain, outside its folder. */
export interface Pin {
  readonly chainId: string;
  readonly firstKeyId: string;
  readonly sequence: number;
  readonly hash: string;
}

/** The signed fields of a verified entry. */
export interface Proof {
  readonly id: string;
  readonly hash: string;
  readonly source: string;
  readonly line: number;
  readonly time: number | null;
  readonly agent: string;
  readonly session: string;
  readonly event: string;
  readonly tool: string | null;
  readonly inputHash: string | null;
  readonly input: string | null;
  readonly output: string | null;
  readonly error: string | null;
  readonly success: boolean | null;
  readonly durationMs: number | null;
  readonly folder: string | null;
  readonly namespace: string | null;
  readonly model: string | null;
}

/** Takes a chain's entries in order. Of a pruned one nothing is authentic, so only its place is told. */
export interface ProofSink {
  proof(proof: Proof): void;
  pruned(): void;
}

export interface ChainVerdict {
  readonly status: "valid" | "torn" | "pruned" | "invalid";
  readonly verified: number;
  readonly pruned: number;
  readonly manifests: number;
  readonly rotations: number;
  /** The first fault, at which reading stopped. */
  readonly problem: string | null;
  /** Whether the fault shows that the entries before it were rewritten too. */
  readonly isRewritten: boolean;
  readonly warnings: readonly string[];
  /** The ids of the keys that signed entries, in order. */
  readonly keyIds: readonly string[];
  /** The chain as far as it verified. Null where that is nowhere. */
  readonly pin: Pin | null;
}

/** Ends the reading of a chain. */
export class ChainFault extends Error {
  constructor(message: string, readonly isRewritten: boolean = false) {
    super(message);
  }
}

export function segmentName(number: number): string {
  return String(number).padStart(6, "0");
}
