import { mean } from "../../base/collections.ts";
import { wilson } from "../../stats/wilson.ts";

/** A score with its 95% interval. `n` counts questions: the repeats of one are one observation. */
export interface MeasuredScore {
  readonly score: number;
  readonly low: number;
  readonly high: number;
  readonly n: number;
}

/**
 * The mean of one value from 0 to 1 per question, leaving out those with none. No such value varies more than
 * a yes or no with the same mean, so Wilson's interval errs on the wide side.
 */
export function measure(perQuestion: readonly (number | null)[]): MeasuredScore | null {
  const values = perQuestion.filter((value) => value !== null);
  const score = mean(values);
  return score === null ? null : { score, ...wilson(score * values.length, values.length), n: values.length };
}
