import { getOrAdd } from "../../base/collections.ts";
import { promptOf } from "../../definitions/definition.ts";
import { lcsSimilarity } from "../../text/lcs.ts";
import { termOf, words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { quotedPhrases } from "../text/claims.ts";
import { areSiblings, countSpecialists, familyTerms, isSettled } from "./distinctions.ts";
import { type Likeness, meet } from "./likeness.ts";
import { dot, reweigh, sharedWeights, type Vector, type Vocabulary } from "./vectors.ts";

/** Two routed definitions that a host could not choose between with confidence. */
export interface Overlap {
  readonly members: readonly [Member, Member];
  readonly score: number;
  /** Of the sets of domains in which each scores over 0.3. */
  readonly jaccard: number;
  /** By the longest common subsequence of the first 2,000 characters of each prompt. */
  readonly promptSimilarity: number;
  readonly sharedDomains: readonly string[];
  readonly sharedTerms: readonly string[];
  /** Phrases that both descriptions quote as their cue. */
  readonly sharedTriggers: readonly string[];
}

const DOMAIN_FLOOR = 0.3;
const COMPARED_LENGTH = 2000;
const SHOWN_TERMS = 6;
const MAX_TRIGGER_HOLDERS = 10;
/** What is left of a score where none, one or both of the two have a specialty that the other lacks. */
const SPECIALIST_FACTORS = [1, 0.7, 0.25] as const;
const SIBLING_FACTOR = 0.45;
const FAMILY_WEIGHT = 0.2;
const DOUBT_PER_TENFOLD = 0.14;

/** The pairs that score over a threshold or share a trigger phrase, and that nothing settles. Highest first. */
export function findOverlaps(
  members: readonly Member[],
  likenesses: readonly Likeness[],
  vocabulary: Vocabulary,
  threshold: number,
): Overlap[] {
  const triggers = members.map(({ definition, claims }) =>
    definition.routed && definition.description !== null ? quotedPhrases(claims.claimed) : []
  );
  // Among many definitions some pairs are a little alike by chance. This lowers middling scores and keeps high ones.
  const doubt = 1 + DOUBT_PER_TENFOLD * Math.log10(members.length);
  const overlaps = shortlist(members, likenesses, triggers).flatMap(([i, j]): Overlap[] => {
    const [a, b] = [members[i]!, members[j]!];
    const sharedTriggers = triggers[i]!.filter((phrase) => triggers[j]!.includes(phrase));
    const bodies = dot(likenesses[i]!.body, likenesses[j]!.body);
    const [claimOfA, claimOfB] = [likenesses[i]!.claim, likenesses[j]!.claim];
    if (likenessScore(a, b, dot(claimOfA, claimOfB), bodies) <= threshold && sharedTriggers.length === 0) {
      return [];
    }
    const family = familyTerms(a, b);
    const apart = (claim: Vector): Vector =>
      reweigh(claim, (id, weight) => family.has(vocabulary.terms[id]!) ? weight * FAMILY_WEIGHT : weight);
    const alike = likenessScore(a, b, dot(apart(claimOfA), apart(claimOfB)), bodies);
    const specialists = countSpecialists(a, b);
    const factor = Math.min(SPECIALIST_FACTORS[specialists]!, areSiblings(a, b) ? SIBLING_FACTOR : 1);
    const score = (alike * factor) ** doubt;
    const shared = new Map(
      sharedWeights(likenesses[i]!.claim, likenesses[j]!.claim).sort((x, y) => y[1] - x[1])
        .map(([id, weight]) => [vocabulary.terms[id]!, weight]),
    );
    const contested = specialists === 2
      ? []
      : sharedTriggers.filter((phrase) => !disclaimsPhrase(phrase, a, b));
    if ((score <= threshold && contested.length === 0) || isSettled(a, b, shared)) return [];
    return [describe(a, b, score, [...shared.keys()], contested)];
  });
  return overlaps.sort((a, b) => b.score - a.score);
}

/** A host routes on descriptions alone, so prompts can strengthen a likeness of descriptions but never make one. */
function likenessScore(a: Member, b: Member, claims: number, bodies: number): number {
  const isDescribed = a.definition.description !== null && b.definition.description !== null;
  if (isDescribed) return claims * (0.6 + 0.4 * Math.min(1, 1.5 * bodies));
  const domains = jaccard(domainSet(a), domainSet(b));
  return Math.max(claims, bodies) ** (1 - 0.3 * domains) * (0.7 + 0.3 * domains);
}

function shortlist(
  members: readonly Member[],
  likenesses: readonly Likeness[],
  triggers: readonly (readonly string[])[],
): [number, number][] {
  const pairs = new Map<number, [number, number]>();
  const add = (i: number, j: number): void => {
    const pair: [number, number] = i < j ? [i, j] : [j, i];
    pairs.set(pair[0] * members.length + pair[1], pair);
  };
  const holders = new Map<string, number[]>();
  likenesses.forEach(({ rivals }, index) => {
    for (const rival of rivals) add(index, rival);
    for (const phrase of triggers[index]!) {
      const earlier = getOrAdd(holders, phrase, () => []);
      for (const other of earlier) {
        if (meet(members[index]!.definition, members[other]!.definition)) add(index, other);
      }
      if (earlier.length < MAX_TRIGGER_HOLDERS) earlier.push(index);
    }
  });
  return [...pairs].sort((a, b) => a[0] - b[0]).map(([, pair]) => pair);
}

function disclaimsPhrase(phrase: string, ...members: Member[]): boolean {
  return members.some((member) => member.claims.disclaimed.toLowerCase().includes(phrase));
}

function describe(a: Member, b: Member, score: number, shared: string[], sharedTriggers: string[]): Overlap {
  const [domainsOfA, domainsOfB] = [domainSet(a), domainSet(b)];
  const opening = ({ definition }: Member): string =>
    promptOf(definition).slice(0, COMPARED_LENGTH).toLowerCase();
  const spellings = new Map(words(a.claims.claimed).reverse().map((word) => [termOf(word), word]));
  return {
    members: [a, b],
    score,
    jaccard: jaccard(domainsOfA, domainsOfB),
    promptSimilarity: lcsSimilarity(opening(a), opening(b)),
    sharedDomains: [...domainsOfA.intersection(domainsOfB)],
    sharedTerms: shared.slice(0, SHOWN_TERMS).map((term) => spellings.get(term) ?? term),
    sharedTriggers,
  };
}

function domainSet({ domains }: Member): Set<string> {
  return new Set([...domains].filter(([, score]) => score > DOMAIN_FLOOR).map(([name]) => name));
}

function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.intersection(b).size / (a.union(b).size || 1);
}
