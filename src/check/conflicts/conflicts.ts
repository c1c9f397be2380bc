import { getOrAdd, groupBy, tally } from "../../base/collections.ts";
import { LANGUAGE_NAMES } from "../../domains/technologies.ts";
import { terms } from "../../text/tokenize.ts";
import type { Member } from "../member.ts";
import type { Overlap } from "../similarity/overlaps.ts";
import { areRivals } from "./choices.ts";
import type { Directive } from "./directive.ts";
import { type Subject, subjectOf, togetherTest } from "./reach.ts";

export interface Side {
  readonly member: Member;
  readonly directive: Directive;
}

/** One instruction, and those that contradict it. */
export interface Conflict {
  readonly side: Side;
  readonly opponents: readonly Side[];
}

/** Bounds the work on a topic that thousands of lines speak of. */
const MAX_SIDES_PER_VALUE = 500;
const LANGUAGE_TERMS: ReadonlySet<string> = new Set(LANGUAGE_NAMES.flatMap(terms));

/** The contradictions between instructions that can apply together. No line is reported twice for one clash. */
export function findConflicts(members: readonly Member[], overlaps: readonly Overlap[]): Conflict[] {
  const applyTogether = togetherTest(overlaps);
  const subjects = new Map<Member, Subject>();
  const subject = (member: Member): Subject => getOrAdd(subjects, member, () => subjectOf(member));
  const clash = (a: Side, b: Side): boolean => applyTogether(a.member, b.member) && contradict(a, b, subject);

  const sides = members.flatMap((member) => member.directives.map((directive) => ({ member, directive })));
  const topics = [...groupBy(sides, ({ directive }) => `${directive.kind} ${directive.topic}`).values()];
  // "Use pnpm, not npm" against "Use npm" is one conflict, best told as a choice.
  const isStance = ([first]: readonly Side[]): number => Number(first?.directive.kind === "stance");
  const reported = new Map<string, Set<string>>();
  const conflicts: Conflict[] = [];
  for (const topic of topics.sort((a, b) => isStance(a) - isStance(b))) {
    for (const { side, opponents } of conflictsOn(topic, clash)) {
      const known = (one: Side): Set<string> => getOrAdd(reported, placeOf(one), () => new Set());
      const fresh = opponents.filter((other) =>
        !known(side).has(placeOf(other)) && !known(other).has(placeOf(side))
      );
      for (const other of fresh) known(side).add(placeOf(other));
      if (fresh.length > 0) conflicts.push({ side, opponents: fresh });
    }
  }
  return conflicts;
}

/** The rarest position on a topic goes first, so that one dissenter against many is one conflict. */
function conflictsOn(topic: readonly Side[], clash: (a: Side, b: Side) => boolean): Conflict[] {
  const values = tally(topic.map((side) => side.directive.value)).map(([value]) => value);
  if (values.length < 2) return [];
  const byValue = groupBy(topic, (side) => side.directive.value);
  const isTie = byValue.get(values[0]!)!.length === byValue.get(values.at(-1)!)!.length;
  const ordered = (isTie ? values : values.toReversed()).slice(0, MAX_SIDES_PER_VALUE).map((value) =>
    byValue.get(value)!
  );
  return ordered.flatMap((group, rank) => {
    const others = ordered.slice(rank + 1).flat();
    return group.slice(0, MAX_SIDES_PER_VALUE).flatMap((side) => {
      const opponents = others.filter((other) => clash(side, other));
      return opponents.length === 0 ? [] : [{ side, opponents }];
    });
  });
}

function contradict(a: Side, b: Side, subject: (member: Member) => Subject): boolean {
  const [x, y] = [a.directive, b.directive];
  const isOneFile = a.member === b.member;
  if (x.kind === "choice" && !areRivals(x.value, y.value)) return false;
  if (x.sentence === y.sentence) return false;
  if (x.alternative !== undefined && y.alternative !== undefined && x.alternative !== y.alternative) {
    return false;
  }
  // A rule for Python says nothing against one for Go, even where both always load.
  const [ofA, ofB] = [subject(a.member), subject(b.member)];
  const languagesOfA = x.languages.size > 0 ? x.languages : ofA.languages;
  const languagesOfB = y.languages.size > 0 ? y.languages : ofB.languages;
  const shareProducts = ofA.products.isSubsetOf(ofB.products) || ofB.products.isSubsetOf(ofA.products);
  if (!agree(languagesOfA, languagesOfB) || !shareProducts) return false;
  const isException = x.languages.size > 0
    ? languagesOfB.size === 0
    : y.languages.size > 0 && languagesOfA.size === 0;
  if (x.variesByLanguage && isException) return false;

  const covers = (wide: Directive, narrow: Directive): boolean =>
    wide.conditions.every((term) =>
      narrow.conditions.includes(term) || (!isException && LANGUAGE_TERMS.has(term))
    );
  const sameConditions = covers(x, y) && covers(y, x);
  // Within a file, the narrower of two lines is an exception that its author meant.
  if (isOneFile) {
    return sameConditions && (x.section === y.section || (outlivesSection(x) && outlivesSection(y)));
  }
  if (sameConditions) return true;
  if (x.kind !== "stance") return false;
  // A ban reaches every case of what it bans. An order with an exception elsewhere is no contradiction.
  const [ban, order] = x.value === "dont" ? [x, y] : [y, x];
  return !ban.isSoft && covers(ban, order);
}

/** Sections of a file often describe different cases: each with numbers of its own, or one for each tool. */
function outlivesSection({ kind, topic, label, value, section }: Directive): boolean {
  if (kind === "limit") return topic === label;
  return kind === "stance" || !section.toLowerCase().includes(value.toLowerCase());
}

/** An empty set stands for any. */
function agree(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size === 0 || b.size === 0 || !a.isDisjointFrom(b);
}

function placeOf({ directive: { location } }: Side): string {
  return `${location.path}:${location.line}:${location.quote}`;
}
