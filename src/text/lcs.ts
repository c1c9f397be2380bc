/** The length of the longest common subsequence, 32 characters at a time (Crochemore and others, 2001). */
export function lcsLength(a: string, b: string): number {
  const blocks = (a.length + 31) >>> 5;
  const masks = new Map<number, Uint32Array>();
  for (let at = 0; at < a.length; at++) {
    const unit = a.charCodeAt(at);
    let mask = masks.get(unit);
    if (mask === undefined) masks.set(unit, mask = new Uint32Array(blocks));
    mask[at >>> 5]! |= 1 << (at & 31);
  }
  // A zero bit marks a place in `a` where the subsequence grows by one.
  const row = new Uint32Array(blocks).fill(0xffff_ffff);
  for (let at = 0; at < b.length; at++) {
    const mask = masks.get(b.charCodeAt(at));
    if (mask === undefined) continue;
    for (let block = 0, carry = 0; block < blocks; block++) {
      const bits = row[block]!;
      const total = bits + ((bits & mask[block]!) >>> 0) + carry;
      carry = total > 0xffff_ffff ? 1 : 0;
      row[block] = total | (bits & ~mask[block]!);
    }
  }
  let length = 0;
  for (let at = 0; at < a.length; at++) length += ~row[at >>> 5]! >>> (at & 31) & 1;
  return length;
}

/** The share of two texts that their longest common subsequence covers. */
export function lcsSimilarity(a: string, b: string): number {
  return a === "" || b === "" ? 0 : 2 * lcsLength(a, b) / (a.length + b.length);
}
