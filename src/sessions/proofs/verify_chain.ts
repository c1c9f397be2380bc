/** Verifies an agentproofs chain, segment by segment, and stops at the first fault. */
import { asNumber, asObject, asString, type JsonObject } from "../../base/json.ts";
import { LIMITS, overLimit } from "../../base/limits.ts";
import { counted } from "../../text/plain.ts";
import { timeOf } from "../values.ts";
import {
  ChainFault,
  type ChainFiles,
  type ChainVerdict,
  type Pin,
  type Proof,
  type ProofSink,
  type Segment,
  segmentName,
} from "./chain.ts";
import { EntryVerifier } from "./entry_verifier.ts";
import { Manifest } from "./manifest.ts";
import { NOT_JSON, parseStrictly } from "./strict_json.ts";

const MAX_WARNINGS = 100;

interface Walk {
  readonly entries: EntryVerifier;
  readonly sink: ProofSink | undefined;
  /** The id of the key that sealed each segment, by the segment's name. */
  readonly sealers: Map<string, string>;
  verified: number;
  pruned: number;
  isTorn: boolean;
}

export function verifyChain(files: ChainFiles, pin: Pin | null, sink?: ProofSink): ChainVerdict {
  const warnings: string[] = [];
  const entries = new EntryVerifier(files, pin, (text) => void warnings.push(text));
  const walk: Walk = { entries, sink, sealers: new Map(), verified: 0, pruned: 0, isTorn: false };
  let fault: ChainFault | null = null;
  try {
    files.segments.forEach((segment, index) => {
      readSegment(segment, segmentName(index + 1), index === files.segments.length - 1, walk);
    });
    checkEnd(walk, pin);
  } catch (error) {
    if (!(error instanceof ChainFault)) throw error;
    fault = error;
  }
  const more = warnings.splice(MAX_WARNINGS).length;
  return {
    status: fault !== null ? "invalid" : walk.isTorn ? "torn" : walk.pruned > 0 ? "pruned" : "valid",
    verified: walk.verified,
    pruned: walk.pruned,
    manifests: walk.sealers.size,
    rotations: Math.max(0, entries.signers.length - 1),
    problem: fault?.message ?? null,
    isRewritten: fault?.isRewritten ?? false,
    warnings: more === 0 ? warnings : [...warnings, `and ${counted(more, "more warning")}`],
    keyIds: entries.signers,
    pin: entries.reached,
  };
}

function readSegment(segment: Segment, name: string, isLast: boolean, walk: Walk): void {
  if (segment.lines === null || segmentName(segment.number) !== name) {
    throw new ChainFault(`segment ${name} is missing`);
  }
  const keyOf = walk.entries.knownKeys.get.bind(walk.entries.knownKeys);
  const manifest = segment.manifest === null ? null : new Manifest(name, segment.manifest, keyOf);
  for (const { text, number, isComplete } of segment.lines) {
    if (text?.trim() === "") continue;
    const entry = text === null ? overLimit("it", LIMITS.logLineBytes) : parseStrictly(text);
    if (typeof entry === "string") {
      walk.isTorn = entry === NOT_JSON && isLast && !isComplete;
      if (walk.isTorn) break;
      throw new ChainFault(`${name} line ${number}: unreadable (${entry})`);
    }
    const signed = walk.entries.accept(entry, manifest?.allowsPruning ?? false);
    manifest?.see(entry);
    if (signed === null) {
      walk.pruned++;
      walk.sink?.pruned();
    } else {
      walk.verified++;
      walk.sink?.proof(proofOf(signed, { hash: String(entry.hash), source: segment.source, line: number }));
    }
  }
  if (manifest === null) return;
  manifest.finish();
  walk.sealers.set(name, manifest.keyId);
}

function checkEnd({ entries, sealers }: Walk, pin: Pin | null): void {
  // A segment may be sealed after a rotation, so its sealer can be judged only now.
  for (const [name, keyId] of sealers) {
    if (!entries.ownKeys.has(keyId)) {
      throw new ChainFault(`manifest ${name}: not signed by a key of the chain`);
    }
  }
  if (pin !== null && (entries.reached?.sequence ?? 0) < pin.sequence) {
    throw new ChainFault(`ends before pinned seq ${pin.sequence}`);
  }
}

function proofOf(signed: JsonObject, place: Pick<Proof, "hash" | "source" | "line">): Proof {
  const action = asObject(signed.action);
  const context = asObject(signed.context);
  return {
    id: String(signed.id),
    hash: place.hash,
    source: place.source,
    line: place.line,
    time: timeOf(signed.timestamp),
    agent: asString(signed.agent_id) || "unknown",
    session: asString(signed.session_id) ?? "",
    event: asString(signed.event_type) ?? "",
    tool: asString(action.tool),
    inputHash: asString(action.input_hash),
    input: asString(action.input_summary),
    output: asString(action.output_summary),
    error: asString(action.error_message),
    success: typeof action.success === "boolean" ? action.success : null,
    durationMs: asNumber(action.duration_ms),
    folder: asString(context.working_dir),
    namespace: asString(context.namespace),
    model: asString(context.model_id),
  };
}
