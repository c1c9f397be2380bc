import { getOrAdd } from "../../base/collections.ts";
import type { Definition } from "../../definitions/definition.ts";
import { globsIntersect } from "../../definitions/globs.ts";
import type { Member } from "../member.ts";
import { meet, shareScope } from "../similarity/likeness.ts";
import type { Overlap } from "../similarity/overlaps.ts";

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
  // The rules of a package bind its own agents, and not those of the tree around it.
  const coversItsWork = rule.globs.length === 0 ||
    (routed.scope.startsWith(rule.scope) && rule.globs.includes(`${rule.scope}**`));
  return rule.activation === "always" && shareScope(routed, rule) && coversItsWork &&
    hosts.some((host) => rule.pools.includes(`${host}:rule`));
}

/** A rule that loads on request is sure to meet only those that always load. */
function loadTogether(a: Definition, b: Definition): boolean {
  const modes = [a.activation, b.activation];
  return !modes.includes("manual") && (!modes.includes("on_request") || modes.includes("always"));
}
