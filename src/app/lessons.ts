/** `muster lessons`: the mistakes that recur, and how well the written rules are followed. */
import { count, inGroups, unique } from "../base/collections.ts";
import type { Skipped } from "../base/errors.ts";
import type { PrivacyMode } from "../base/privacy_mode.ts";
import { isoTime } from "../base/time.ts";
import type { StoredSession } from "../ledger/entry.ts";
import { findMistakes, type Mistake, usualCommands } from "../lessons/mistakes.ts";
import type { InPeriod, SessionLessons } from "../lessons/records.ts";
import {
  familiesOf,
  RuleBook,
  ruleFinder,
  type RuleResult,
  type UncheckedRule,
  whereWritten,
  type Written,
} from "../lessons/rules/rule_book.ts";
import { sideOfPeriod } from "../rank/select.ts";
import type { Context } from "../sources/context.ts";
import { type Instructions, instructionsFor } from "../sources/instructions.ts";
import type { TaskQuery } from "./rank/query.ts";
import { inThisRepository, type RepositoryRecord, sessionsInDomain } from "./rank/this_repository.ts";
import { readTrackRecord, type TrackRecord } from "./rank/track_record.ts";

interface LessonsQuery extends TaskQuery {
  /** Every repository, not only the current one. */
  readonly all?: boolean | undefined;
  /** How many examples to give of each mistake and rule. */
  readonly examples?: number | undefined;
}

export interface Lesson extends Mistake {
  /** Where the instructions already say it. */
  readonly written: Written | null;
  /** The rule that tells the agent to use the form that fails. */
  readonly causedBy: Pick<RuleResult, "path" | "line" | "quote"> | null;
}

export interface Lessons {
  /** The most costly first. */
  readonly mistakes: readonly Lesson[];
  /** The most broken first. `repository` is the folder that `path` starts from. */
  readonly rules: readonly (RuleResult & { readonly repository: string })[];
  /** How many other instructions there are, which no log can check. */
  readonly uncheckedRules: number;
  /** Those instructions, in the order of their files. */
  readonly unchecked: readonly (UncheckedRule & { readonly repository: string })[];
  /** The command that most sessions ran for each kind of check. */
  readonly checks: NonNullable<SessionLessons["checks"]>;
  readonly basis: {
    readonly source: TrackRecord["source"];
    readonly repository: string | null;
    readonly periodDays: number | null;
    /** The end of the period. */
    readonly asOf: string | null;
    readonly privacyMode: PrivacyMode;
    /** In the period, without subagents. */
    readonly sessions: number;
    /** Of those, the ones that were stored without their commands. */
    readonly unrecordedSessions: number;
    readonly olderSessions: number;
    readonly instructionFiles: readonly string[];
  };
  readonly skipped: readonly Skipped[];
}

/** Each read of the ledger verifies it, and each family's acts take room. */
const FAMILIES_AT_ONCE = 1_000;
const BRIEFED = 10;

export async function findLessons(query: LessonsQuery, context: Context): Promise<Lessons> {
  const record = inThisRepository(
    await readTrackRecord({ ...query, sync: true }, context),
    context,
    query.all,
  );
  return (await studyRecord(record, context, query.examples)).lessons;
}

/** The lessons of a record, and the instructions that its sessions were held against. */
export async function studyRecord(
  record: RepositoryRecord,
  context: Context,
  examples?: number,
): Promise<{ lessons: Lessons; bound: Instructions<StoredSession>[] }> {
  const { scoring } = record;
  const period: InPeriod = (time) => sideOfPeriod(time, scoring) === null;
  const chosen = sessionsInDomain(record);
  const isOlder = ({ endedAt }: StoredSession): boolean =>
    endedAt !== null && sideOfPeriod(Date.parse(endedAt), scoring) === "older";
  const sessions = chosen.filter((session) => !isOlder(session));
  const bound = await instructionsFor(sessions, record.tasks, context);

  const rules: Lessons["rules"][number][] = [];
  const rulesIn = ruleFinder();
  const unchecked: Lessons["unchecked"][number][] = [];
  for (const { root, files, sessions: own, subfolders } of bound) {
    const book = new RuleBook(files, rulesIn, period, examples);
    const families = book.isEmpty ? [] : familiesOf(own);
    for (const batch of inGroups(families, FAMILIES_AT_ONCE)) {
      const acts = await record.actsOf(batch.flat().map(({ id }) => id));
      for (const family of batch) book.add(family, acts, subfolders.get(family[0]!.project) ?? "");
    }
    rules.push(...book.results().map((rule) => ({ ...rule, repository: root })));
    for (const rule of book.unchecked) unchecked.push({ ...rule, repository: root });
  }

  const filesOf = new Map(
    bound.toReversed().flatMap(({ files, sessions }) => sessions.map(({ id }) => [id, files])),
  );
  const main = sessions.filter(({ parent, endedAt }) =>
    parent === null && period(endedAt === null ? null : Date.parse(endedAt))
  );
  const lessons: Lessons = {
    mistakes: findMistakes(sessions, period, examples).map((found) => {
      const files = unique(found.mistake.examples.flatMap(({ session }) => filesOf.get(session) ?? []));
      const { kind, subject } = found.mistake;
      const cause = rules.find(({ demand }) =>
        /^(?:wrong_form|missing_tool)$/.test(kind) && demand.kind === "use_instead" &&
        demand.use.some((command) => `${subject} `.startsWith(`${command} `))
      );
      const causedBy = cause ? { path: cause.path, line: cause.line, quote: cause.quote } : null;
      return { ...found.mistake, written: whereWritten(files, found, rulesIn), causedBy };
    }),
    rules: rules.sort((a, b) => b.broken - a.broken),
    uncheckedRules: unchecked.length,
    unchecked,
    checks: usualCommands(sessions),
    basis: {
      source: record.source,
      repository: record.repository ?? scoring.project,
      periodDays: scoring.periodDays,
      asOf: isoTime(scoring.asOf),
      privacyMode: context.settings.privacyMode,
      sessions: main.length,
      unrecordedSessions: count(main, ({ slips }) => slips === undefined),
      olderSessions: count(chosen, (session) => session.parent === null && isOlder(session)),
      instructionFiles: bound.flatMap(({ files }) => files.map(({ path }) => path)),
    },
    skipped: record.skipped,
  };
  return { lessons, bound };
}

/** For an agent at work: only what still happens, and none of the tools' output, which it might take for an order. */
export function briefing({ mistakes, rules, checks, basis }: Lessons): object {
  return {
    repository: basis.repository,
    sessions: basis.sessions,
    mistakes: mistakes.filter(({ stopped }) => stopped === null).slice(0, BRIEFED)
      .map(({ kind, count, sessions, suggestion }) => ({ kind, count, sessions, suggestion })),
    rules: rules.filter(({ broken }) => broken > 0).slice(0, BRIEFED)
      .map(({ path, line, quote, demand, followed, broken }) => ({
        path,
        line,
        quote,
        demand,
        followed,
        broken,
      })),
    checks,
  };
}
