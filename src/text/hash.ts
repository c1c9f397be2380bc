/** A fast 53-bit hash, for telling texts apart. Not for anything that an attacker chooses. */
export function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9 ^ text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

/** `hashText` as 14 hex digits. */
export function shortId(text: string): string {
  return hashText(text).toString(16).padStart(14, "0");
}
