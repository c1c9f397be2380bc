/** The tasks of a proof chain, from its verified entries and their signed fields alone. */
import { causeOf, type Skipped } from "../../base/errors.ts";
import { isoTime } from "../../base/time.ts";
import { evaluate, type JudgingOptions } from "../../evidence/evaluate.ts";
import type { Evidence, Task } from "../../evidence/task.ts";
import type { Pin, Proof } from "../../sessions/proofs/chain.ts";
import { sessionOfProofs } from "../../sessions/proofs/proof_session.ts";
import { Stretches } from "../../sessions/proofs/stretches.ts";
import { verifyChain } from "../../sessions/proofs/verify_chain.ts";
import { shortId } from "../../text/hash.ts";
import { counted } from "../../text/plain.ts";
import type { Context } from "../context.ts";
import { shownPath } from "../files.ts";
import { evaluationOptions } from "../logs/evaluate_logs.ts";
import { openChain } from "./chain_files.ts";
import { findPin } from "./pins.ts";

interface ProvenTask {
  readonly task: Task;
  readonly proofIds: readonly string[];
  /** The hash of its last proof, which covers all of the chain up to there. */
  readonly digest: string;
}

export interface ChainReading {
  readonly tasks: readonly ProvenTask[];
  /** The chain, if it is broken or cannot be read. */
  readonly skipped: Skipped[];
  /** What to remember of it. Null unless all of it is sound. */
  readonly pin: Pin | null;
}

/** Stores nothing. Of a broken chain, only the tasks that ended before the break are given. */
export function readChain(folder: string, context: Context): ChainReading {
  const path = shownPath(context.environment.cwd, folder);
  const options = evaluationOptions(context);
  const tasks: ProvenTask[] = [];
  const stretches = new Stretches((proofs) => void tasks.push(...provenTasks(proofs, options)));
  try {
    const files = openChain(folder);
    const verdict = verifyChain(files, findPin(context, folder, files.chainId), stretches);
    if (verdict.problem === null) {
      stretches.finish();
      if (verdict.pruned > 0) {
        const pruned = counted(verdict.pruned, "pruned entry", "pruned entries");
        context.environment.warn(
          `${path}: ${pruned} cannot be verified, so tasks that hold one are not scored`,
        );
      }
      return { tasks, skipped: [], pin: verdict.pin };
    }
    const kept = verdict.isRewritten ? [] : tasks;
    const rest = kept.length === 0
      ? ""
      : `; only the ${counted(kept.length, "task")} before the break can count`;
    return {
      tasks: kept,
      skipped: [{ path, reason: `the chain is invalid (${verdict.problem})${rest}` }],
      pin: null,
    };
  } catch (error) {
    return { tasks: [], skipped: [{ path, reason: causeOf(error) }], pin: null };
  }
}

function provenTasks(proofs: readonly Proof[], options: JudgingOptions): ProvenTask[] {
  const first = proofs[0]!;
  const last = proofs.at(-1)!;
  // A proof's hash covers its chain's id and its place, so no two stretches share one.
  const id = shortId(first.hash);
  const session = sessionOfProofs(id, proofs);
  const located = (item: Evidence): Evidence => {
    const { source, line } = proofs[(item.line ?? 1) - 1] ?? first;
    return { ...item, session: first.session, source, line };
  };
  return (session === null ? [] : evaluate([session], [], options)).map((task, index) => ({
    task: {
      ...task,
      id: index === 0 ? id : `${id}-${index}`,
      origin: "chain",
      session: first.session,
      line: first.line,
      endedAt: isoTime(last.time) ?? task.endedAt,
      evidence: task.evidence.map(located),
    },
    proofIds: proofs.map((proof) => proof.id),
    digest: last.hash,
  }));
}
