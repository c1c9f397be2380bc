/** Whether one side's work holds up more often than another's. Every task counts once, whatever its age. */
import { byText, count, groupBy, mean, sum } from "../base/collections.ts";
import { parentDomain } from "../domains/work/work_domains.ts";
import {
  type Difference,
  excludesZero,
  growthToSettle,
  independentDifference,
  pairedDifference,
  type Sample,
  standardise,
} from "../stats/difference.ts";
import { type CostSummary, summariseCost } from "./cost.ts";
import { type UnevenCoverage, unevenCoverageOf } from "./coverage.ts";
import { UNKNOWN_GROUP } from "./groups.ts";
import { type KeptRate, keptRateOf } from "./kept.ts";
import { type Decided, isDecided, type Observation } from "./observations.ts";
import { type Score, scoreOf } from "./score.ts";

export interface Compared {
  readonly name: string;
  readonly observations: readonly Observation[];
}

interface DomainComparison {
  readonly domain: string;
  readonly a: Sample;
  readonly b: Sample;
}

interface SideScore extends Score {
  readonly name: string;
  readonly cost: CostSummary;
  readonly kept: KeptRate;
}

export interface Comparison {
  readonly a: SideScore;
  readonly b: SideScore;
  /** `no_difference`: any difference is within the margin. */
  readonly verdict: "different" | "no_difference" | "cannot_tell";
  readonly better: string | null;
  /** The first pass rate less the second. Null where the sides have nothing in common to compare on. */
  readonly difference: Difference | null;
  /** The two pass rates that give the difference: on the shared tasks, or on one mix of the shared domains. */
  readonly rates: { readonly a: number; readonly b: number } | null;
  readonly method: "paired" | "within_domains" | "pooled" | null;
  readonly margin: number;
  /** How many tasks of each side the difference rests on. */
  readonly compared: { readonly a: number; readonly b: number };
  /** Of the shared tasks, how many went better for each side. */
  readonly wins: { readonly a: number; readonly b: number } | null;
  readonly domains: readonly DomainComparison[];
  /** About how many more tasks on each side would settle it. */
  readonly moreTasks: number | null;
  /** True unless both did the same tasks: everyday work is not assigned at random. */
  readonly mayBeConfounded: boolean;
  readonly unevenCoverage: UnevenCoverage | null;
}

type Measurement = Pick<Comparison, "difference" | "rates" | "method" | "compared" | "wins" | "domains">;

/** A difference in pass rate under five points is called none. */
const MARGIN = 0.05;
const NOTHING_IN_COMMON: Measurement = {
  difference: null,
  rates: null,
  method: null,
  compared: { a: 0, b: 0 },
  wins: null,
  domains: [],
};

/** `withinDomains` is false where the sides are themselves domains. */
export function compareSides(a: Compared, b: Compared, withinDomains: boolean = true): Comparison {
  const [first, second] = [a.observations.filter(isDecided), b.observations.filter(isDecided)];
  const strata: Stratum[] = withinDomains ? [fineStratum, parentStratum] : [() => UNKNOWN_GROUP];
  const measured = paired(first, second) ?? unpaired(first, second, strata);
  const { difference } = measured;
  const verdict = verdictOf(difference);
  return {
    a: plainScore(a),
    b: plainScore(b),
    verdict,
    better: verdict === "different" ? (difference!.estimate > 0 ? a.name : b.name) : null,
    ...measured,
    margin: MARGIN,
    moreTasks: verdict === "cannot_tell" ? moreTasksFor(measured) : null,
    mayBeConfounded: measured.method !== "paired",
    unevenCoverage: unevenCoverageOf([[a.name, a.observations], [b.name, b.observations]]),
  };
}

function plainScore({ name, observations }: Compared): SideScore {
  const score = scoreOf(observations.map((each) => ({ ...each, recency: 1, hardness: 1 })));
  return { name, ...score, cost: summariseCost(observations), kept: keptRateOf(observations) };
}

function verdictOf(difference: Difference | null): Comparison["verdict"] {
  if (difference === null) return "cannot_tell";
  if (excludesZero(difference)) return "different";
  return difference.low >= -MARGIN && difference.high <= MARGIN ? "no_difference" : "cannot_tell";
}

