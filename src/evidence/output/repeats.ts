/** A command line may run one tool several times, with nothing printed in between. */
import type { OutputReader } from "../runners/runner.ts";
import { verdictSpans } from "./signs.ts";

/** The output of each of `count` runs, cut after their summaries. Null where the summaries do not match the runs. */
export function splitRuns(text: string, reader: OutputReader, count: number): string[] | null {
  if (reader.isPerPart || reader.failsApart) return null;
  const spans = verdictSpans(reader, text);
  // jest and vitest spread one summary over neighbouring lines.
  const summaries = spans.length === count
    ? spans
    : spans.filter(({ end }, index) => spans[index + 1]?.start !== end + 1);
  if (summaries.length !== count) return null;
  return summaries.map(({ end }, index) =>
    text.slice(summaries[index - 1]?.end ?? 0, index === count - 1 ? undefined : end)
  );
}
