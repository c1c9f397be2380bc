/** Fingerprints of lines of code, blind to what formatters change. Ledgers store them, so the arithmetic is fixed. */

/** In significant bytes. A shorter line, such as `return nil, err`, tells nothing of its author. */
const SHORTEST = 14;
const LONGEST = 1_000;
/** A formatter wraps one line into at most this much. */
export const WRAPPED = { lines: 16, length: 240 } as const;

const [LOW_FACTOR, HIGH_FACTOR] = [0x01000193, 0x5bd1e995];
const [LOW_POWERS, HIGH_POWERS] = [powersOf(LOW_FACTOR), powersOf(HIGH_FACTOR)];

/** Each byte in lower case, or 0 for white space and the marks that formatters add and drop. */
const FOLDED = Uint8Array.from(
  { length: 256 },
  (_, byte) => byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte,
).fill(0, 0, 0x21);
for (const mark of "\"'`,;()") FOLDED[mark.charCodeAt(0)] = 0;

const encoder = new TextEncoder();
const scratch = new Uint8Array(80_000);

/** A polynomial hash, so that the hash of two lines joined follows from theirs. */
export class LineHash {
  low = 0;
  high = 0;
  length = 0;

  /** Becomes the hash of some UTF-8. */
  read(bytes: Uint8Array, start: number, end: number): this {
    let low = 0, high = 0, length = 0;
    for (let at = start; at < end && length < LONGEST; at++) {
      const byte = FOLDED[bytes[at]!]!;
      if (byte === 0) continue;
      low = Math.imul(low + byte, LOW_FACTOR);
      high = Math.imul(high + byte, HIGH_FACTOR);
      length++;
    }
    this.low = low;
    this.high = high;
    this.length = length;
    return this;
  }

  /** Becomes the hash of one text followed by another, of at most `WRAPPED.length`. Either may be this one. */
  join(first: LineHash, second: LineHash): this {
    this.low = Math.imul(first.low, LOW_POWERS[second.length]!) + second.low | 0;
    this.high = Math.imul(first.high, HIGH_POWERS[second.length]!) + second.high | 0;
    this.length = first.length + second.length;
    return this;
  }

  get isDistinctive(): boolean {
    return this.length >= SHORTEST;
  }

  /** 40 bits, of which the last 32 are `low`. */
  get fingerprint(): number {
    return (this.high >>> 24) * 2 ** 32 + (this.low >>> 0);
  }
}

/** The fingerprint of each line of a text, in order. Null for a line too short to tell its author by. */
export function lineFingerprints(text: string | Uint8Array): (number | null)[] {
  const bytes = typeof text === "string" ? encoded(text) : text;
  const hash = new LineHash();
  const found: (number | null)[] = [];
  for (let start = 0; start < bytes.length;) {
    const lineBreak = bytes.indexOf(0x0a, start);
    const end = lineBreak === -1 ? bytes.length : lineBreak;
    found.push(hash.read(bytes, start, end).isDistinctive ? hash.fingerprint : null);
    start = end + 1;
  }
  return found;
}

/** Valid until the next call. A new buffer costs more than hashing a short text does. */
function encoded(text: string): Uint8Array {
  if (3 * text.length > scratch.length) return encoder.encode(text);
  return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
}

function powersOf(factor: number): Int32Array {
  const powers = new Int32Array(LONGEST + 1).fill(1);
  for (let index = 1; index <= LONGEST; index++) powers[index] = Math.imul(powers[index - 1]!, factor);
  return powers;
}
