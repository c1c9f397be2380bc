import { getOrAdd } from "../../base/collections.ts";
import { promptOf } from "../../definitions/definition.ts";
import { lcsSimilarity } from "../../text/lcs.ts";
import type { Member } from "../member.ts";
import { quotedPhrases } from "../text/remit.ts";
import { countSpecialists, differInAction, familyTerms, haveOwnJobs, isSettled } from "./distinctions.ts";
import { type Likeness, meet } from "./likeness.ts";
import { type Pitch, pitchOf, spellingOf } from "./pitch.ts";
import { dot, eachShared, reweigh, type Vector, type Vocabulary } from "./vectors.ts";

/** Two routed definitions that a host could not choose between with confidence. */
export interface Overlap {
  readonly members: readonly [Member, Member];
  readonly score: number;
  /** Of the sets of domains in which each scores over 0.3. */
  readonly jaccard: number;
  /** By the longest common subsequence of the first 2,000 characters of each prompt. Worked out when read. */
  readonly promptSimilarity: number;
  readonly sharedDomains: readonly string[];
  readonly sharedTerms: readonly string[];
  /** Phrases that both descriptions quote as their cue. */
  readonly sharedTriggers: readonly string[];
}

type Rival = Pitch & Pick<Likeness, "claim" | "body">;

const OPENING_LENGTH = 2000;
const SHOWN_TERMS = 6;
const MAX_TRIGGER_HOLDERS = 10;
/** What is left of a score where none, one or both of the two have a specialty that the other lacks. */
const SPECIALIST_FACTORS = [1, 0.75, 0.25] as const;
/** The least that is left where each has a job of its own. */
const OWN_JOBS_FACTOR = 0.4;
/** What is left where their best domains differ, unless their claims are as alike as `NEAR_COPY`. */
const OTHER_DOMAIN_FACTOR = 0.85;
const NEAR_COPY = 0.6;
/** Descriptions this alike are one, whatever the names say. */
const SAME_WORDS = 0.9;
const FAMILY_WEIGHT = 0.2;
const DOUBT_PER_TENFOLD = 0.14;

/** The pairs that score over a threshold or share a trigger phrase, and that nothing settles. Highest first. */
export function findOverlaps(
  members: readonly Member[],
  likenesses: readonly Likeness[],
  vocabulary: Vocabulary,
  threshold: number,
): Overlap[] {
  const triggers = members.map(({ definition, remit }) =>
    new Set(definition.routed && definition.description !== null ? quotedPhrases(remit.claimed) : [])
  );
  const rivals = new Map<number, Rival>();
  const rivalAt = (index: number): Rival =>
    getOrAdd(rivals, index, () => ({ ...pitchOf(members[index]!), ...likenesses[index]! }));
  // Among many definitions some pairs are a little alike by chance. This lowers middling scores, not high ones.
  const doubt = 1 + DOUBT_PER_TENFOLD * Math.log10(members.length);

  const overlaps = shortlist(members, likenesses, triggers).flatMap(([i, j]): Overlap[] => {
    const phrases = [...triggers[i]!.intersection(triggers[j]!)];
    const mayOverlap = !areDescribed(members[i]!, members[j]!) ||
      dot(likenesses[i]!.claim, likenesses[j]!.claim) > threshold;
    if (!mayOverlap && phrases.length === 0) return [];
    const [a, b] = [rivalAt(i), rivalAt(j)];
    const score = overlapScore(a, b, vocabulary) ** doubt;
    const sharedTriggers = phrases.filter((phrase) => isContested(phrase, a, b));
    if (score <= threshold && sharedTriggers.length === 0) return [];
    const shared = sharedClaims(a, b, vocabulary);
    return isSettled(a.member, b.member, shared) ? [] : [describe(a, b, { score, sharedTriggers }, shared)];
  });
  return overlaps.sort((a, b) => b.score - a.score);
}

