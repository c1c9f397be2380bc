/** Reads the task lines of an agentrank data folder. */
import {
  asArray,
  asNumber,
  asObject,
  asString,
  isObject,
  type JsonObject,
  tryParseJson,
} from "../base/json.ts";
import { isoTime } from "../base/time.ts";
import { sha256 } from "../crypto/digest.ts";
import { signsDigest } from "../crypto/digest_signature.ts";
import type { PublicKey } from "../crypto/keys.ts";
import {
  type Cause,
  type Evidence,
  EVIDENCE_WEIGHTS,
  type EvidenceKind,
  type Outcome,
  OUTCOMES,
  type TaskSummary,
} from "../evidence/task.ts";
import { compact, timeOf } from "../sessions/values.ts";
import { shortId } from "../text/hash.ts";
import { oneLine } from "../text/plain.ts";
import type { Draft, TaskEntry } from "./entry.ts";

interface AgentrankTask {
  readonly draft: Draft<TaskEntry>;
  /** The proofs that it was made from. Parallel syncs wrote many tasks over the same ones. */
  readonly proofIds: readonly string[];
}

interface SourceLine {
  readonly source: string;
  readonly line: number;
}

const VERIFICATION = /^(build|test|lint|typecheck)_(pass|fail)$/;

/** The task on a line, or the reason that it is refused. */
export function readAgentrankLine(text: string, key: PublicKey, at: SourceLine): AgentrankTask | string {
  const parsed = tryParseJson(text);
  if (!isObject(parsed)) return "it is not JSON";
  const { evaluator_signature: signature, ...record } = parsed;
  if (typeof signature !== "string") return "it is not signed";
  const digest = sha256(compact(record));
  if (!signsDigest(key, digest, signature)) {
    return record.evaluator_id === key.id ? "it was changed after it was signed" : "another key signed it";
  }
  const id = asString(record.task_id);
  const outcome = OUTCOMES.find((each) => each === record.outcome);
  if (id === null || outcome === undefined) return "it is no task";
  const evidence = evidenceOf(record, at);
  const task = taskOf(record, { id: id.slice(0, 100), outcome, ...at }, evidence);
  const proofIds = asArray(record.related_proof_ids).map(String);
  const entry: TaskEntry = {
    kind: "task",
    revision: 1,
    rules: null,
    digest,
    privacy: "full",
    task,
    proofSession: shortId(task.session ?? ""),
    importedFrom: key.id,
  };
  return { draft: { entry, evidence }, proofIds };
}

function taskOf(
  record: JsonObject,
  { id, outcome, source, line }: Pick<TaskSummary, "id" | "outcome"> & SourceLine,
  evidence: readonly Evidence[],
): TaskSummary {
  const amount = (value: unknown): number => Math.max(0, asNumber(value) ?? 0);

  const domain = asString(record.domain);
  return {
    id,
    origin: "agentrank",
    agent: asString(record.agent_id) ?? "unknown",
    host: null,
    model: null,
    version: null,
    project: null,
    session: asString(record.session_id),
    parentTask: null,
    source,
    line,
    goal: oneLine(asString(record.goal) ?? ""),
    domain: domain === "unknown" ? null : domain,
    startedAt: isoTime(timeOf(record.started_at)),
    endedAt: isoTime(timeOf(record.ended_at)),
    outcome,
    cause: causeOf(outcome, evidence),
    reason: `agentrank recorded it as ${outcome}${evidence.length === 0 ? ", with no evidence" : ""}.`,
    confidence: evidence.findLast(({ standing }) => standing === "decisive")?.weight ?? 0,
    // agentrank's own figure rises with retries.
    difficulty: null,
    work: {
      calls: amount(record.tool_calls),
      failedCalls: 0,
      recoveredCalls: 0,
      files: amount(record.files_touched),
      folders: 0,
      lines: amount(record.lines_changed),
      tokens: null,
    },
  };
}

function evidenceOf(record: JsonObject, at: SourceLine): Evidence[] {
  const runs = asArray(record.evidence).flatMap((item) => {
    const match = VERIFICATION.exec(asString(asObject(item).type) ?? "");
    return match === null
      ? []
      : [{ quote: match[0], kind: match[1] as EvidenceKind, passed: match[2] === "pass" }];
  });
  const lastOfKind = new Map(runs.map((run) => [run.kind, run]));
  return runs.map((run) => ({
    kind: run.kind,
    result: run.passed ? "passed" : "failed",
    standing: lastOfKind.get(run.kind) === run ? "decisive" : "superseded",
    weight: EVIDENCE_WEIGHTS[run.kind],
    masked: false,
    session: asString(record.session_id),
    ...at,
    call: null,
    command: null,
    quote: run.quote,
  }));
}

function causeOf(outcome: Outcome, evidence: readonly Evidence[]): Cause {
  const red = evidence.findLast(({ kind, result }) =>
    result === "failed" && (kind === "test" || kind === "build")
  );
  if (outcome !== "failed" || red === undefined) return "recorded";
  return red.kind === "test" ? "tests_failed" : "build_failed";
}
