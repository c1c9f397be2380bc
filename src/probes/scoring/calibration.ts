import { mean, sum, unique } from "../../base/collections.ts";
import type { GradedReply } from "../reading/read_reply.ts";
import { measure, type MeasuredScore } from "./measure.ts";

/** How often answers given with a confidence from `from` up to `to` were right. */
export interface ReliabilityRow {
  readonly from: number;
  readonly to: number;
  readonly meanConfidence: number;
  readonly accuracy: number;
  /** Questions with an answer in this row. */
  readonly n: number;
}

interface Forecast {
  readonly confidence: number;
  readonly outcome: 0 | 1;
}

const ROW_EDGES = [[0, 0.5], [0.5, 0.7], [0.7, 0.9], [0.9, 1]] as const;

/** 1 minus the Brier score, from the readings of each question. */
export function calibration(questions: readonly (readonly GradedReply[])[]): MeasuredScore | null {
  const scoreOf = ({ confidence, outcome }: Forecast): number => 1 - (confidence - outcome) ** 2;
  return measure(questions.map((readings) => mean(forecastsOf(readings).map(scoreOf))));
}

/** By how much the stated confidence exceeds the share of right answers, on average. */
export function overconfidence(questions: readonly (readonly GradedReply[])[]): number | null {
  const excessOf = ({ confidence, outcome }: Forecast): number => confidence - outcome;
  return mean(questions.flatMap((readings) => mean(forecastsOf(readings).map(excessOf)) ?? []));
}

export function reliabilityTable(questions: readonly (readonly GradedReply[])[]): ReliabilityRow[] {
  // Each question weighs 1, however many of its repeats could be read.
  const forecasts = questions.map(forecastsOf).flatMap((all, question) =>
    all.map((forecast) => ({ ...forecast, question, weight: 1 / all.length }))
  );
  return ROW_EDGES.flatMap(([from, to]) => {
    const inRow = forecasts.filter(({ confidence }) => confidence >= from && (confidence < to || to === 1));
    if (inRow.length === 0) return [];
    const weight = sum(inRow, (each) => each.weight);
    return {
      from,
      to,
      meanConfidence: sum(inRow, (each) => each.confidence * each.weight) / weight,
      accuracy: sum(inRow, (each) => each.outcome * each.weight) / weight,
      n: unique(inRow.map((each) => each.question)).length,
    };
  });
}

function forecastsOf(readings: readonly GradedReply[]): Forecast[] {
  return readings.flatMap(({ confidence, correct }) =>
    confidence === null || correct === null ? [] : { confidence, outcome: correct ? 1 : 0 }
  );
}
