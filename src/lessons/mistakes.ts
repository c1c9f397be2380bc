/** Slips that recur across sessions, grouped by cause and ranked by cost. Linear, and cheap enough for `status`. */
import { byText, count, getOrAdd, groupBy, sum, tally, unique } from "../base/collections.ts";
import { DAY_MS, isoTime } from "../base/time.ts";
import type { VerificationKind } from "../evidence/runs/verification.ts";
import type { InPeriod, MistakeKind, RecordedSession, Slip } from "./records.ts";
import { isKnownKind, wordingOf } from "./wording.ts";

/** One time that a mistake was made. */
interface MistakeExample {
  readonly session: string;
  readonly source: string;
  readonly line: number;
  readonly time: string | null;
  readonly command: string | null;
  readonly quote: string;
  /** The command that then worked. */
  readonly fix: string | null;
}

export interface Mistake {
  readonly kind: MistakeKind;
  readonly subject: string;
  readonly summary: string;
  readonly count: number;
  /** A subagent counts as the session that started it. */
  readonly sessions: number;
  /** The calls that it wasted, and the times that a person had to step in. */
  readonly cost: { readonly calls: number; readonly prompts: number };
  readonly lastSeen: string | null;
  /** Set where so many sessions have passed without it that chance is unlikely to be the reason. */
  readonly stopped: { readonly sessionsSince: number } | null;
  /** The latest, each from another session. */
  readonly examples: readonly MistakeExample[];
  /** One line for the agent's instructions. */
  readonly suggestion: string;
}

/** A mistake, with what is needed to look for it in the instructions. */
export interface FoundMistake {
  readonly mistake: Mistake;
  readonly times: readonly (number | null)[];
  readonly hosts: readonly string[];
  isAddressedBy(line: string): boolean;
}

interface Occurrence {
  readonly slip: Slip;
  readonly session: RecordedSession;
}

/** A person's turn is dearer than a call. */
const CALLS_PER_PROMPT = 5;

/** Causes that are beyond doubt need two sessions. The others may be chance, and need three. */
const CERTAIN =
  /^(?:wrong_form|aliased|missing_(?:tool|variable)|unquoted_glob|flaky_test|git_lock|branch_in_use|stray_tests)$/;
const STOPPED = { leastSessions: 10, chance: 0.05 };
const SCRIPT = /^(?:npm|pnpm|yarn|bun run|deno task|make|just|task|mise run) /;
const LIKENESS = 0.6;
const MOST_CANDIDATES = 50;

/** The most costly first. */
export function recurringMistakes(
  sessions: readonly RecordedSession[],
  period: InPeriod = () => true,
): Mistake[] {
  return findMistakes(sessions, period).map(({ mistake }) => mistake);
}

export function findMistakes(
  all: readonly RecordedSession[],
  period: InPeriod,
  mostExamples = 3,
): FoundMistake[] {
  const troubled = all.filter(({ slips }) => slips?.some(({ time }) => period(time)))
    .sort((a, b) => byText(a.endedAt ?? "", b.endedAt ?? "") || byText(a.id, b.id));
  const groups = grouped(troubled, period).filter(recurs);
  if (groups.length === 0) return [];
  const endings = all.filter(({ slips, parent, calls }) =>
    slips !== undefined && parent === null && calls > 0
  )
    .map(({ host, endedAt, checks }) => ({ host, checks, time: Date.parse(endedAt ?? "") })).filter((
      { time },
    ) => period(time));
  const checks = usualCommands(endings);
  const weight = ({ mistake: { cost } }: FoundMistake): number =>
    cost.calls + CALLS_PER_PROMPT * cost.prompts;
  return joined(groups).map(({ group, subjects }): FoundMistake => {
    const slips = group.map(({ slip }) => slip);
    const [{ kind }, [subject = "", ...others]] = [slips[0]!, subjects];
    const { summary, suggestion, isAddressedBy } = wordingOf({ kind, subject, others, slips, checks });
    const times = slips.map(({ time }) => time);
    const dated = times.filter((time) => time !== null).sort((a, b) => a - b);
    const mistake: Mistake = {
      kind,
      subject,
      summary,
      count: slips.length,
      sessions: sessionCount(group),
      cost: {
        calls: Math.round(sum(slips, ({ lostCalls }) => lostCalls)),
        prompts: count(slips, ({ command }) => command === null),
      },
      lastSeen: isoTime(dated.at(-1) ?? null),
      stopped: stoppedOf(group, dated, endings),
      examples: examplesOf(group, mostExamples),
      suggestion,
    };
    return { mistake, times, hosts: hostsOf(group), isAddressedBy };
  }).sort((a, b) => weight(b) - weight(a) || byText(a.mistake.summary, b.mistake.summary));
}

/** The command that most sessions ran for each kind of check. */
export function usualCommands(
  sessions: readonly Pick<RecordedSession, "checks">[],
): Partial<Record<VerificationKind, string>> {
  const byKind = groupBy(sessions.flatMap(({ checks }) => Object.entries(checks ?? {})), ([kind]) => kind);
  return Object.fromEntries([...byKind].map(([kind, entries]) => {
    const ranked = tally(entries.map(([, command]) => command).sort());
    // The project's own script covers more than the tool that is quickest to type.
    const script = ranked.find(([command, uses]) => SCRIPT.test(command) && uses >= ranked[0]![1] / 4);
    return [kind, (script ?? ranked[0]!)[0]];
  }));
}

