import { getOrAdd, groupBy } from "../../base/collections.ts";
import type { Member } from "../member.ts";
import type { Overlap } from "../similarity/overlaps.ts";
import { togetherTest } from "./reach.ts";
import { contradict, type Side, sideOf } from "./sides.ts";
import { type Subject, subjectOf } from "./subject.ts";

/** One instruction, and those that contradict it. */
export interface Conflict {
  readonly side: Side;
  readonly opponents: readonly Side[];
}

/** These bound the work on a topic that thousands of lines dispute. */
const MAX_DISSENTERS = 300;
const MAX_OPPONENTS = 100;

/** The contradictions between instructions that can apply together. Two lines are reported together only once. */
export function findConflicts(members: readonly Member[], overlaps: readonly Overlap[]): Conflict[] {
  const applyTogether = togetherTest(overlaps);
  const reported = new Set<string>();
  function clash(a: Side, b: Side): boolean {
    if (!applyTogether(a.member, b.member) || !contradict(a, b)) return false;
    const places = [a, b].map(({ location, sentence }) => `${location.path}:${location.line}:${sentence}`);
    const key = places.sort().join("\n");
    return !reported.has(key) && Boolean(reported.add(key));
  }
  // "Use pnpm, not npm" against "Use npm" is one conflict, best told as a choice.
  const isStance = ([first]: readonly Side[]): number => Number(first?.kind === "stance");
  return disputedTopics(members).sort((a, b) => isStance(a) - isStance(b)).flatMap((sides) =>
    conflictsOn(sides, clash)
  );
}

/** The sides of each topic on which there is more than one value. */
function disputedTopics(members: readonly Member[]): Side[][] {
  const subjects = new Map<Member, Subject>();
  const all = members.flatMap((member) => member.directives.map((directive) => ({ member, directive })));
  return [...groupBy(all, ({ directive }) => directive.demand.topic).values()]
    .filter((topic) =>
      topic.some(({ directive }) => directive.demand.value !== topic[0]!.directive.demand.value)
    )
    .map((topic) =>
      topic.map(({ member, directive }) =>
        sideOf(directive, member, getOrAdd(subjects, member, () => subjectOf(member)))
      )
    );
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
