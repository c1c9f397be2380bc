/**
 * An install has V8 collect the heap at once and not bit by bit, which lowers the peak on one large log. Reading many
 * logs then seldom sets a collection off, so the garbage is watched here. See scripts/release/build.ts.
 */
import { MB } from "../../base/limits.ts";

const MOST_GARBAGE = 64 * MB;
const { gc } = globalThis as { gc?: () => void };
let leastUsed = Infinity;

export function collectPiledUpGarbage(): void {
  if (gc === undefined) return;
  const { heapUsed } = Deno.memoryUsage();
  leastUsed = Math.min(leastUsed, heapUsed);
  if (heapUsed - leastUsed < MOST_GARBAGE) return;
  gc();
  leastUsed = Deno.memoryUsage().heapUsed;
}
