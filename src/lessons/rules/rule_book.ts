/** The rules of one repository, each with how often it was followed before and since it was written. */
import { byText, count, getOrAdd, groupBy } from "../../base/collections.ts";
import { isoTime } from "../../base/time.ts";
import { excerpt } from "../../text/secrets.ts";
import type { FoundMistake } from "../mistakes.ts";
import type { Act, InPeriod, RecordedSession } from "../records.ts";
import { deedsOf, type Trial, trialsOf } from "./compliance.ts";
import { findRules, type FoundRules } from "./find_rules.ts";
import { type Demand, heldSince, type InstructionFile, keyOf, sentenceOf, type WrittenRule } from "./rule.ts";

export interface Compliance {
  readonly followed: number;
  readonly broken: number;
}

interface Breach {
  readonly session: string;
  readonly source: string;
  readonly line: number;
  readonly time: string | null;
  readonly summary: string;
}

/** Its counts are of the times that it applied since it was committed, or of all where it is not. */
export interface RuleResult extends Compliance {
  readonly path: string;
  readonly line: number;
  readonly quote: string;
  /** What muster took it to ask for. */
  readonly demand: Demand;
  readonly since: string | null;
  /** Null where it never applied before that. */
  readonly before: Compliance | null;
  /** The latest breaches. */
  readonly examples: readonly Breach[];
}

/** A sentence that gives an order that no log can check. */
export type UncheckedRule = Pick<RuleResult, "path" | "line" | "quote">;

type RuleFinder = (text: string) => FoundRules;

const MOST_DEPTH = 10;
const QUOTE_LENGTH = 300;

/** `findRules` that reads each version of a file once. */
export function ruleFinder(): RuleFinder {
  const parsed = new Map<string, FoundRules>();
  return (text) => getOrAdd(parsed, text, () => findRules(text));
}

interface RuleTally {
  readonly file: InstructionFile;
  readonly rule: WrittenRule;
  readonly readers: RegExp[];
  since: number | null;
  readonly counts: Record<"before" | "since", { followed: number; broken: number }>;
  breaches: Breach[];
}

/** Takes sessions a family at a time, the oldest first, so that their acts need not all be in memory. */
export class RuleBook {
  readonly unchecked: UncheckedRule[] = [];
  readonly #entries = new Map<string, RuleTally>();
  readonly #seen = new Set<string>();

  constructor(
    files: readonly InstructionFile[],
    rulesIn: RuleFinder,
    private readonly period: InPeriod,
    private readonly mostExamples = 3,
  ) {
    for (const file of files) {
      for (const { line, quote } of file.declared ? [] : rulesIn(file.text).unchecked) {
        this.unchecked.push({ path: file.path, line, quote: excerpt(quote, QUOTE_LENGTH) });
      }
      for (const rule of file.declared ?? rulesIn(file.text).rules) {
        const key = keyOf(rule);
        const since = heldSince(
          file,
          (text) =>
            file.declared
              ? text.includes(file.text.split("\n")[rule.line - 1]?.trim() ?? "")
              : rulesIn(text).rules.some((old) => keyOf(old) === key),
        );
        // The same rule in two files is one rule.
        const entry = getOrAdd(this.#entries, `${file.folder} ${key}`, (): RuleTally => {
          const counts = { before: { followed: 0, broken: 0 }, since: { followed: 0, broken: 0 } };
          return { file, rule, readers: [], since, counts, breaches: [] };
        });
        entry.readers.push(...file.readers);
        if (
          since !== null && (entry.since === null || since < entry.since) &&
          entry.file.readers.some((each) => file.readers.includes(each))
        ) {
          entry.since = since;
        }
      }
    }
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  /** `subfolder` leads from the repository's root to where the family worked. */
  add(family: readonly RecordedSession[], acts: ReadonlyMap<string, readonly Act[]>, subfolder = ""): void {
    const deeds = deedsOf(family, acts, this.#seen).map((deed) =>
      deed.act.kind === "edit" ? { ...deed, act: { ...deed.act, text: subfolder + deed.act.text } } : deed
    );
    for (const entry of this.#entries.values()) {
      if (!binds(entry, family[0]!.host)) continue;
      for (const trial of trialsOf(entry.rule.demand, entry.file.folder, deeds)) this.#count(entry, trial);
    }
  }

  #count(entry: RuleTally, { deed: { act, session }, breach }: Trial): void {
    // With no time, a breach cannot be shown to have come after its rule.
    if (!this.period(act.time) || act.time === null && entry.since !== null) return;
    const side = entry.since !== null && act.time! < entry.since ? "before" : "since";
    entry.counts[side][breach === null ? "followed" : "broken"]++;
    if (breach === null || side === "before") return;
    const example = {
      session: session.id,
      source: session.source,
      line: act.line,
      time: isoTime(act.time),
      summary: breach,
    };
    entry.breaches = [example, ...entry.breaches].slice(0, this.mostExamples);
  }

  /** The most broken first. */
  results(): RuleResult[] {
    return [...this.#entries.values()].map(({ file, rule, since, counts, breaches }) => ({
      path: file.path,
      ...rule,
      quote: excerpt(rule.quote, QUOTE_LENGTH),
      since: isoTime(since),
      ...counts.since,
      before: counts.before.followed + counts.before.broken === 0 ? null : counts.before,
      examples: breaches,
    })).sort((a, b) => b.broken - a.broken || b.followed - a.followed);
  }
}

/** Each session with its subagents, the one that ended first at the front. */
export function familiesOf<S extends RecordedSession>(sessions: readonly S[]): S[][] {
  const parents = new Map(sessions.map(({ id, parent }) => [id, parent]));
  const rootOf = ({ id }: S): string => {
    let root = id;
    for (let depth = 0; depth < MOST_DEPTH && parents.get(root); depth++) root = parents.get(root)!;
    return root;
  };
  const ordered = sessions.toSorted((a, b) =>
    Number(a.parent !== null) - Number(b.parent !== null) || byText(a.endedAt ?? "", b.endedAt ?? "") ||
    byText(a.id, b.id)
  );
  return [...groupBy(ordered, rootOf).values()];
}

/** Where the instructions already say what a mistake's suggestion would. */
export interface Written {
  readonly path: string;
  readonly line: number;
  readonly quote: string;
  readonly since: string | null;
  /** How often the mistake was made since. Null where the line is not committed. */
  readonly countSince: number | null;
}

export function whereWritten(
  files: readonly InstructionFile[],
  { isAddressedBy, times, hosts }: FoundMistake,
  rulesIn: RuleFinder,
): Written | null {
  // A rule in a code block says nothing on its own line, so it is tried in muster's words too.
  const lineIn = (text: string): number | undefined =>
    rulesIn(text).rules.find(({ demand }) => isAddressedBy(sentenceOf(demand)))?.line ??
      (text.split("\n").findIndex(isAddressedBy) + 1 || undefined);
  for (const file of files) {
    const isRead = file.declared === undefined && file.folder === "" &&
      hosts.some((host) => binds(file, host));
    const line = isRead ? lineIn(file.text) : undefined;
    if (line === undefined) continue;
    const since = heldSince(file, (text) => lineIn(text) !== undefined);
    const countSince = since === null ? null : count(times, (time) => time !== null && time > since);
    return {
      path: file.path,
      line,
      quote: excerpt(file.text.split("\n")[line - 1]!, QUOTE_LENGTH),
      since: isoTime(since),
      countSince,
    };
  }
  return null;
}

function binds({ readers }: Pick<InstructionFile, "readers">, host: string): boolean {
  return readers.some((hosts) => hosts.test(host));
}
