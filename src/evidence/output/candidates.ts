/** A script may run any tool. One pass over its output finds the few readers that are worth asking. */
import { alternativesOf } from "../patterns.ts";
import type { OutputReader } from "../runners/runner.ts";

/** Matches at a given line wherever one of the readers' patterns would. */
function gateOf(readers: readonly OutputReader[]): RegExp {
  const patterns = readers.flatMap((
    { failed, passed, failing, empty, error },
  ) => [failed, passed, failing, empty, error]);
  // Groups are numbered anew in a union. Each backreference here repeats a count, or rules one out.
  const loosened = ({ source }: RegExp): string =>
    source.replace(/\(\?!\\1.\)/g, "").replaceAll("\\1", "\\d+");
  const parts = patterns.flatMap((pattern) => pattern ? alternativesOf(loosened(pattern)) : []);
  // Those that may match anywhere in a line share one walk along it.
  const floats = (part: string): boolean => /^\^\.\*(?!\?)/.test(part);
  const floating = parts.filter(floats).map((part) => part.slice("^.*".length));
  const shared = floating.length === 0 ? [] : [`.*?(?:${floating.join("|")})`];
  return new RegExp([...parts.filter((part) => !floats(part)), ...shared].join("|"), "my");
}

export function candidateFinder(readers: readonly OutputReader[]): (text: string) => OutputReader[] {
  let any: RegExp | undefined;
  let gates: { reader: OutputReader; gate: RegExp }[] | undefined;
  const matchesAt = (gate: RegExp, text: string, start: number): boolean => {
    gate.lastIndex = start;
    return gate.test(text);
  };
  return (text) => {
    any ??= gateOf(readers);
    gates ??= readers.map((reader) => ({ reader, gate: gateOf([reader]) }));
    const found: typeof gates = [];
    for (let start = 0, next = 1; next > 0; start = next) {
      next = text.indexOf("\n", start) + 1;
      // A line that one tool has claimed needs no second owner.
      if (found.some(({ gate }) => matchesAt(gate, text, start)) || !matchesAt(any, text, start)) continue;
      found.push(...gates.filter((each) => !found.includes(each) && matchesAt(each.gate, text, start)));
    }
    return gates.filter((each) => found.includes(each)).map(({ reader }) => reader);
  };
}
