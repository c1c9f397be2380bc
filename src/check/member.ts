import { type Definition, instructionsOf } from "../definitions/definition.ts";
import { scoreDomains } from "../domains/score.ts";
import type { Taxonomy } from "../domains/taxonomy.ts";
import { terms, words } from "../text/tokenize.ts";
import type { Vector, Vocabulary } from "./similarity/vectors.ts";
import { countLineHolders, templateRemover } from "./text/boilerplate.ts";
import { specificity } from "./text/common_words.ts";
import { linesOf } from "./text/lines.ts";
import { OPENING_TERMS, PromptReader } from "./text/prompt.ts";
import { type Remit, splitRemit, withoutExamples } from "./text/remit.ts";

/** A definition, with all that is drawn from its text in one reading. */
export interface Member {
  readonly definition: Definition;
  /** What its description says, or the opening of its prompt where it has none. */
  readonly remit: Remit;
  /** Best first. */
  readonly domains: ReadonlyMap<string, number>;
  readonly wordCount: number;
  /** Whether any line of it turns work away. */
  readonly disclaims: boolean;
}

/** A member's term counts: of its claims; of those and the prompt's opening; and of the whole prompt. */
export interface TermCounts {
  readonly claim: Vector;
  readonly head: Vector;
  readonly body: Vector;
}

const OPENING_WEIGHT = 0.7;
/** A prompt longer than this mentions more domains without being about more. */
const TYPICAL_WORDS = 150;

/** The counts are given apart, since they are large and are needed only to compare the members. */
export function readMembers(
  definitions: readonly Definition[],
  taxonomy: Taxonomy,
  vocabulary: Vocabulary,
): { members: Member[]; counts: TermCounts[] } {
  const withoutTemplate = templateRemover(definitions);
  const reader = new PromptReader(taxonomy, vocabulary, countLineHolders(definitions));
  const counts: TermCounts[] = [];
  const members = definitions.map((definition) => {
    const { description, declaredDomains, skills } = definition;
    const prompt = reader.read(linesOf(instructionsOf(definition)));
    const standIn = [prompt.opening, ...skills.map((skill) => skill.text), ...declaredDomains].join(".\n\n");
    const remit = description === null
      ? { claimed: standIn, disclaimed: prompt.disclaimed }
      : splitRemit(withoutExamples(withoutTemplate(description.text)));

    const claimed = tellingIds(terms(remit.claimed), vocabulary);
    addLeading(claimed, 1, vocabulary);
    const claim = vocabulary.take();
    addLeading(claimed, 1, vocabulary);
    addLeading(
      tellingIds(terms(prompt.opening).slice(0, OPENING_TERMS), vocabulary),
      OPENING_WEIGHT,
      vocabulary,
    );
    counts.push({ claim, head: vocabulary.take(), body: prompt.counts });

    const scored = scoreDomains(taxonomy, [
      { words: words(definition.name), weight: 1.5 },
      { words: words(remit.claimed), weight: 1 },
      {
        words: prompt.keywords,
        weight: 0.6 * Math.min(1, Math.sqrt(TYPICAL_WORDS / (prompt.wordCount || 1))),
      },
    ]);
    const declared = declaredDomains.map((domain) => [domain, 1] as const);
    return {
      definition,
      remit,
      // Declared domains come first, and keep their score.
      domains: new Map([...declared, ...scored, ...declared]),
      wordCount: prompt.wordCount,
      disclaims: remit.disclaimed !== "" || prompt.disclaimed !== "",
    };
  });
  return { members, counts };
}

function tellingIds(found: readonly string[], vocabulary: Vocabulary): number[] {
  return found.filter((term) => specificity(term) > 0).map((term) => vocabulary.idOf(term));
}

/** The first few terms count up to double, as they name the subject. */
function addLeading(ids: readonly number[], weight: number, vocabulary: Vocabulary): void {
  ids.forEach((id, place) => vocabulary.add(id, weight * (1 + Math.exp(-place / 6))));
}
