/** What lets a host tell two alike descriptions apart. */
import { isProduct, isTechnology, languagesIn } from "../../domains/technologies.ts";
import { termOf, terms, words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { specificity } from "../text/common_words.ts";

/** The share of what two definitions have in common that a disclaimer must cover to settle it. */
const SETTLING_SHARE = 0.4;

const OPENING_TERMS = 5;
const ROLE_WORDS = new Set(terms("developer engineer architect pro dev"));

/** Whether either definition turns the shared work away, or each names the other. */
export function isSettled(a: Member, b: Member, shared: ReadonlyMap<string, number>): boolean {
  const total = [...shared.values()].reduce((sum, weight) => sum + weight, 0);
  const turnsAway = (own: Member, other: Member): boolean => {
    const { disclaimed } = own.claims;
    if (disclaimed === "") return false;
    const covered = [...new Set(terms(disclaimed))].reduce((sum, term) => sum + (shared.get(term) ?? 0), 0);
    return names(disclaimed, other) || covered >= SETTLING_SHARE * total;
  };
  // A name of one word, such as "review", turns up in a description by chance.
  const mentions = (own: Member, other: Member): boolean =>
    /[-_]/.test(other.definition.name) && names(own.claims.claimed, other);
  if (a.definition.name === b.definition.name) return false;
  return turnsAway(a, b) || turnsAway(b, a) || (mentions(a, b) && mentions(b, a));
}

/** How many of the two are for a technology or product that the other never mentions. */
export function countSpecialists(a: Member, b: Member): number {
  return Number(hasOwnSpecialty(a, b)) + Number(hasOwnSpecialty(b, a));
}

/**
 * Whether each is named for a job that it describes and the other does not, as siblings in a family are:
 * `create-plan` and `update-plan`.
 */
export function areSiblings(a: Member, b: Member): boolean {
  // Members of a family often mention each other's jobs in passing, so only the opening counts there.
  const reach = familyTerms(a, b).size > 0 ? OPENING_TERMS : Infinity;
  const hasOwnJob = (own: Member, other: Member): boolean => {
    const theirs = [...terms(other.definition.name), ...terms(other.claims.claimed).slice(0, reach)];
    return jobTerms(own).some((term) => !holds(theirs, term));
  };
  return (hasOwnJob(a, b) && hasOwnJob(b, a)) || areForOtherVersions(a, b);
}

/** `vue2-expert` and `vue3-expert`, but not `helper-1` and `helper-2`, whose descriptions have no such number. */
function areForOtherVersions(a: Member, b: Member): boolean {
  const [ofA, ofB] = [a, b].map(({ definition, claims }) => {
    const version = /\d+/.exec(definition.name)?.[0];
    return claims.claimed.match(/\d+/g)?.find((number) => number === version);
  });
  return ofA !== undefined && ofB !== undefined && ofA !== ofB;
}

/**
 * The terms that two names share while each has a job of its own as well: `stripe` in `stripe-refunds` and
 * `stripe-webhooks`. Both descriptions are full of them, and the host chooses by the rest.
 */
export function familyTerms(a: Member, b: Member): Set<string> {
  const [ofA, ofB] = [new Set(jobTerms(a)), new Set(jobTerms(b))];
  return ofA.isSubsetOf(ofB) || ofB.isSubsetOf(ofA) ? new Set() : ofA.intersection(ofB);
}

/** The terms of its name that its description bears out. */
function jobTerms({ definition, claims }: Member): string[] {
  const claimed = terms(claims.claimed);
  return terms(definition.name).filter((term) =>
    specificity(term) > 0 && !ROLE_WORDS.has(term) && holds(claimed, term)
  );
}

/** The stemmer keeps "writer" from "write", so a term also matches one that only adds an ending. */
function holds(found: readonly string[], term: string): boolean {
  return found.some((each) =>
    each === term ||
    Math.min(each.length, term.length) >= 4 && (each.startsWith(term) || term.startsWith(each))
  );
}

function hasOwnSpecialty(own: Member, other: Member): boolean {
  const theirWords = words(`${other.definition.name} ${other.claims.claimed}`);
  const theirTerms = new Set(theirWords.map(termOf));
  const theirLanguages = languagesIn(theirWords, true);
  const theirText = theirWords.join("");
  return specialtiesOf(own).some((word) => {
    if (theirTerms.has(termOf(word)) || (word.length > 4 && theirText.includes(word))) return false;
    return isProduct(word) ||
      [...languagesIn([word], true)].every((language) => !theirLanguages.has(language));
  });
}

/** The words of its name that are technologies, or that its description writes as proper nouns. */
function specialtiesOf({ definition, claims }: Member): string[] {
  const { claimed } = claims;
  const properNouns = new Set(claimed.match(/(?<=[\p{Ll},] )\p{Lu}[\p{L}\d+#]*/gu)?.flatMap(words));
  const lowerCase = new Set(claimed.match(/(?<![\p{L}\d])\p{Ll}[\p{L}\d]*/gu));
  const claimedWords = words(claimed);
  const inName = words(definition.name).filter((word) => {
    const isProper = properNouns.has(word) && !lowerCase.has(word) && specificity(termOf(word) ?? "") === 1;
    return isTechnology(word) || isProper;
  });
  // With a name that says nothing, a description that names a single technology is about that one.
  const described = [...new Set(claimedWords.filter(isTechnology))];
  return inName.length === 0 && described.length === 1 ? described : inName;
}

function names(text: string, { definition }: Member): boolean {
  const tokens = (written: string): string => ` ${written.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, " ")} `;
  // Korean joins its particles to a name.
  return tokens(text.replace(/(?<=[a-z0-9])(?=\p{sc=Hangul})/giu, " ")).includes(tokens(definition.name));
}
