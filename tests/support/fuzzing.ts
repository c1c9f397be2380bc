/** Seeded and quick in CI. `deno task test PATH -- --fuzz` runs 200 times as many cases, from a fresh seed. */
export function fuzzing(numRuns: number) {
  return Deno.args.includes("--fuzz") ? { numRuns: 200 * numRuns } : { numRuns, seed: 1 };
}
