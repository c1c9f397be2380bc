import { Buffer } from "node:buffer";
import { LIMITS } from "../../base/limits.ts";
import { detectEncoding } from "../../text/decode.ts";

interface LineSink {
  /** Offered a line before it is decoded, with one character for each byte. True where it needs no more. */
  skim(undecoded: string, line: number): boolean;
  /** Null stands for a line past the limit, which is dropped unread. */
  push(text: string | null, line: number): void;
}

const [TAB, NEWLINE, RETURN, SPACE] = [9, 10, 13, 32];
/** Skimming takes a second copy of the line. */
const WORTH_SKIMMING_UP_TO = 4 * 1024 * 1024;

/** Cuts a stream of bytes into lines, holding no more than one line at a time. Chunks may be reused by the caller. */
export class LineSplitter {
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;
  #line = 0;
  #utf16: TextDecoder | null | undefined;
  readonly #decoder = new TextDecoder();

  constructor(private readonly sink: LineSink) {}

  push(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (this.#utf16 === undefined) {
      const encoding = detectEncoding(bytes);
      this.#utf16 = encoding === "utf-8" ? null : new TextDecoder(encoding);
    }
    const utf8 = this.#utf16 ? new TextEncoder().encode(this.#utf16.decode(bytes, { stream: true })) : bytes;
    // As Latin-1 the bytes are only copied, and a string is searched many times faster than a typed array.
    const undecoded = Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length).toString("latin1");
    let start = 0;
    while (true) {
      if (this.#pendingBytes === 0) start = this.#skipBlankLines(utf8, start);
      const end = undecoded.indexOf("\n", start);
      if (end === -1) break;
      if (this.#pendingBytes > 0) this.#emitPending(utf8.subarray(start, end));
      else if (end - start > this.#limit()) this.sink.push(null, ++this.#line);
      else if (!this.sink.skim(undecoded.slice(start, end), ++this.#line)) {
        this.sink.push(this.#decoder.decode(utf8.subarray(start, end)), this.#line);
      }
      start = end + 1;
    }
    this.#pendingBytes += utf8.length - start;
    if (this.#pendingBytes > this.#limit()) this.#pending = [];
    else if (start < utf8.length) this.#pending.push(new Uint8Array(utf8.subarray(start)));
  }

  end(): void {
    if (this.#pendingBytes > 0) this.#emitPending(new Uint8Array());
  }

  /** They are only counted, so that a file of nothing else costs little. */
  #skipBlankLines(bytes: Uint8Array, from: number): number {
    let [start, lines] = [from, 0];
    for (let at = from; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === NEWLINE) {
        start = at + 1;
        lines++;
      } else if (byte !== SPACE && byte !== TAB && byte !== RETURN) break;
    }
    this.#line += lines;
    return start;
  }

  /** The first line may be a whole document. */
  #limit(): number {
    return this.#line === 0 ? LIMITS.jsonDocumentBytes : LIMITS.logLineBytes;
  }

  #emitPending(last: Uint8Array): void {
    const bytes = this.#pendingBytes + last.length > this.#limit()
      ? null
      : Buffer.concat([...this.#pending, last]);
    [this.#pending, this.#pendingBytes] = [[], 0];
    this.#line++;
    if (
      bytes !== null && bytes.length < WORTH_SKIMMING_UP_TO &&
      this.sink.skim(bytes.toString("latin1"), this.#line)
    ) return;
    this.sink.push(bytes && this.#decoder.decode(bytes), this.#line);
  }
}
