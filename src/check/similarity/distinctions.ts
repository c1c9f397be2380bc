/** What lets a host tell two alike descriptions apart. */
import { isProduct, isTechnology, languagesIn } from "../../domains/technologies.ts";
import { termOf, terms, words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { specificity } from "../text/common_words.ts";

/** The share of what two definitions have in common that a disclaimer must cover to settle it. */
const SETTLING_SHARE = 0.4;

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
