/** Values and their times, oldest first. Two flat arrays take a fraction of the memory of an object a point. */
export interface Series {
  readonly times: Float64Array;
  readonly values: Float64Array;
}

/** `unknown`: there are too few points for any order of them to show a trend. */
export type Slope = "rising" | "falling" | "flat" | "unknown";

/** A two-sided level of 2.8%. At 1.96 a steady series would be given a trend a full 5% of the time. */
const CRITICAL_Z = 2.2;
export const MIN_TREND_POINTS = 8;

/**
 * The Cochran-Armitage test of values against their order in time.
 * Those at one time share a rank, so the order in which they were listed means nothing.
 */
export function slopeOf({ times, values }: Series): Slope {
  const n = values.length;
  if (n < MIN_TREND_POINTS || times[0] === times[n - 1]) return "unknown";
  const mean = meanOf(values);
  let covariance = 0;
  let rankSquares = 0;
  let valueSquares = 0;
  for (let start = 0, end = 0; start < n; start = end) {
    while (end < n && times[end] === times[start]) end++;
    const centredRank = (start + end - n) / 2;
    for (let index = start; index < end; index++) {
      const deviation = values[index]! - mean;
      covariance += centredRank * deviation;
      rankSquares += centredRank ** 2;
      valueSquares += deviation ** 2;
    }
  }
  if (valueSquares < 1e-9) return "flat";
  const z = covariance * Math.sqrt((n - 1) / (rankSquares * valueSquares));
  return z > CRITICAL_Z ? "rising" : z < -CRITICAL_Z ? "falling" : "flat";
}

export function meanOf(values: Float64Array): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}
