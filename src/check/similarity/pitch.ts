import { isTechnology, languagesIn } from "../../domains/technologies.ts";
import { termOf, terms, words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { specificity } from "../text/common_words.ts";

/** How a routed definition presents itself to its host, worked out once for all the pairs that it is in. */
export interface Pitch {
  readonly member: Member;
  readonly nameTerms: readonly string[];
  /** The terms of its claims, in order. */
  readonly claimTerms: readonly string[];
  /** The word for each of `nameTerms`, then for each of `claimTerms`. */
  readonly words: readonly string[];
  /** The terms of its name that its claims bear out. */
  readonly jobs: ReadonlySet<string>;
  /** The technologies and products that it is for. */
  readonly specialties: readonly string[];
  readonly languages: ReadonlySet<string>;
  /** A number in its name that its claims repeat: the 3 of `vue3-expert`, but not of `helper-3`. */
  readonly version: string | undefined;
  /** The domains in which it scores over 0.3. */
  readonly domains: ReadonlySet<string>;
}

const DOMAIN_FLOOR = 0.3;
const CAPITALISED = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\d+#]*/gu;
const IN_LOWER_CASE = /(?<![\p{L}\d])\p{Ll}[\p{L}\d]*/gu;
const ROLE_WORDS = new Set(terms("developer engineer architect pro dev"));

export function pitchOf(member: Member): Pitch {
  const { definition, remit: { claimed }, domains } = member;
  const [nameWords, claimWords] = [words(definition.name), words(claimed)];
  const allWords = nameWords.concat(claimWords);
  const [nameTerms, claimTerms] = [terms(definition.name), terms(claimed)];
  const number = /\d+/.exec(definition.name)?.[0];
  return {
    member,
    nameTerms,
    claimTerms,
    words: allWords.filter((word) => termOf(word) !== null),
    jobs: new Set(
      nameTerms.filter((term) => specificity(term) > 0 && !ROLE_WORDS.has(term) && holds(claimTerms, term)),
    ),
    specialties: specialtiesOf(nameWords, claimWords, claimed),
    languages: languagesIn(allWords, true),
    version: claimed.match(/\d+/g)?.find((each) => each === number),
    domains: new Set([...domains].filter(([, score]) => score > DOMAIN_FLOOR).map(([name]) => name)),
  };
}

/** The first word of its name and claims that has a term. */
export function spellingOf(term: string, { words, nameTerms, claimTerms }: Pitch): string {
  const place = nameTerms.indexOf(term);
  if (place !== -1) return words[place]!;
  return claimTerms.includes(term) ? words[nameTerms.length + claimTerms.indexOf(term)]! : term;
}

/** The stemmer keeps "writer" from "write", so a term also matches one that only adds an ending. */
export function holds(found: readonly string[], term: string): boolean {
  for (const each of found) {
    if (Math.min(each.length, term.length) < 4) {
      if (each === term) return true;
    } else if (each.startsWith(term) || term.startsWith(each)) return true;
  }
  return false;
}

/** The words of a name that are technologies, or that the description writes as proper nouns. */
function specialtiesOf(
  nameWords: readonly string[],
  claimWords: readonly string[],
  claimed: string,
): string[] {
  const properNouns = new Set(claimed.match(CAPITALISED)?.flatMap(words));
  const isProper = (word: string): boolean =>
    properNouns.has(word) && specificity(termOf(word) ?? "") === 1 &&
    !claimed.match(IN_LOWER_CASE)?.includes(word);
  const inName = nameWords.filter((word) => isTechnology(word) || isProper(word));
  // With a name that says nothing, a description that names a single technology is about that one.
  const described = [...new Set(claimWords.filter(isTechnology))];
  return inName.length === 0 && described.length === 1 ? described : inName;
}
