import { mean } from "../base/collections.ts";
import type { Distribution } from "./report.ts";

const BINS = 20;

export function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4 || 0;
}

/** The upper of the two middle values, so that it is always one that occurred. */
export function upperMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** The shape of scores between 0 and 1. With no scores, `count` is 0 and the rest means nothing. */
export function distributionOf(scores: readonly number[]): Distribution {
  const sorted = scores.toSorted((a, b) => a - b);
  const count = sorted.length;
  const centre = mean(sorted) ?? 0;
  const moment = (power: number): number => mean(sorted.map((score) => (score - centre) ** power)) ?? 0;
  const stdDev = sorted[0] === sorted.at(-1) ? 0 : Math.sqrt(moment(2));
  const binEdges = Array.from({ length: count === 0 ? 0 : BINS }, (_, bin) => bin / BINS);
  const inBin = binEdges.map(() => 0);
  for (const score of sorted) inBin[Math.min(BINS - 1, Math.floor(score * BINS))]!++;
  const density = (x: number): number =>
    Math.exp(-(((x - centre) / stdDev) ** 2) / 2) / (stdDev * Math.sqrt(2 * Math.PI));
  return {
    count,
    mean: rounded(centre),
    stdDev: rounded(stdDev),
    variance: rounded(stdDev ** 2),
    skewness: stdDev === 0 ? 0 : rounded(moment(3) / stdDev ** 3),
    kurtosis: count === 0 ? 0 : stdDev === 0 ? -3 : rounded(moment(4) / stdDev ** 4 - 3),
    min: sorted[0] ?? 0,
    max: sorted.at(-1) ?? 0,
    median: rounded(((sorted[(count - 1) >> 1] ?? 0) + (sorted[count >> 1] ?? 0)) / 2),
    histogram: inBin.map((held) => rounded(held * BINS / count)),
    gaussianFit: binEdges.map((edge) => stdDev === 0 ? 0 : rounded(density(edge + 0.5 / BINS))),
    binEdges,
  };
}