function grouped(sessions: readonly RecordedSession[], period: InPeriod): Occurrence[][] {
  const groups = new Map<string, Map<number, Occurrence>>();
  const likeEarlier = clusterer();
  for (const session of sessions) {
    for (const slip of session.slips!) {
      // A later muster may know more kinds.
      if (!period(slip.time) || !isKnownKind(slip.kind)) continue;
      const cause = slip.kind === "correction"
        ? likeEarlier(slip.subject)
        : slip.kind === "same_error"
        ? `${slip.subject} ${slip.quote.replace(/\S*[/\d]\S*|(["'`]).*?\1/g, "")}`
        : slip.subject;
      const group = getOrAdd(groups, `${slip.kind} ${cause}`, () => new Map());
      // A resumed log repeats the calls of the one before it.
      if (!group.has(slip.id)) group.set(slip.id, { slip, session });
    }
  }
  return [...groups.values()].map((group) => [...group.values()]);
}

/** Gives, for the terms of a correction, those of the first correction that said much the same. */
function clusterer(): (subject: string) => string {
  const byTerm = new Map<string, string[][]>();
  return (subject) => {
    const own = subject.split(" ");
    const like = own.flatMap((term) => byTerm.get(term)?.slice(0, MOST_CANDIDATES) ?? []).find((other) =>
      count(own, (term) => other.includes(term)) >= LIKENESS * Math.max(own.length, other.length)
    );
    if (like === undefined) { for (const term of own) getOrAdd(byTerm, term, () => []).push(own); }
    return (like ?? own).join(" ");
  };
}

function recurs(group: readonly Occurrence[]): boolean {
  const { kind } = group[0]!.slip;
  if (sessionCount(group) < (CERTAIN.test(kind) ? 2 : 3)) return false;
  if (kind !== "red_test") return true;
  // A test that is red for an afternoon is being worked on, and one that an edit puts right may just be doing its job.
  const days = unique(
    group.map(({ slip: { time } }, index) => time === null ? index : Math.floor(time / DAY_MS)),
  );
  return days.length > 1 &&
    (sessionCount(group) >= 5 || sessionCount(group.filter(({ slip }) => slip.fix === null)) >= 3);
}

/** Tests that start to fail together have one cause, and so have all lint rules. The commonest of each comes first. */
function joined(groups: readonly Occurrence[][]): { group: Occurrence[]; subjects: string[] }[] {
  const together = groupBy(groups, (group) => {
    const { kind, id } = group[0]!.slip;
    return kind === "lint_rule" ? kind : kind.endsWith("_test") ? `${kind} ${id}` : group;
  });
  return [...together.values()].map((own) => {
    own.sort((a, b) => b.length - a.length);
    const byRun = groupBy(own.flat(), ({ slip }) => slip.id);
    const group = [...byRun.values()].map((same) => {
      const [{ slip, session }] = same as [Occurrence];
      const lostCalls = slip.kind === "lint_rule" ? sum(same, (each) => each.slip.lostCalls) : slip.lostCalls;
      return { slip: { ...slip, lostCalls }, session };
    });
    return {
      group: group.sort((a, b) => (a.slip.time ?? 0) - (b.slip.time ?? 0)),
      subjects: own.map(([first]) => first!.slip.subject),
    };
  });
}

function rootOf({ session }: Occurrence): string {
  return session.parent ?? session.id;
}

function hostsOf(group: readonly Occurrence[]): string[] {
  return unique(group.map(({ session }) => session.host));
}

function sessionCount(group: readonly Occurrence[]): number {
  return new Set(group.map(rootOf)).size;
}

function stoppedOf(
  group: readonly Occurrence[],
  times: readonly number[],
  endings: readonly { host: string; time: number }[],
): Mistake["stopped"] {
  if (times.length === 0) return null;
  const hosts = new Set(hostsOf(group));
  const last = group.reduce(
    (latest, { session }) => Math.max(latest, Date.parse(session.endedAt ?? "") || 0),
    times.at(-1)!,
  );
  const exposed = count(endings, ({ host, time }) => hosts.has(host) && time >= times[0]! && time <= last);
  const sessionsSince = count(endings, ({ host, time }) => hosts.has(host) && time > last);
  // The first and the last time mark the span, so they say nothing of the rate within it.
  const rate = (sessionCount(group) - 1) / (exposed + 1);
  const hasStopped = sessionsSince >= STOPPED.leastSessions &&
    Math.max(0, 1 - rate) ** sessionsSince < STOPPED.chance;
  return hasStopped ? { sessionsSince } : null;
}

function examplesOf(group: readonly Occurrence[], most: number): MistakeExample[] {
  return [...groupBy(group.toReversed(), rootOf).values()].slice(0, most).map((own) => {
    const { session, slip: { line, time, command, quote, fix } } = own.find(({ slip }) =>
      slip.fix !== null
    ) ?? own[0]!;
    return { session: session.id, source: session.source, line, time: isoTime(time), command, quote, fix };
  });
}
