/** A chain has no field for a task, so its proofs are cut into stretches of work by what happens between them. */
import type { ToolRole } from "../session.ts";
import type { Proof, ProofSink } from "./chain.ts";
import { intentOfProof } from "./proof_intent.ts";

const IDLE_MS = 5 * 60_000;
const COMMIT = /(?:^|[;&|] ?)git (?:-[Cc] \S{1,200} ){0,4}commit\b/;
/** Events of the writer itself, which say nothing of any task. */
const HOUSEKEEPING: ReadonlySet<string> = new Set([
  "key_rotated",
  "checkpoint_created",
  "daemon_started",
  "daemon_stopped",
]);

interface ProofRun {
  readonly proofs: Proof[];
  /** Whether a pruned entry may belong to it. That entry could be the failure that decides it. */
  isPartial: boolean;
  isCommitted: boolean;
}

/** Hands on each stretch when it is over, unless a part of it was pruned. */
export class Stretches implements ProofSink {
  readonly #open = new Map<string, ProofRun>();
  /** The time of the first proof after the last pruned entry. `next` until it comes. */
  #resumedAt: number | "next" | null = null;

  constructor(private readonly onStretch: (proofs: readonly Proof[]) => void) {}

  proof(proof: Proof): void {
    if (this.#resumedAt === "next") this.#resumedAt = proof.time ?? Infinity;
    if (HOUSEKEEPING.has(proof.event)) return;
    const owner = JSON.stringify([proof.session, proof.agent]);
    const open = this.#open.get(owner);
    if (open !== undefined && startsAnew(open, proof)) this.#close(owner);
    const stretch = this.#open.get(owner) ??
      { proofs: [], isPartial: this.#mayContinue(proof), isCommitted: false };
    this.#open.set(owner, stretch);
    stretch.proofs.push(proof);
    stretch.isCommitted ||= isCommit(proof);
    if (proof.event === "session_ended") this.#close(owner);
  }

  pruned(): void {
    if (this.#resumedAt !== "next") { for (const stretch of this.#open.values()) stretch.isPartial = true; }
    this.#resumedAt = "next";
  }

  /** Hands on what is still open. Not for a chain that broke off, whose open stretches may have gone on. */
  finish(): void {
    for (const owner of [...this.#open.keys()]) this.#close(owner);
  }

  #mayContinue({ event, time }: Proof): boolean {
    if (event === "session_started" || typeof this.#resumedAt !== "number") return false;
    return (time ?? 0) - this.#resumedAt <= IDLE_MS;
  }

  #close(owner: string): void {
    const stretch = this.#open.get(owner)!;
    this.#open.delete(owner);
    if (!stretch.isPartial) this.onStretch(stretch.proofs);
  }
}

function startsAnew({ proofs, isCommitted }: ProofRun, next: Proof): boolean {
  const last = proofs.at(-1)!;
  if (next.event === "session_started") return true;
  if (next.event === "session_ended") return false;
  if (last.event === "tool_started" && next.event !== "tool_started" && next.tool === last.tool) return false;
  if (differ(last.namespace, next.namespace) || areApart(proofs[0]!.folder, next.folder)) return true;
  if (isCommitted && (next.event === "decision" || roleOf(next) === "edit")) return true;
  const isWaiting = last.event === "approval_requested" || last.event === "delegation_started";
  const idleMs = (next.time ?? 0) - (last.time ?? Infinity) - (next.durationMs ?? 0);
  return !isWaiting && idleMs > IDLE_MS;
}

function differ(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a !== b;
}

/** A move into a subfolder, or out of one, stays within the project. */
function areApart(a: string | null, b: string | null): boolean {
  const holds = (outer: string, inner: string): boolean =>
    inner.startsWith(outer) && /[\\/]/.test(inner.slice(outer.length - 1, outer.length + 1));
  return differ(a, b) && !holds(a!, b!) && !holds(b!, a!);
}

function isCommit(proof: Proof): boolean {
  return proof.event === "tool_completed" && proof.success === true && COMMIT.test(proof.input ?? "") &&
    roleOf(proof) === "shell";
}

function roleOf(proof: Proof): ToolRole {
  return intentOfProof(proof).role;
}
