import { getOrAdd } from "../../base/collections.ts";
import { type Definition, promptOf } from "../../definitions/definition.ts";
import { expandBraces, globsIntersect } from "../../definitions/globs.ts";
import { isProduct, languagesIn } from "../../domains/technologies.ts";
import { words } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import { meet, shareScope } from "../similarity/likeness.ts";
import type { Overlap } from "../similarity/overlaps.ts";

/** The technologies that a whole definition is for, by its name, description and globs. Empty: any. */
export interface Subject {
  readonly languages: ReadonlySet<string>;
  readonly products: ReadonlySet<string>;
}

const OPENING_LENGTH = 300;

export function subjectOf({ definition, claims }: Member): Subject {
  const described = definition.description === null ? "" : claims.claimed;
  const named = [...words(definition.name), ...words(described.replace(/next\.js/gi, "nextjs"))];
  const extensions = definition.globs.flatMap(expandBraces).map((glob) => /\.(\w+)$/.exec(glob)?.[1] ?? "");
  const byGlobs = extensions.includes("") ? new Set<string>() : languagesIn(extensions, true);
  const trustsGo = words(definition.name).includes("go") || /\bGo\b/.test(described);
  const opening = definition.description === null ? "" : promptOf(definition).slice(0, OPENING_LENGTH);
  const sources = [byGlobs, languagesIn(named, trustsGo), languagesIn(words(opening))];
  return {
    languages: sources.find((languages) => languages.size > 0) ?? byGlobs,
    products: new Set(named.filter(isProduct)),
  };
}

/** A test for whether the instructions of two definitions can bear on one piece of work. */
export function togetherTest(overlaps: readonly Overlap[]): (a: Member, b: Member) => boolean {
  const rivals = new Map<Member, Set<Member>>();
  for (const { members: [a, b] } of overlaps) {
    getOrAdd(rivals, a, () => new Set()).add(b);
    getOrAdd(rivals, b, () => new Set()).add(a);
  }
  const intersections = new Map<string, boolean>();
  const shareFiles = (a: Definition, b: Definition): boolean =>
    getOrAdd(intersections, `${a.globs}\0${b.globs}`, () => globsIntersect(a.globs, b.globs));

  return (one, other) => {
    const [a, b] = [one.definition, other.definition];
    if (a === b) return true;
    if (a.routed && b.routed) return rivals.get(one)?.has(other) ?? false;
    if (a.routed || b.routed) return a.routed ? worksUnder(a, b) : worksUnder(b, a);
    return meet(a, b) && loadTogether(a, b) && shareFiles(a, b);
  };
}

/** An agent or a skill works under the rules that its host always loads. */
function worksUnder(routed: Definition, rule: Definition): boolean {
  const hosts = [routed.host, ...routed.pools.map((pool) => pool.split(":")[0])];
  return rule.activation === "always" && shareScope(routed, rule) && rule.globs.length === 0 &&
    hosts.some((host) => rule.pools.includes(`${host}:rule`));
}

/** A rule that loads on request is sure to meet only those that always load. */
function loadTogether(a: Definition, b: Definition): boolean {
  const modes = [a.activation, b.activation];
  return !modes.includes("manual") && (!modes.includes("on_request") || modes.includes("always"));
}