/** A host routes on descriptions alone, so prompts can strengthen a likeness of descriptions but never make one. */
function overlapScore(a: Rival, b: Rival, vocabulary: Vocabulary): number {
  const family = familyTerms(a, b);
  const apart = (claim: Vector): Vector =>
    reweigh(claim, (id, weight) => family.has(vocabulary.terms[id]!) ? weight * FAMILY_WEIGHT : weight);
  const claims = dot(apart(a.claim), apart(b.claim));
  const bodies = dot(a.body, b.body);
  const domains = jaccard(a.domains, b.domains);
  const likeness = areDescribed(a.member, b.member)
    ? claims * (0.65 + 0.35 * Math.min(1, 1.5 * bodies))
    : Math.max(claims, bodies) ** (1 - 0.3 * domains) * (0.7 + 0.3 * domains);
  // A family is named so as to tell its members apart. Among strangers one word does not save the same description.
  const ownJobsFactor = family.size > 0 ? OWN_JOBS_FACTOR : Math.max(OWN_JOBS_FACTOR, claims);
  const [[mainOfA], [mainOfB]] = [a.domains, b.domains];
  return likeness * Math.min(
    SPECIALIST_FACTORS[countSpecialists(a, b)]!,
    claims < SAME_WORDS && differInAction(a, b) ? OWN_JOBS_FACTOR : 1,
    haveOwnJobs(a, b) ? ownJobsFactor : 1,
    mainOfA === mainOfB || claims > NEAR_COPY ? 1 : OTHER_DOMAIN_FACTOR,
  );
}

function areDescribed(a: Member, b: Member): boolean {
  return a.definition.description !== null && b.definition.description !== null;
}

function isContested(phrase: string, a: Rival, b: Rival): boolean {
  const isDisclaimed = [a, b].some(({ member }) => member.remit.disclaimed.toLowerCase().includes(phrase));
  return !isDisclaimed && countSpecialists(a, b) < 2;
}

/** Each member with its closest rivals, and with those that quote one of its phrases. */
function shortlist(
  members: readonly Member[],
  likenesses: readonly Likeness[],
  triggers: readonly ReadonlySet<string>[],
): [number, number][] {
  const pairs = new Set<number>();
  const add = (i: number, j: number): unknown => pairs.add(Math.min(i, j) * members.length + Math.max(i, j));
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
  return [...pairs].sort((a, b) => a - b).map((
    pair,
  ) => [Math.floor(pair / members.length), pair % members.length]);
}

/** The terms that both claim, each with its part in their likeness, largest first. */
function sharedClaims(a: Rival, b: Rival, vocabulary: Vocabulary): Map<string, number> {
  const shared: [string, number][] = [];
  eachShared(a.claim, b.claim, (id, weight) => shared.push([vocabulary.terms[id]!, weight]));
  return new Map(shared.sort((x, y) => y[1] - x[1]));
}

function describe(
  a: Rival,
  b: Rival,
  verdict: Pick<Overlap, "score" | "sharedTriggers">,
  shared: ReadonlyMap<string, number>,
): Overlap {
  return new MeasuredOverlap(
    verdict.score,
    verdict.sharedTriggers,
    [a.member, b.member],
    jaccard(a.domains, b.domains),
    [...a.domains.intersection(b.domains)],
    [...shared.keys()].slice(0, SHOWN_TERMS).map((term) => spellingOf(term, a)),
  );
}

/** A class, since a getter in an object literal would keep all that is known of both rivals alive. */
class MeasuredOverlap implements Overlap {
  constructor(
    readonly score: number,
    readonly sharedTriggers: readonly string[],
    readonly members: readonly [Member, Member],
    readonly jaccard: number,
    readonly sharedDomains: readonly string[],
    readonly sharedTerms: readonly string[],
  ) {}

  get promptSimilarity(): number {
    return lcsSimilarity(openingOf(this.members[0]), openingOf(this.members[1]));
  }
}

function openingOf({ definition }: Member): string {
  return promptOf(definition).slice(0, OPENING_LENGTH).toLowerCase();
}

function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.intersection(b).size / (a.union(b).size || 1);
}