function paired(a: readonly Decided[], b: readonly Decided[]): Measurement | null {
  const pairs = sharedTasks(a, b);
  if (pairs === null) return null;
  const shares = pairs.map((pair) => pair.a - pair.b);
  return {
    difference: pairedDifference(shares),
    rates: { a: mean(pairs.map(({ a }) => a))!, b: mean(pairs.map(({ b }) => b))! },
    method: "paired",
    compared: { a: shares.length, b: shares.length },
    wins: { a: count(shares, (share) => share > 0), b: count(shares, (share) => share < 0) },
    domains: [],
  };
}

type Stratum = (observation: Decided) => string;

const fineStratum: Stratum = ({ task }) => task.domain ?? UNKNOWN_GROUP;
const parentStratum: Stratum = (observation) => parentDomain(fineStratum(observation));

/** Compares within the finest strata that hold most of each side's work, else within the coarsest. */
function unpaired(a: readonly Decided[], b: readonly Decided[], strata: readonly Stratum[]): Measurement {
  const candidates = strata.map((stratumOf) => stratified(a, b, stratumOf));
  return candidates.find(({ compared }) => compared.a * 2 > a.length && compared.b * 2 > b.length) ??
    candidates.at(-1)!;
}

function stratified(a: readonly Decided[], b: readonly Decided[], stratumOf: Stratum): Measurement {
  const others = groupBy(b, stratumOf);
  const domains = [...groupBy(a, stratumOf)].filter(([domain]) => others.has(domain))
    .map(([domain, own]) => ({ domain, a: sampleOf(own), b: sampleOf(others.get(domain)!) }))
    .sort((x, y) => y.a.n + y.b.n - x.a.n - x.b.n || byText(x.domain, y.domain));
  if (domains.length === 0) return NOTHING_IN_COMMON;
  const hasDomains = domains.some(({ domain }) => domain !== UNKNOWN_GROUP);
  const [first, second] = standardise(domains.map((each) => [each.a, each.b]));
  return {
    difference: independentDifference(first, second),
    rates: { a: first.rate, b: second.rate },
    method: hasDomains ? "within_domains" : "pooled",
    compared: { a: sum(domains, (each) => each.a.n), b: sum(domains, (each) => each.b.n) },
    wins: null,
    domains: hasDomains ? domains : [],
  };
}

function sampleOf(observations: readonly Decided[]): Sample {
  return { rate: sum(observations, ({ share }) => share) / observations.length, n: observations.length };
}

function moreTasksFor({ difference, compared: { a, b } }: Measurement): number | null {
  if (difference === null) return null;
  // Two sides of this size would give the same interval as the two that there are.
  const evenSize = 2 * a * b / (a + b);
  const more = Math.max(1, Math.ceil(evenSize * (growthToSettle(difference, MARGIN) - 1)));
  return Number(more.toPrecision(2));
}

/** Shorter requests ("fix it", "run the tests") recur without being the same work. */
const MIN_GOAL_LENGTH = 24;

/**
 * Each task that both sides did, with the share that each passed. Null unless that is most of the
 * smaller side's work: a few chance repeats must not stand in for the whole record.
 */
export function sharedTasks(a: readonly Decided[], b: readonly Decided[]): { a: number; b: number }[] | null {
  const others = sharesByTask(b);
  const pairs = [];
  for (const [name, share] of sharesByTask(a)) {
    const other = others.get(name);
    if (other !== undefined) pairs.push({ a: share, b: other });
  }
  return pairs.length * 2 > Math.min(a.length, b.length) ? pairs : null;
}

function sharesByTask(side: readonly Decided[]): Map<string, number> {
  const named = side.filter(({ task }) => task.origin === "table" || task.goal.length >= MIN_GOAL_LENGTH);
  const shares = new Map<string, number>();
  for (const [goal, same] of groupBy(named, ({ task }) => task.goal)) {
    // In logs, one side's repeats are a template or a habit, and name no single task.
    if (same.length > 1 && same[0]!.task.origin !== "table") continue;
    shares.set(goal, sampleOf(same).rate);
  }
  return shares;
}
