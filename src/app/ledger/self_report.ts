/** What an agent says of its own work. It is kept, and only the evaluator decides an outcome. */
import { MusterError } from "../../base/errors.ts";
import { classifyWork } from "../../domains/work/classify.ts";
import type { Outcome, TaskSummary } from "../../evidence/task.ts";
import { statedEntry, type TaskEntry } from "../../ledger/entry.ts";
import type { Context } from "../../sources/context.ts";
import type { StoreOptions } from "../../sources/ledger/location.ts";
import { type Writer, writing } from "../../sources/ledger/open.ts";
import { isChainFolder } from "../../sources/logs/find_logs.ts";
import { shortId } from "../../text/hash.ts";
import { oneLine } from "../../text/plain.ts";
import { storeChain } from "./signed_sources.ts";
import { emptyResult } from "./sync_result.ts";

interface SelfReport extends StoreOptions {
  readonly goal: string;
  readonly outcome: Outcome;
  readonly domain?: string | undefined;
  readonly proofIds?: readonly string[] | undefined;
  readonly toolCalls?: number | undefined;
  readonly filesTouched?: number | undefined;
  readonly linesChanged?: number | undefined;
  readonly sessionId?: string | undefined;
}

interface SelfReportResult {
  /** The task that the cited proofs belong to, else the claim itself. */
  readonly taskId: string;
  /** What the ledger holds, whatever was claimed. */
  readonly outcome: Outcome;
  readonly claimed: Outcome;
  readonly domain: string | null;
  readonly evidenceCount: number;
  /** Whether verified evidence gives the outcome that was claimed. */
  readonly confirmed: boolean;
  readonly reason: string;
}

/**
 * Stores a claim, which never scores. If it cites verified proofs, their chain is synced: the work then counts as the
 * chain's own task, once and with the evaluator's outcome, however often it is claimed.
 */
export function recordSelfReported(context: Context, report: SelfReport): Promise<SelfReportResult> {
  if (oneLine(report.goal) === "") throw new MusterError("The goal is empty: say what the task was");
  return writing(context, report, async (writer) => {
    const cited = await citedTask(report.proofIds ?? [], context, writer);
    const claim = claimEntry(report, cited?.id ?? null, context, writer);
    if (!writer.ledger.contents.tasks.has(claim.task.id)) {
      await writer.record([{ entry: claim, evidence: [] }]);
    }
    const held = writer.ledger.contents.tasks.get(cited?.id ?? claim.task.id)!;
    const { id, outcome, domain, reason } = held.entry.task;
    return {
      taskId: id,
      outcome,
      claimed: report.outcome,
      domain,
      evidenceCount: (await writer.ledger.evidenceOf([held])).get(held)!.length,
      confirmed: outcome !== "unknown" && outcome === report.outcome,
      reason,
    };
  });
}

/** The latest task that holds one of these proofs. */
async function citedTask(
  proofIds: readonly string[],
  context: Context,
  writer: Writer,
): Promise<TaskSummary | null> {
  const folder = context.settings.proofsDir;
  if (proofIds.length === 0 || folder === null || !isChainFolder(folder)) return null;
  const { readChain } = await import("../../sources/chains/chain_tasks.ts");
  const reading = readChain(folder, context);
  const cited = new Set(proofIds);
  const proven = reading.tasks.findLast((task) => task.proofIds.some((id) => cited.has(id)));
  if (proven === undefined) return null;
  // All of the chain, so that an agent cannot pick which of its tasks are counted.
  await storeChain(folder, reading, { context, writer, result: emptyResult(1, []), rebuild: false });
  return proven.task;
}

function claimEntry(report: SelfReport, cites: string | null, context: Context, writer: Writer): TaskEntry {
  const { environment, settings } = context;
  const goal = oneLine(report.goal);
  const day = new Date(environment.now()).toISOString().slice(0, 10);
  const identity = [settings.agentId, goal, report.outcome, cites ?? report.sessionId ?? day];
  const amount = (value: number = 0): number => Number.isFinite(value) ? Math.max(0, Math.round(value)) : 0;
  const lacking = report.proofIds?.length ? "none of the proofs that it cited verifies" : "it cited no proof";
  const entry = statedEntry({
    id: shortId(writer.privacy.hashed(JSON.stringify(identity))),
    origin: "self_reported",
    agent: settings.agentId,
    session: report.sessionId ?? null,
    goal,
    domain: oneLine(report.domain ?? "").toLowerCase() ||
      classifyWork({ goal, files: [], commands: [] }, settings.config.domains),
    outcome: "unknown",
    cause: "unconfirmed_claim",
    reason: `The agent reported it as ${report.outcome}, and ${
      cites === null ? lacking : `cited task ${cites}`
    }.`,
    confidence: 0,
    work: {
      calls: amount(report.toolCalls),
      failedCalls: 0,
      recoveredCalls: 0,
      files: amount(report.filesTouched),
      folders: 0,
      lines: amount(report.linesChanged),
      tokens: null,
    },
  }, environment.now());
  return { ...entry, claim: { outcome: report.outcome, cites } };
}
