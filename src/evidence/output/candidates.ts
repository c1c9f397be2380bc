/** A script may run any tool. One pass over its output finds the few readers that are worth asking. */
import type { OutputReader } from "../runners/runner.ts";

/** Matches at a given line wherever one of the readers' patterns would. */
function gateOf(readers: readonly OutputReader[]): RegExp {
  const patterns = readers.flatMap((
    { failed, passed, failing, empty, error },
  ) => [failed, passed, failing, empty, error]);
  // Groups are numbered anew in a union. Each backreference here repeats a count, or rules one out.
  const loosened = ({ source }: RegExp): string =>
    source.replace(/\(\?!\\1.\)/g, "").replaceAll("\\1", "\\d+");
  return new RegExp(
    patterns.flatMap((pattern) => pattern ? loosened(pattern) : []).join("|"),
    "my",
  );
}

export function candidateFinder(readers: readonly OutputReader[]): (text: string) => OutputReader[] {
  const any = gateOf(readers);
  const gates = readers.map((reader) => ({ reader, gate: gateOf([reader]) }));
  const matchesAt = (gate: RegExp, text: string, start: number): boolean => {
    gate.lastIndex = start;
    return gate.test(text);
  };
  return (text) => {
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
