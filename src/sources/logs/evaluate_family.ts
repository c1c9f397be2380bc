/** The work of one worker: from a family of log files to its tasks, not yet settled. */
import type { Skipped } from "../../base/errors.ts";
import type { SessionAssessment } from "../../evidence/assessment.ts";
import { assessLogEnd, type Bookmark, bookmarkOf, type LogEnd } from "../../evidence/bookmark.ts";
import { assessFamily, type JudgingOptions, tasksIn } from "../../evidence/evaluate.ts";
import type { Task } from "../../evidence/task.ts";
import type { FreshSession } from "../../ledger/entry.ts";
import type { RedCalls } from "../../ledger/erased_failures.ts";
import { actsOf } from "../../lessons/record/acts.ts";
import { lessonsOf } from "../../lessons/record/slips.ts";
import { doubtsAbout } from "../../sessions/doubts.ts";
import { fileBookmark, isInPlace } from "./bookmarks.ts";
import type { FileBookmark, LogFile } from "./log_file.ts";
import { type Family, readFamily } from "./read_family.ts";

/** Plain data, which can be sent to a worker. */
export interface EvaluationOptions extends JudgingOptions {
  /** Only the ledger needs a digest of each file, and bookmarks. */
  readonly isForLedger?: boolean;
  readonly workerEntry?: string | undefined;
}

export interface Evaluation {
  /** A resumed log's copies are still among them. */
  readonly tasks: Task[];
  readonly sessions: FreshSession[];
  readonly skipped: Skipped[];
}

export interface FamilyEvaluation extends Evaluation {
  /** As the next sync should find them. */
  readonly files: LogFile[];
  /** The SHA-256 of each file that was read whole, by `Task.source`. */
  readonly digests: ReadonlyMap<string, string>;
  readonly redCalls: RedCalls;
  /** A warning for each log that was read, but perhaps not rightly. */
  readonly doubts: readonly string[];
  /** Set where the first session holds only the work from this prompt on. */
  readonly readFrom: Bookmark["open"] | undefined;
}

export async function evaluateFamily(
  files: LogFile[],
  given: EvaluationOptions,
  stdin?: () => ReadableStream<Uint8Array>,
): Promise<FamilyEvaluation> {
  const options = { ...given, withoutGrading: true };
  const read = (some: readonly LogFile[]): Promise<Family> =>
    readFamily(some, {
      detail: "evidence",
      withDigests: options.isForLedger,
      runners: options.runners,
      stdin,
    });
  const grown = files.find(({ bookmark }) => bookmark !== undefined);
  if (grown?.bookmark && isInPlace(grown.bookmark, grown)) {
    const { bookmark } = grown;
    const others = files.filter((file) =>
      file !== grown && (file.endedAt ?? Infinity) >= bookmark.background.time
    );
    const end = await read([{ ...grown, gap: bookmark.gap }, ...others]);
    const changed = new Set(others.flatMap((file) => file.endedAt === undefined ? file.shown : []));
    const work = assessLogEnd(end.sessions, bookmark, changed, options);
    if (work !== null) return evaluationOf(files, end, work, options, bookmark);
  }
  const whole = await read(files);
  return evaluationOf(
    files,
    whole,
    { family: assessFamily(whole.sessions, options), unreadCalls: 0 },
    options,
  );
}

function evaluationOf(
  files: LogFile[],
  { sessions, skipped, digests }: Family,
  { family, unreadCalls }: LogEnd,
  { isForLedger }: EvaluationOptions,
  earlier?: FileBookmark,
): FamilyEvaluation {
  const main = family.find(({ session }) => session.parent === null)?.session;
  const file = files.find(({ shown }) => shown === main?.source);
  const bookmark = isForLedger && file ? bookmarkOf(family, earlier) : null;
  const endTimes = new Map<string, number>();
  for (const { source, endedAt } of sessions) {
    endTimes.set(source, Math.max(endTimes.get(source) ?? 0, endedAt ?? Infinity));
  }
  return {
    files: files.map(({ bookmark: _earlier, ...each }) => ({
      ...each,
      ...bookmark && each.path === file?.path && { bookmark: fileBookmark(bookmark, each, main!, earlier) },
      endedAt: endTimes.get(each.shown) ?? each.endedAt,
    })),
    tasks: tasksIn(family),
    sessions: family.map((each) => ({ ...each.summary, ...lessonsOf(each), detail: { acts: actsOf(each) } })),
    digests,
    redCalls: redCallsOf(family, unreadCalls),
    doubts: sessions.flatMap((session) => doubtsAbout(session).map((doubt) => `${session.source}: ${doubt}`)),
    skipped: [...skipped],
    readFrom: earlier?.open,
  };
}

function redCallsOf(assessed: readonly SessionAssessment[], unreadCalls: number): RedCalls {
  const reds = new Map(assessed.map(({ session }) => [session.id, new Set<number>()]));
  for (const { session, verifications } of assessed) {
    verifications.forEach((own, call) => {
      if (own.some(({ result }) => result === "failed" || result === "error")) {
        reds.get(session.id)!.add(call + (session.parent === null ? unreadCalls : 0));
      }
    });
  }
  return reds;
}
