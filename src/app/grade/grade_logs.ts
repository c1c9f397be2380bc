import { resolve } from "node:path";
import { MusterError, type Skipped } from "../../base/errors.ts";
import type { TrailedSession } from "../../evidence/across/copies.ts";
import { citedBy } from "../../evidence/outcome.ts";
import { calibrate, type Calibration, type Levels, levelsOf } from "../../grade/calibrate.ts";
import { draftDigest, draftReport, settledReport } from "../../grade/grade_session.ts";
import type { SessionDigest, StreamedReport } from "../../grade/report.ts";
import { type GradeSummary, passesGate, summarise } from "../../grade/summary.ts";
import { costOf, type Prices, withCost } from "../../rank/cost.ts";
import { timeOf } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import { tryStat } from "../../sources/files.ts";
import { loadPrices } from "../../sources/prices.ts";
import { Spool } from "../../sources/spool.ts";
import { settleFresh } from "../../sources/witnesses.ts";
import { counted } from "../../text/plain.ts";
import { assessLogs, type LogSelection } from "./assess_logs.ts";
import { concealedCalls, concealedDigest } from "./conceal.ts";

export interface GradeResult {
  readonly sessions: readonly SessionDigest[];
  readonly skipped: readonly Skipped[];
  readonly summary: GradeSummary;
  /** Null where no gate failed, but no session had a result to judge. */
  readonly pass: boolean | null;
  /** One file was named, and no folder. */
  readonly isOneFile: boolean;
}

interface GradeRequest extends LogSelection {
  /** Whether the result may be passed on, so that the privacy mode applies. */
  readonly isShared?: boolean;
  /** Receives each whole report, once all are read. Their calls wait outside memory until then. */
  readonly onReport?: (report: StreamedReport) => void;
}

const DEFAULT_MIN_HEALTH = 0.6;
const FEWEST_TO_CALIBRATE = 3;

export async function gradeLogs(
  paths: readonly string[],
  context: Context,
  request: GradeRequest = {},
): Promise<GradeResult> {
  const { grade: options, thresholds } = context.settings.config;
  const { onReport } = request;
  using spool = new Spool();
  const drafts: SessionDigest[] = [];
  const reports = new Map<SessionDigest, Pick<StreamedReport, "calls" | "domain">>();
  const trails: TrailedSession[] = [];
  const skipped = await assessLogs(paths, context, request, (assessment, isLast) => {
    const { id, source, trail } = assessment.summary;
    trails.push(structuredClone({ id, source, trail }));
    if (onReport === undefined) return drafts.push(kept(draftDigest(assessment, options), false, isLast));
    const { calls, domain, ...digest } = draftReport(assessment, options);
    drafts.push(kept(digest, true, isLast));
    return reports.set(drafts.at(-1)!, { domain, calls: spool.keep(calls) });
  });
  const tasks = await settleFresh(drafts.flatMap(({ tasks }) => tasks), trails, context);
  const settled = new Map(tasks.map((task) => [task.id, task]));
  const prices = await loadPrices(context);
  const privacy = request.isShared && context.settings.privacyMode !== "full"
    ? (await import("../../sources/ledger/open.ts")).privacyOf(context)
    : null;
  const sessions = drafts.map((draft) => {
    const report = priced(settledReport(draft, settled), prices);
    const digest = privacy ? concealedDigest(report, privacy) : report;
    const { domain, calls } = reports.get(draft) ?? {};
    if (domain && calls) {
      onReport?.({ ...digest, domain, calls: privacy ? concealedCalls(calls, privacy) : calls });
    }
    return digest;
  });
  const holds = sessions.every((session) =>
    passesGate(session, thresholds?.min_health ?? DEFAULT_MIN_HEALTH)
  );
  const pass = holds && sessions.every(({ health }) => health === null) ? null : holds;
  const isOneFile = paths.length === 1 && !tryStat(resolve(context.environment.cwd, paths[0]!))?.isDirectory;
  return { sessions, skipped, summary: summarise(sessions), pass, isOneFile };
}

function priced<Report extends SessionDigest>(report: Report, prices: Prices): Report {
  const cost = costOf(report.usage ?? [], timeOf(report), prices);
  return { ...report, cost, tasks: report.tasks.map((task) => withCost(task, prices)) };
}

/**
 * What is held of a session until all are graded. It is a copy, since a report's short strings are slices that would
 * keep the log's long ones alive. Of the last logs it need not be, since no more can pile up.
 */
function kept(digest: SessionDigest, withAllEvidence: boolean, isLast: boolean): SessionDigest {
  const tasks = digest.tasks.map((task) =>
    withAllEvidence ? task : { ...task, evidence: [citedBy(task) ?? []].flat() }
  );
  return isLast ? { ...digest, tasks } : structuredClone({ ...digest, tasks });
}

export async function calibrateOn(
  paths: readonly string[],
  context: Context,
  selection: LogSelection,
): Promise<Calibration & { skipped: Skipped[] }> {
  const clean: Levels[] = [];
  const skipped = await assessLogs(paths, context, { ...selection, all: true }, (assessment) => {
    const levels = levelsOf(assessment);
    if (levels !== null) clean.push(levels);
  });
  if (clean.length === 0) throw new MusterError("Cannot calibrate: none of these sessions is clean");
  if (clean.length < FEWEST_TO_CALIBRATE) {
    context.environment.warn(`only ${counted(clean.length, "clean session")} to calibrate on`);
  }
  return { ...calibrate(clean), skipped };
}
