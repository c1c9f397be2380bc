/** What lets a host tell two alike descriptions apart. */
import { sum } from "../../base/collections.ts";
import { isProduct, languagesIn } from "../../domains/technologies.ts";
import { termOf, terms } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { actionsIn, withSynonyms } from "../text/common_words.ts";
import { holds, type Pitch } from "./pitch.ts";

/** The share of what two definitions have in common that a disclaimer must cover to settle it. */
const SETTLING_SHARE = 0.4;
const OPENING_TERMS = 5;
const POINTED_AT = /(?<=\b(?:see|use|unlike|also|prefer) (?:the )?|[`/@])\p{L}+/giu;

/** Whether either definition turns the shared work away, or each names the other. */
export function isSettled(a: Member, b: Member, shared: ReadonlyMap<string, number>): boolean {
  const turnsAway = ({ remit: { disclaimed } }: Member, other: Member): boolean => {
    if (disclaimed === "") return false;
    const covered = sum(new Set(terms(disclaimed)), (term) => shared.get(term) ?? 0);
    return names(disclaimed, other) || covered >= SETTLING_SHARE * sum(shared.values(), Number);
  };
  // A name of one word, such as "review", turns up in a description by chance, unless it is pointed at.
  const mentions = ({ remit: { claimed } }: Member, other: Member): boolean =>
    names(/[-_]/.test(other.definition.name) ? claimed : claimed.match(POINTED_AT)?.join(" ") ?? "", other);
  // A copy repeats the disclaimers of its original, and they settle nothing between the two.
  const isCopy = a.remit.disclaimed !== "" && a.remit.disclaimed === b.remit.disclaimed;
  if (a.definition.name === b.definition.name || isCopy) return false;
  return turnsAway(a, b) || turnsAway(b, a) || (mentions(a, b) && mentions(b, a));
}

/** How many of the two are for a technology or product that the other never mentions. */
export function countSpecialists(a: Pitch, b: Pitch): number {
  const isSpecialist = (own: Pitch, other: Pitch): boolean =>
    own.specialties.some((word) =>
      ![other.nameTerms, other.claimTerms].some((found) => holds(found, termOf(word) ?? word)) &&
      (isProduct(word) || languagesIn([word], true).isDisjointFrom(other.languages))
    );
  return Number(isSpecialist(a, b)) + Number(isSpecialist(b, a));
}

/**
 * The terms that two names share while each has a job of its own as well: `stripe` in `stripe-refunds` and
 * `stripe-webhooks`. Both descriptions are full of them, and the host chooses by the rest.
 */
export function familyTerms(a: Pitch, b: Pitch): Set<string> {
  return a.jobs.isSubsetOf(b.jobs) || b.jobs.isSubsetOf(a.jobs) ? new Set() : a.jobs.intersection(b.jobs);
}

/** Whether each is named for a job or a version that the other does not claim: `create-plan`, `update-plan`. */
export function haveOwnJobs(a: Pitch, b: Pitch): boolean {
  if (a.version !== undefined && b.version !== undefined && a.version !== b.version) return true;
  // Members of a family often mention each other's jobs in passing, so only the opening counts there.
  const reach = familyTerms(a, b).size > 0 ? OPENING_TERMS : Infinity;
  const hasOwnJob = (own: Pitch, other: Pitch): boolean =>
    [...own.jobs].some((job) =>
      !holds([...other.nameTerms, ...other.claimTerms.slice(0, reach)].flatMap(withSynonyms), job)
    );
  return hasOwnJob(a, b) && hasOwnJob(b, a);
}

/** Whether they do different things to their subject: one starts a task, and the other shows it. */
export function differInAction(a: Pitch, b: Pitch): boolean {
  // An agent is named for a role, which takes in many actions.
  if (a.member.definition.kind === "agent") return false;
  const leading = ({ nameTerms, claimTerms }: Pitch): Set<number> =>
    actionsIn([...nameTerms, ...claimTerms.slice(0, 2)]);
  const [ofA, ofB] = [leading(a), leading(b)];
  const isNamedForOwn = (own: Pitch, other: Pitch): boolean =>
    !actionsIn(own.nameTerms).isSubsetOf(actionsIn([...other.nameTerms, ...other.claimTerms]));
  return (ofA.size > 0 && ofB.size > 0 && ofA.isDisjointFrom(ofB)) || isNamedForOwn(a, b) ||
    isNamedForOwn(b, a);
}

function names(text: string, { definition }: Member): boolean {
  const tokens = (written: string): string => ` ${written.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, " ")} `;
  // Korean joins its particles to a name.
  return tokens(text.replace(/(?<=[a-z0-9])(?=\p{sc=Hangul})/giu, " ")).includes(tokens(definition.name));
}
