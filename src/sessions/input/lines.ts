import { Buffer } from "node:buffer";
import { LIMITS } from "../../base/limits.ts";
import { detectEncoding } from "../../text/decode.ts";

/** Null stands for a line past the limit, which is dropped unread. */
export type LineHandler = (text: string | null, line: number) => void;

const NEWLINE = 10;

/** Cuts a stream of bytes into lines, holding no more than one line at a time. Chunks may be reused by the caller. */
export class LineSplitter {
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;
  #line = 0;
  #utf16: TextDecoder | null | undefined;
  readonly #decoder = new TextDecoder();

  constructor(private readonly onLine: LineHandler) {}

  push(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (this.#utf16 === undefined) {
      const encoding = detectEncoding(bytes);
      this.#utf16 = encoding === "utf-8" ? null : new TextDecoder(encoding);
    }
    const utf8 = this.#utf16 ? new TextEncoder().encode(this.#utf16.decode(bytes, { stream: true })) : bytes;
    // Buffer searches with the processor's vector instructions; a plain typed array does not.
    const chunk = Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length);
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#emit(utf8.subarray(start, end));
      start = end + 1;
    }
    this.#pendingBytes += utf8.length - start;
    if (this.#pendingBytes > this.#limit()) this.#pending = [];
    else if (start < utf8.length) this.#pending.push(new Uint8Array(utf8.subarray(start)));
  }

  end(): void {
    if (this.#pendingBytes > 0) this.#emit(new Uint8Array());
  }

  /** The first line may be a whole document. */
  #limit(): number {
    return this.#line === 0 ? LIMITS.jsonDocumentBytes : LIMITS.logLineBytes;
  }

  #emit(last: Uint8Array): void {
    let text: string | null = null;
    if (this.#pendingBytes + last.length <= this.#limit()) {
      text = this.#decoder.decode(this.#pendingBytes === 0 ? last : Buffer.concat([...this.#pending, last]));
    }
    if (this.#pendingBytes > 0) [this.#pending, this.#pendingBytes] = [[], 0];
    this.onLine(text, ++this.#line);
  }
}
