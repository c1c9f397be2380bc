import { promptOf } from "../../definitions/definition.ts";
import { expandBraces } from "../../definitions/globs.ts";
import { isProduct, languagesIn } from "../../domains/technologies.ts";
import { words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";

/** The technologies that a whole definition is for. Empty: any. */
export interface Subject {
  readonly languages: ReadonlySet<string>;
  readonly products: ReadonlySet<string>;
}

const OPENING_LENGTH = 300;

/** By its globs, else by its name and description, else by how a described one opens. */
export function subjectOf({ definition, claims }: Member): Subject {
  const described = definition.description === null ? "" : claims.claimed;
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
