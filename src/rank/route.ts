/** Picks the agent for a piece of work, from what agents claim and what they have proven. */
import { byText } from "../base/collections.ts";
import { isInDomain, parentDomain } from "../domains/work/work_domains.ts";
import { isDecided, type Observation } from "./observations.ts";
import { type Score, scoreOf } from "./score.ts";
import { tallyPhrase } from "./team/finding.ts";
import { type Linked, verdictOf } from "./team/records.ts";

/** How well a definition's description fits the request. */
interface TextMatch {
  readonly score: number;
  readonly sharedTerms: readonly string[];
}

export interface RouteRequest {
  readonly domain: string | null;
  readonly defined: readonly (Linked & { readonly match: TextMatch | null })[];
  /** The records of agents that have no definition at hand, by name. */
  readonly others: ReadonlyMap<string, readonly Observation[]>;
}

interface Contender {
  readonly agent: string;
  /** Its definition's file. */
  readonly source: string | null;
  /** How far its definition claims this work, from 0 to 1. Null without a definition. */
  readonly fit: number | null;
  /** Its record in the nearest domain in which it has one. A null domain is all of its work. */
  readonly record: (Score & { readonly domain: string | null }) | null;
  /** The record's lower bound, halved where it makes no claim to the work. Null without a record. */
  readonly suitability: number | null;
  readonly reasons: readonly string[];
}

export interface Route {
  readonly domain: string | null;
  /** Null where nobody claims the work or has done well at it. */
  readonly agent: string | null;
  /** What the choice rests on. */
  readonly grounds: "claim_and_record" | "record" | "claim" | "none";
  /** Best first. */
  readonly candidates: readonly Contender[];
}

/** A description under this likeness shares no more than a passing word with the request. */
const MIN_MATCH = 0.1;
/** The fit that a claim to the domain gives by itself, and from which an agent counts as claiming the work. */
const DOMAIN_FIT = 0.5;
const MAX_SHARED_TERMS = 5;
/** A record is grounds for a choice from this many outcomes, and this lower bound: 3 of 4 just reaches both. */
const GROUNDS_FROM = { n: 4, score: 0.3 };

export function routeWork({ domain, defined, others }: RouteRequest): Route {
  const bestMatch = defined.reduce((best, { match }) => Math.max(best, match?.score ?? 0), MIN_MATCH);
  const candidates = [
    ...defined.map((agent) => definedCandidate(agent, domain, bestMatch)),
    ...[...others].map(([name, own]) => candidateOf(name, null, null, recordFor(own, domain, false), [])),
  ].filter((each) => each.record !== null || claimsIt(each)).sort(bestFirst);
  const [best] = candidates;
  if (best === undefined || tierOf(best) > 1) return { domain, agent: null, grounds: "none", candidates };
  const grounds = !claimsIt(best) ? "record" : tierOf(best) === 0 ? "claim_and_record" : "claim";
  return { domain, agent: best.agent, grounds, candidates };
}

function definedCandidate(
  { definition, claims, observations, match }: RouteRequest["defined"][number],
  domain: string | null,
  bestMatch: number,
): Contender {
  const claimed = claims.find((each) => domain !== null && isInDomain(domain, each));
  // A slight likeness is no claim by itself, but it does order those that claim the domain.
  const likeness = match?.score ?? 0;
  const textFit = claimed === undefined && likeness < MIN_MATCH ? 0 : likeness / bestMatch;
  const shared = textFit === 0 ? [] : match!.sharedTerms.slice(0, MAX_SHARED_TERMS);
  const fit = claimed === undefined ? textFit : DOMAIN_FIT + (1 - DOMAIN_FIT) * textFit;
  const reasons = [
    ...claimed === undefined ? [] : [`claims ${claimed}`],
    ...shared.length === 0 ? [] : [`its definition speaks of ${shared.join(", ")}`],
    ...fit === 0 ? ["does not claim this work"] : [],
  ];
  const record = recordFor(observations, domain, fit >= DOMAIN_FIT);
  return candidateOf(definition.id, definition.source, fit, record, reasons);
}

/** Work of no known domain is judged on an agent's whole record, but only if the agent claims that work. */
function recordFor(
  all: readonly Observation[],
  domain: string | null,
  isClaimed: boolean,
): Contender["record"] {
  const decided = all.filter(isDecided);
  if (domain === null) return isClaimed && decided.length > 0 ? { domain, ...scoreOf(decided) } : null;
  for (const nearest of [domain, parentDomain(domain)]) {
    const own = decided.filter(({ task }) => task.domain !== null && isInDomain(task.domain, nearest));
    if (own.length > 0) return { domain: nearest, ...scoreOf(own) };
  }
  return null;
}

function candidateOf(
  agent: string,
  source: string | null,
  fit: number | null,
  record: Contender["record"],
  claimReasons: readonly string[],
): Contender {
  const proof = record === null
    ? "no evidence in this kind of work"
    : `${tallyPhrase(record)} in ${record.domain ?? "all its work"} (lower bound ${
      record.score!.toFixed(2)
    }, ` +
      `${verdictOf(record) === "poor" ? "a poor record" : `${record.confidence} confidence`})`;
  const suitability = record && record.score! * (1 + (fit ?? 0)) / 2;
  return { agent, source, fit, record, suitability, reasons: [...claimReasons, proof] };
}

function claimsIt({ fit }: Contender): boolean {
  return fit !== null && fit >= DOMAIN_FIT;
}

/**
 * 0: a claim with a record in its favour, or a proven record alone.
 * 1: a claim that no record rules out, or a record in its favour alone.
 * 2: a record against it, or too slight a record alone.
 */
function tierOf(candidate: Contender): number {
  const { record } = candidate;
  if (record === null) return 1;
  if (isFavourable(record)) return claimsIt(candidate) || verdictOf(record) === "proven" ? 0 : 1;
  return claimsIt(candidate) && verdictOf(record) !== "poor" ? 1 : 2;
}

function isFavourable({ n, rate, score }: Score): boolean {
  return n >= GROUNDS_FROM.n && rate! > 0.5 && score! >= GROUNDS_FROM.score;
}

function bestFirst(a: Contender, b: Contender): number {
  const [byFit, bySuitability] = [(b.fit ?? 0) - (a.fit ?? 0), (b.suitability ?? 0) - (a.suitability ?? 0)];
  return tierOf(a) - tierOf(b) || (tierOf(a) === 1 ? byFit || bySuitability : bySuitability || byFit) ||
    byText(a.agent, b.agent);
}
