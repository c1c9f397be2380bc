import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seeded } from "../../scripts/bench/seeded.ts";
import {
  excludesZero,
  independentDifference,
  pairedDifference,
  standardise,
} from "../../src/stats/difference.ts";
import { spreadOf } from "../../src/stats/quantile.ts";
import { slopeOf } from "../../src/stats/trend.ts";
import { wilson } from "../../src/stats/wilson.ts";
import { near } from "../rank/support.ts";
import { fuzzing } from "../support/fuzzing.ts";

const slope = (values: number[], times = [...values.keys()]) =>
  slopeOf({ times: Float64Array.from(times), values: Float64Array.from(values) });

Deno.test("Wilson's lower bound has the textbook values", () => {
  near(wilson(4, 4).low, 0.5101, 5e-5);
  near(wilson(8, 10).low, 0.4902, 5e-5);
  near(wilson(80, 100).low, 0.7112, 5e-5);
  near(wilson(80, 100, 1.645).low, 0.7267, 5e-5);
  assert.deepEqual(wilson(0, 0), { low: 0, high: 1 });
});

Deno.test("Wilson's interval holds the rate, mirrors, and narrows with more trials", async () => {
  const counts = fc.tuple(
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.double({ min: 1e-9, max: 1e6, noNaN: true }),
  );
  await fc.assert(
    fc.property(counts, ([rate, n]) => {
      const { low, high } = wilson(rate * n, n);
      assert.ok(low >= 0 && low <= rate + 1e-12 && rate <= high + 1e-12 && high <= 1);
      near(low, 1 - wilson((1 - rate) * n, n).high, 1e-9);
      assert.ok(wilson(2 * rate * n, 2 * n).low >= low - 1e-12);
    }),
    fuzzing(200),
  );
});

Deno.test("56/70 against 48/80 differ by 5 to 33 points", () => {
  const { estimate, low, high } = independentDifference({ rate: 56 / 70, n: 70 }, { rate: 48 / 80, n: 80 });
  near(estimate, 0.2);
  near(low, 0.0524, 1e-4);
  near(high, 0.3339, 1e-4);
});

Deno.test("pairs that never disagree still leave room for a difference", () => {
  const { low, high } = pairedDifference([0, 0, 0, 0]);
  assert.ok(low < -0.3 && high > 0.3);
  assert.equal(excludesZero(pairedDifference([1, 1, 1])), false);
  assert.equal(excludesZero(pairedDifference(Array(8).fill(1))), true);
});

Deno.test("one stratum is left as it is", () => {
  const [a, b] = standardise([[{ rate: 0.8, n: 10 }, { rate: 0.5, n: 40 }]]);
  near(a.n, 10);
  near(b.n, 40);
  near(a.rate - b.rate, 0.3);
});

Deno.test("a steady 70% agent is given a trend at most 5% of the time", () => {
  const random = seeded(2);
  for (const n of [10, 20, 60]) {
    const runs = Array.from(
      { length: 2000 },
      () => slope(Array.from({ length: n }, () => Number(random() < 0.7))),
    );
    const trends = runs.filter((each) => each !== "flat").length;
    assert.ok(trends <= 100, `${trends} of 2000 at n = ${n}`);
  }
});

Deno.test("a slope needs enough points and more than one moment", () => {
  assert.equal(slope([0, 0, 0, 0, 1, 1, 1, 1]), "rising");
  assert.equal(slope([1, 1, 1, 1, 0, 0, 0, 0]), "falling");
  assert.equal(slope(Array(20).fill(1)), "flat");
  assert.equal(slope([0, 0, 1, 1]), "unknown");
  assert.equal(slope([0, 0, 0, 0, 1, 1, 1, 1], Array(8).fill(5)), "unknown");
  // Within each of two days the failures are listed first, which is no trend.
  assert.equal(slope([0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1], [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2]), "flat");
});

Deno.test("quantiles interpolate, and nothing has none", () => {
  assert.deepEqual(spreadOf([10, 2, 1, 3])?.median, 2.5);
  near(spreadOf([...Array(101).keys()])?.p95, 95);
  assert.equal(spreadOf([]), null);
});
