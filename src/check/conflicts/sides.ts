import { wordSet } from "../../base/collections.ts";
import { promptOf } from "../../definitions/definition.ts";
import { expandBraces } from "../../definitions/globs.ts";
import { isProduct, isTechnology, LANGUAGE_NAMES, languagesIn } from "../../domains/technologies.ts";
import { terms, words } from "../../text/tokenize.ts";
import type { Location } from "../finding.ts";
import type { Member } from "../member.ts";
import { areRivals } from "./choices.ts";
import { conditionTerms } from "./conditions.ts";
import type { Directive, Requirement } from "./directive.ts";

/** A directive on a disputed topic, with all that bears on where it holds. */
export interface Side extends Requirement {
  readonly conditions: readonly string[];
  readonly member: Member;
  readonly technologies: Technologies;
  readonly location: Location;
  readonly sentence: string;
  readonly section: string;
  /** The languages that its sentence or its section is about. */
  readonly languages: ReadonlySet<string>;
}

const PROTOCOLS = wordSet("https ftps ldaps imaps smtps amqps mqtts rediss");
const LANGUAGE_TERMS: ReadonlySet<string> = new Set(LANGUAGE_NAMES.flatMap(terms));

export function sideOf(
  { demand, location, sentence, above, cases }: Directive,
  member: Member,
  technologies: Technologies,
): Side {
  const languages = [sentence, ...above.toReversed()]
    .map((text) => languagesIn(words(text), /\bGo\b(?! to)|\.go\b/.test(text)));
  return {
    ...demand,
    conditions: [...demand.findConditions(), ...cases.flatMap(caseTerms)],
    member,
    technologies,
    location,
    sentence,
    section: above.join("\n").toLowerCase(),
    languages: languages.find((found) => found.size > 0) ?? new Set(),
  };
}

/** Whether two sides with different values on one topic cannot both be obeyed. */
export function contradict(a: Side, b: Side): boolean {
  if (a.sentence === b.sentence || (a.kind === "choice" && !areRivals(a.value, b.value))) return false;
  if (a.alternative !== undefined && b.alternative !== undefined && a.alternative !== b.alternative) {
    return false;
  }
  if (!shareTechnology(a, b) || (a.kind === "stance" && differInName(a, b))) return false;
  const isException = narrowsByLanguage(a, b) || narrowsByLanguage(b, a);
  if (isException && a.variesByLanguage) return false;

  /** Whether the first holds wherever the second does. */
  const covers = (wide: Side, narrow: Side): boolean =>
    wide.conditions.every((term) =>
      narrow.conditions.includes(term) || (!isException && LANGUAGE_TERMS.has(term))
    );
  const haveSameReach = covers(a, b) && covers(b, a);
  // Within a file, the narrower of two lines is an exception that its author meant.
  if (a.member === b.member) {
    return haveSameReach && (a.section === b.section || [a, b].every(outlivesSection));
  }
  if (haveSameReach || a.kind !== "stance") return haveSameReach;
  // A firm ban reaches every case of what it bans.
  const [ban, order] = a.value === "dont" ? [a, b] : [b, a];
  return !ban.isSoft && covers(ban, order);
}

/** HTTP and HTTPS, or `user` and `users`, have one stem. "Mock" and "mocks", or "API" and "APIs", are one thing. */
function differInName(a: Side, b: Side): boolean {
  const hasLongerName = (long: Side, short: Side): boolean => {
    const [own, others] = [words(long.label), words(short.label)];
    return own.filter((word) =>
      word.endsWith("s") && others.includes(word.slice(0, -1)) && !others.includes(word)
    )
      .some((word) => {
        const name = word[0]!.toUpperCase() + word.slice(1);
        const isWrittenAsName = [`\`${word}\``, word.toUpperCase()].some((form) =>
          long.sentence.includes(form)
        ) ||
          (long.sentence.includes(` ${name}`) && short.sentence.includes(` ${name.slice(0, -1)}`) &&
            isTechnology(word));
        return isWrittenAsName || PROTOCOLS.has(word);
      });
  };
  return hasLongerName(a, b) || hasLongerName(b, a);
}

/** "Phase 1" and "Phase 2" are different cases, and so are "if it passes" and "if it does not". */
function caseTerms(text: string): string[] {
  const markers = words(text).filter((word) => /^\d+$|^(?:no|not|otherwise)$/.test(word));
  return [...conditionTerms(text.toLowerCase()), ...markers];
}

/** A rule for Python says nothing against one for Go, even where both always load. */
function shareTechnology(a: Side, b: Side): boolean {
  const [ofA, ofB] = [languagesOf(a), languagesOf(b)];
  if (ofA.size > 0 && ofB.size > 0 && ofA.isDisjointFrom(ofB)) return false;
  return a.technologies.products.isSubsetOf(b.technologies.products) ||
    b.technologies.products.isSubsetOf(a.technologies.products);
}

function languagesOf(side: Side): ReadonlySet<string> {
  return side.languages.size > 0 ? side.languages : side.technologies.languages;
}

function narrowsByLanguage(narrow: Side, wide: Side): boolean {
  return narrow.languages.size > 0 && languagesOf(wide).size === 0;
}

/** Sections of a file often describe different cases: each with numbers of its own, or one for each tool. */
function outlivesSection({ kind, topic, label, value, section }: Side): boolean {
  if (kind === "limit") return topic === label;
  return kind === "stance" || !section.includes(value.toLowerCase());
}

/** The technologies that a whole definition is for. Empty: any. */
interface Technologies {
  readonly languages: ReadonlySet<string>;
  readonly products: ReadonlySet<string>;
}

const OPENING_LENGTH = 300;

/** By its globs, else by its name and description, else by how a described one opens. */
export function technologiesOf({ definition, remit }: Member): Technologies {
  const described = definition.description === null ? "" : remit.claimed;
  const opening = definition.description === null ? "" : promptOf(definition).slice(0, OPENING_LENGTH);
  const named = [...words(definition.name), ...words(described.replace(/next\.js/gi, "nextjs"))];
  const extensions = definition.globs.flatMap(expandBraces).map((glob) => /\.(\w+)$/.exec(glob)?.[1] ?? "");
  const byGlobs = languagesIn(extensions.includes("") ? [] : extensions, true);
  const trustsGo = words(definition.name).includes("go") || /\bGo\b/.test(described);
  const sources = [byGlobs, languagesIn(named, trustsGo), languagesIn(words(opening))];
  return {
    languages: sources.find((languages) => languages.size > 0) ?? byGlobs,
    products: new Set(named.filter(isProduct)),
  };
}
