import type { Definition } from "../../definitions/definition.ts";
import type { Member, TermCounts } from "../member.ts";
import { specificity } from "../text/common_words.ts";
import { best, indexVectors } from "./search.ts";
import { holderCounts, reweigh, strongest, type Vector, type Vocabulary } from "./vectors.ts";

/** How one member stands to the others. Numbers are places in the list of members. */
export interface Likeness {
  /** What it claims and what its prompt says, each as a vector of length 1. */
  readonly claim: Vector;
  readonly body: Vector;
  /** The most alike, best first. */
  readonly nearest: readonly { readonly index: number; readonly score: number }[];
  /** The most alike of those that its host would choose between. */
  readonly rivals: readonly number[];
}

const NEAREST = 5;
const RIVALS = 6;
const BODY_TERMS = 120;
/** Repeats of a term add less and less. */
const DAMPING = 0.7;
/** A term that no other definition has cannot make a match, and should not drown those that can. */
const LONE_TERM_WEIGHT = 0.4;
/** An agent and a skill on one subject are less alike than two agents. */
const OTHER_KIND_WEIGHT = 0.5;
/** Rarity is judged as if the team had this many more members, so that a small one does not exaggerate it. */
const UNSEEN_MEMBERS = 8;

export function compareMembers(
  members: readonly Member[],
  termCounts: readonly TermCounts[],
  vocabulary: Vocabulary,
): Likeness[] {
  const termCount = vocabulary.terms.length;
  const holders = (part: keyof TermCounts): Int32Array =>
    holderCounts(termCounts.map((each) => each[part]), termCount);
  const [inClaims, inHeads, inBodies] = [holders("claim"), holders("head"), holders("body")];
  const rarity = (count: number): number =>
    1 + Math.log((members.length + UNSEEN_MEMBERS) / (count + UNSEEN_MEMBERS / 2));
  const specificities = vocabulary.terms.map(specificity);
  const weigher = (counts: Int32Array, factor: (id: number) => number) => {
    const weights = Float32Array.from(counts, (count, id) => rarity(count) * factor(id));
    return (vector: Vector): Vector =>
      reweigh(vector, (id, count) => (count === 1 ? 1 : count ** DAMPING) * weights[id]!);
  };
  const sharedness = (id: number): number => Math.max(inHeads[id]!, inBodies[id]!) > 1 ? 1 : LONE_TERM_WEIGHT;
  // At full strength, one rare word would make an overlap in a large team and none in a small one.
  const weighClaim = weigher(inClaims, (id) => specificities[id]! / Math.sqrt(rarity(inClaims[id]!)));
  const weighHead = weigher(inHeads, sharedness);
  const weighBody = weigher(inBodies, (id) => Math.max(specificities[id]!, 0.2));

  const bodies = termCounts.map(({ body }) => strongest(weighBody(body), BODY_TERMS));
  const wholes = termCounts.map(({ head }, index) =>
    vocabulary.blend(
      weighHead(head),
      reweigh(bodies[index]!, (id, weight) => weight * sharedness(id)),
    )
  );
  const search = indexVectors(wholes, termCount);
  const kinds = [...new Set(members.map((member) => member.definition.kind))];
  const kindOf = Uint8Array.from(members, (member) => kinds.indexOf(member.definition.kind));
  return members.map(({ definition }, own) => {
    const scores = search(wholes[own]!);
    scores[own] = 0;
    const competes = definition.routed && definition.pools.length > 0;
    const meets = (index: number): boolean => meet(definition, members[index]!.definition);
    // Where the closest all meet it and are of its kind, one pass over the scores serves both lists.
    const closest = best(scores, Math.max(RIVALS, NEAREST));
    const rivals = !competes
      ? []
      : closest.every(meets)
      ? closest.slice(0, RIVALS)
      : best(scores, RIVALS, meets);
    const areOfItsKind = closest.every((index) => kindOf[index] === kindOf[own]);
    for (let index = 0; !areOfItsKind && index < scores.length; index++) {
      if (kindOf[index] !== kindOf[own]) scores[index]! *= OTHER_KIND_WEIGHT;
    }
    const nearest = (areOfItsKind ? closest.slice(0, NEAREST) : best(scores, NEAREST))
      .map((index) => ({ index, score: Math.min(1, scores[index]!) }));
    return { claim: weighClaim(termCounts[own]!.claim), body: bodies[own]!, nearest, rivals };
  });
}

/** Whether one host, in one project, has both definitions before it. */
export function meet(a: Definition, b: Definition): boolean {
  const areApart = a.publishedIn !== undefined && b.publishedIn !== undefined &&
    a.publishedIn !== b.publishedIn;
  return !areApart && shareScope(a, b) && a.pools.some((pool) => b.pools.includes(pool));
}

export function shareScope(a: Definition, b: Definition): boolean {
  return a.scope.startsWith(b.scope) || b.scope.startsWith(a.scope);
}
