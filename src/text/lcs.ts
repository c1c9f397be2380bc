/** Blocks this wide can be added without leaving small integers. */
const BLOCK_BITS = 30;
const FULL_BLOCK = (1 << BLOCK_BITS) - 1;

/** For each code unit, its places in the block in hand. All zero between blocks. */
const masks = new Int32Array(2 ** 16);

/** The length of the longest common subsequence. */
export function lcsLength(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return head + tail + bitParallelLcs(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
}

/** The share of two texts that their longest common subsequence covers. */
export function lcsSimilarity(a: string, b: string): number {
  return a === "" || b === "" ? 0 : 2 * lcsLength(a, b) / (a.length + b.length);
}

/** A block of characters at a time (Crochemore, Iliopoulos, Pinzon and Reid, 2001). */
function bitParallelLcs(a: string, b: string): number {
  const units = new Uint16Array(b.length);
  for (let at = 0; at < b.length; at++) units[at] = b.charCodeAt(at);
  const carries = new Uint8Array(b.length);
  let length = 0;
  for (let start = 0; start < a.length; start += BLOCK_BITS) {
    const end = Math.min(start + BLOCK_BITS, a.length);
    for (let at = start; at < end; at++) masks[a.charCodeAt(at)]! |= 1 << (at - start);
    const row = sweep(masks, units, carries);
    for (let at = start; at < end; at++) masks[a.charCodeAt(at)] = 0;
    // Each zero bit marks a place where the subsequence grows by one.
    for (let zeros = row ^ FULL_BLOCK; zeros !== 0; zeros &= zeros - 1) length++;
  }
  return length;
}

/** Takes one block through the whole of the other text. `carries` passes each step's overflow to the next block. */
function sweep(places: Int32Array, units: Uint16Array, carries: Uint8Array): number {
  let row = FULL_BLOCK;
  for (let at = 0; at < units.length; at++) {
    const matches = row & places[units[at]!]!;
    const total = (row + matches + carries[at]!) | 0;
    carries[at] = total >> BLOCK_BITS;
    row = (total | (row ^ matches)) & FULL_BLOCK;
  }
  return row;
}
