/** `deno run -A scripts/bench/statistics.ts`: how often trends and comparisons are right, in seeded simulations. */
import { excludesZero, independentDifference, pairedDifference } from "../../src/stats/difference.ts";
import { slopeOf } from "../../src/stats/trend.ts";
import { share } from "./data.ts";
import { seeded } from "./seeded.ts";

const RUNS = 5000;
const SIZES = [10, 20, 50, 200];
const random = seeded(1);

function draw(n: number, rateAt: (index: number) => number): number[] {
  return Array.from({ length: n }, (_, index) => random() < rateAt(index) ? 1 : 0);
}

function report(name: string, happens: (n: number) => boolean): void {
  const cells = SIZES.map((n) =>
    `n=${n}: ${share(Array.from({ length: RUNS }).filter(() => happens(n)).length, RUNS)}`
  );
  console.log(`${name}\n  ${cells.join("  ")}`);
}

function slope(values: readonly number[]): string {
  return slopeOf({ times: Float64Array.from(values.keys()), values: Float64Array.from(values) });
}

function sample(n: number, rate: number): { rate: number; n: number } {
  return { rate: draw(n, () => rate).filter(Boolean).length / n, n };
}

report("A steady 70% agent is given a trend", (n) => slope(draw(n, () => 0.7)) !== "flat");
report(
  "40%, then 90%, is called improving",
  (n) => slope(draw(n, (at) => at < n / 2 ? 0.4 : 0.9)) === "rising",
);
report(
  "Two 70% agents on different tasks are called different",
  (n) => excludesZero(independentDifference(sample(n, 0.7), sample(n, 0.7))),
);
report("Two 70% agents on the same tasks are called different", (n) => {
  const other = draw(n, () => 0.7);
  return excludesZero(pairedDifference(draw(n, () => 0.7).map((value, index) => value - other[index]!)));
});
