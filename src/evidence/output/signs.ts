/** What the tools' own words in an output say. */
import { getOrAdd, unique } from "../../base/collections.ts";
import { detached } from "../../text/bounded.ts";
import { byLine } from "../patterns.ts";
import { FAMILIES } from "../runners/families.ts";
import type { OutputReader } from "../runners/runner.ts";
import { TASK_RUNNER_OUTPUT } from "../runners/task_runners.ts";

/** `failing` is a sign of failure short of the tool's own verdict. */
export type OutputVerdict = "failed" | "failing" | "passed" | "empty" | "error";

export interface Sign {
  readonly reader: OutputReader;
  readonly verdict: OutputVerdict;
  readonly quote: string;
}

export const READERS: ReadonlyMap<string, OutputReader> = new Map(
  [...FAMILIES.flatMap(({ readers }) => readers), TASK_RUNNER_OUTPUT].map((reader) => [reader.tool, reader]),
);

const MOST_NAMES = 50;
const compiled = new Map<RegExp, RegExp>();

function compiledByLine(pattern: RegExp): RegExp {
  return getOrAdd(compiled, pattern, () => byLine(pattern));
}

function lastMatch(pattern: RegExp | undefined, text: string): RegExpExecArray | null {
  if (pattern === undefined) return null;
  const expression = compiledByLine(pattern);
  let last: RegExpExecArray | null = null;
  for (let match = expression.exec(text); match !== null; match = expression.exec(text)) {
    last = match;
    if (match[0] === "") expression.lastIndex++;
  }
  return last;
}

/** One tool's word on a cleaned output. `isOneRun`: the output is of a single run of that tool. */
export function readSign(reader: OutputReader, text: string, isOneRun: boolean): Sign | null {
  const sign = (verdict: OutputVerdict, match: RegExpExecArray | null): Sign | null =>
    match && { reader, verdict, quote: detached(match[0].trim()) };
  const [failed, passed] = [lastMatch(reader.failed, text), lastMatch(reader.passed, text)];
  // Tests of a test runner print whole failing runs, before their own summary.
  const isOverruled = isOneRun && reader.tool === "pytest" && passed && failed &&
    passed.index > failed.index &&
    !failed[0].startsWith("FAIL ");
  if (failed && !isOverruled) {
    return (!passed && sign("error", lastMatch(reader.error, text))) || sign("failed", failed);
  }
  return sign("passed", passed) ?? sign("error", lastMatch(reader.error, text)) ??
    sign("failing", lastMatch(reader.failing, text)) ?? sign("empty", lastMatch(reader.empty, text));
}

/** Where the lines stand that hold a tool's verdicts, in order. */
export function verdictSpans(reader: OutputReader, text: string): { start: number; end: number }[] {
  return [reader.failed, reader.passed, reader.empty]
    .flatMap((pattern) => pattern ? [...text.matchAll(compiledByLine(pattern))] : [])
    .map(({ index, 0: line }) => ({ start: index, end: index + line.length }))
    .sort((a, b) => a.start - b.start);
}

/** Where a tool first says that something failed. */
export function firstFailureAt({ failed, failing }: OutputReader, text: string): number {
  const starts = [failed, failing].map((pattern) => pattern ? text.search(compiledByLine(pattern)) : -1);
  return Math.min(text.length, ...starts.filter((start) => start !== -1));
}

/** The failing tests, or the errors, that the output names. */
export function failureNames(reader: OutputReader, text: string): string[] {
  if (reader.names === undefined) return [];
  const names = [...text.matchAll(compiledByLine(reader.names))].map((match) =>
    match.slice(1).filter(Boolean).join(" ")
  );
  return unique(names).slice(0, MOST_NAMES).map(detached);
}
