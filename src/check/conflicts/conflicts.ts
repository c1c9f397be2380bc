import { getOrAdd, groupBy } from "../../base/collections.ts";
import { type Definition, instructionsOf } from "../../definitions/definition.ts";
import { globsIntersect } from "../../definitions/globs.ts";
import type { Member } from "../member.ts";
import { LOCK_FILES } from "../references/facts.ts";
import { nameOf } from "../references/project.ts";
import { meet, shareScope } from "../similarity/likeness.ts";
import type { Overlap } from "../similarity/overlaps.ts";
import { linesOf } from "../text/lines.ts";
import type { Disputes } from "./disputes.ts";
import { findDirectives } from "./extract.ts";
import { contradict, type Side, sideOf, technologiesOf } from "./sides.ts";

/** One instruction, and those that contradict it. */
export interface Conflict {
  readonly side: Side;
  readonly opponents: readonly Side[];
}

/** These bound the work on a topic that thousands of lines dispute. */
const MAX_DISSENTERS = 300;
const MAX_OPPONENTS = 100;
const OTHER_LOCK = /\.lock$|^go\.sum$/;

/** The contradictions between instructions that can apply together. Two lines are reported together only once. */
export function findConflicts(
  members: readonly Member[],
  disputes: Disputes,
  overlaps: readonly Overlap[],
  projectFiles: readonly string[],
): Conflict[] {
  const applyTogether = togetherTest(overlaps, projectFiles);
  const reported = new Set<string>();
  function clash(a: Side, b: Side): boolean {
    if (!applyTogether(a.member, b.member) || !contradict(a, b)) return false;
    const places = [a, b].map(({ location, sentence }) => `${location.path}:${location.line}:${sentence}`);
    const key = places.sort().join("\n");
    return !reported.has(key) && Boolean(reported.add(key));
  }
  // "Use pnpm, not npm" against "Use npm" is one conflict, best told as a choice.
  const isStance = ([first]: readonly Side[]): number => Number(first?.kind === "stance");
  return disputedTopics(members, disputes).sort((a, b) => isStance(a) - isStance(b)).flatMap((sides) =>
    conflictsOn(sides, clash)
  );
}

/** The sides of each topic on which there is more than one value. */
function disputedTopics(members: readonly Member[], { topics, starts }: Disputes): Side[][] {
  const sides = members.flatMap((member, index) => sidesOn(topics, starts[index]!, member));
  return [...groupBy(sides, (side) => side.topic).values()];
}

function sidesOn(topics: ReadonlySet<string>, starts: readonly number[], member: Member): Side[] {
  if (starts.length === 0) return [];
  const technologies = technologiesOf(member);
  return findDirectives(linesOf(instructionsOf(member.definition)), new Set(starts))
    .filter(({ demand }) => topics.has(demand.topic))
    .map((directive) => sideOf(directive, member, technologies));
}

/** The rarest value goes first, so that one dissenter against many is one conflict. */
function conflictsOn(sides: readonly Side[], clash: (a: Side, b: Side) => boolean): Conflict[] {
  const ordered = [...groupBy(sides, (side) => side.value).values()].sort((a, b) => a.length - b.length)
    .flat();
  const commonest = ordered.at(-1)?.value;
  const conflicts: Conflict[] = [];
  for (const [place, side] of ordered.entries()) {
    if (side.value === commonest || conflicts.length === MAX_DISSENTERS) break;
    const opponents: Side[] = [];
    for (let at = place + 1; at < ordered.length && opponents.length < MAX_OPPONENTS; at++) {
      if (ordered[at]!.value !== side.value && clash(side, ordered[at]!)) opponents.push(ordered[at]!);
    }
    if (opponents.length > 0) conflicts.push({ side, opponents });
  }
  return conflicts;
}

/** A test for whether the instructions of two definitions can bear on one piece of work. */
function togetherTest(
  overlaps: readonly Overlap[],
  projectFiles: readonly string[],
): (a: Member, b: Member) => boolean {
  // A folder with a lock file of its own is a project apart, whose rules override those above on purpose.
  const apart = projectFiles.flatMap((path) => {
    const name = nameOf(path);
    return name !== path && (LOCK_FILES.includes(name) || OTHER_LOCK.test(name))
      ? [path.slice(0, -name.length)]
      : [];
  });
  const lieApart = (a: Definition, b: Definition): boolean =>
    a.scope !== b.scope && apart.some((folder) => a.scope.startsWith(folder) !== b.scope.startsWith(folder));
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
    if (lieApart(a, b)) return false;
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
