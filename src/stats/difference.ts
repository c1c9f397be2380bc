/** 95% intervals for the difference between two pass rates. */
import { sum } from "../base/collections.ts";
import { type Interval, wilson, Z_95 } from "./wilson.ts";

export interface Sample {
  readonly rate: number;
  /** May be fractional. */
  readonly n: number;
}

export interface Difference extends Interval {
  /** The first rate less the second. */
  readonly estimate: number;
}

/** The normal quantile for 80% power. */
const Z_POWER = 0.8416;

/** For independent samples: Newcombe's interval, made from the two Wilson intervals. */
export function independentDifference(a: Sample, b: Sample): Difference {
  const first = wilson(a.rate * a.n, a.n);
  const second = wilson(b.rate * b.n, b.n);
  const estimate = a.rate - b.rate;
  return {
    estimate,
    low: estimate - Math.hypot(a.rate - first.low, second.high - b.rate),
    high: estimate + Math.hypot(first.high - a.rate, b.rate - second.low),
  };
}

/**
 * For pairs, each given as its difference from -1 to 1: Bonett and Price's interval. It adds one pair won by
 * each side, which keeps it honest when the sides never disagree.
 */
export function pairedDifference(differences: readonly number[]): Difference {
  const total = sum(differences, (each) => each);
  const n = differences.length + 2;
  const centre = total / n;
  const variance = (sum(differences, (each) => each * each) + 2) / n - centre * centre;
  const margin = Z_95 * Math.sqrt(variance / n);
  return {
    estimate: total / differences.length,
    low: Math.max(-1, centre - margin),
    high: Math.min(1, centre + margin),
  };
}

/** Both sides restated on one mix of strata, with Mantel-Haenszel weights, so that the mix favours neither. */
export function standardise(strata: readonly (readonly [Sample, Sample])[]): [Sample, Sample] {
  const sizeOf = ([a, b]: readonly [Sample, Sample]): number => a.n * b.n / (a.n + b.n);
  const total = sum(strata, sizeOf);
  const side = (index: 0 | 1): Sample => ({
    rate: sum(strata, (pair) => sizeOf(pair) * pair[index].rate) / total,
    n: 1 / sum(strata, (pair) => (sizeOf(pair) / total) ** 2 / pair[index].n),
  });
  return [side(0), side(1)];
}

export function excludesZero({ low, high }: Interval): boolean {
  return low > 0 || high < 0;
}

/**
 * By what factor the samples must grow to settle the question, if the difference stays as it is: to show it
 * with 80% power, or to show that it lies within `margin`, whichever comes first.
 */
export function growthToSettle({ estimate, low, high }: Difference, margin: number): number {
  const halfWidth = (high - low) / 2;
  const size = Math.abs(estimate);
  const toShow = (halfWidth * (1 + Z_POWER / Z_95) / size) ** 2;
  const toRuleOut = size < margin ? (halfWidth / (margin - size)) ** 2 : Infinity;
  return Math.min(toShow, toRuleOut);
}
