import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { MusterError } from "../../base/errors.ts";
import { LIMITS, overLimit } from "../../base/limits.ts";
import type { ReadBeside } from "../../sessions/format.ts";
import { decodeText } from "../../text/decode.ts";
import { readPart, tryStat } from "../files.ts";
import type { UnreadLines } from "./log_file.ts";

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Small enough to stay in the processor's cache, and in the young generation as a string. */
const CHUNK_BYTES = 120 * 1024;
const BESIDE_BYTES = 64 * 1024;
let sharedBuffer: Uint8Array | null = null;

/** A file's bytes in chunks. Each is valid only until the next is asked for. */
export function* fileChunks(path: string, start: number = 0): Generator<Uint8Array> {
  const file = Deno.openSync(path);
  const buffer = sharedBuffer ?? new Uint8Array(CHUNK_BYTES);
  sharedBuffer = null;
  try {
    if (start > 0) file.seekSync(start, Deno.SeekMode.Start);
    for (let length = file.readSync(buffer); length; length = file.readSync(buffer)) {
      yield buffer.subarray(0, length);
    }
  } finally {
    sharedBuffer = buffer;
    file.close();
  }
}

/** The offset after each line break of a file, from a byte on. */
export function* lineEnds(path: string, start: number = 0): Generator<number> {
  let offset = start;
  for (const chunk of fileChunks(path, start)) {
    // A string is searched many times faster than a typed array.
    const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) yield offset + at + 1;
    offset += chunk.length;
  }
}

/** A file's bytes, with the lines of a gap left blank. */
export function* chunksAround(path: string, { start, end, lines }: UnreadLines): Generator<Uint8Array> {
  yield readPart(path, start);
  yield new Uint8Array(lines).fill("\n".charCodeAt(0));
  yield* fileChunks(path, end);
}

/** Reads files by their paths from a log's folder. */
export function readerBeside(log: string): ReadBeside {
  return (name, part = "end") => {
    const path = join(dirname(log), name);
    try {
      return log !== "-" && tryStat(path)?.isFile ? decodeText(readPart(path, BESIDE_BYTES, part)) : null;
    } catch {
      return null;
    }
  };
}

/** The chunks, through gzip or zstd where their first bytes ask for it. */
export async function* decompressed(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const source = (async function* (): AsyncGenerator<Uint8Array> {
    yield* chunks;
  })();
  try {
    const { value: first } = await source.next();
    if (first === undefined) return;
    const isGzip = first[0] === 0x1f && first[1] === 0x8b;
    const isZstd = first[0] === 0x28 && first[1] === 0xb5 && first[2] === 0x2f && first[3] === 0xfd;
    if (isGzip || isZstd) return yield* inflate(first, source, isGzip ? "gzip" : "zstd");
    yield first;
    yield* source;
  } finally {
    await source.return(undefined);
  }
}

async function* inflate(first: Uint8Array, rest: Chunks, kind: "gzip" | "zstd"): AsyncGenerator<Uint8Array> {
  const [zlib, { Readable }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  const options = { chunkSize: CHUNK_BYTES };
  const inflater = kind === "gzip" ? zlib.createGunzip(options) : zlib.createZstdDecompress(options);
  const input = Readable.from((async function* (): AsyncGenerator<Uint8Array> {
    yield new Uint8Array(first);
    for await (const chunk of rest) yield new Uint8Array(chunk);
  })());
  input.on("error", (error) => inflater.destroy(error)).pipe(inflater);
  let size = 0;
  try {
    for await (const chunk of inflater) {
      size += chunk.length;
      if (size > LIMITS.decompressedBytes) {
        throw new MusterError(overLimit("its content", LIMITS.decompressedBytes));
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof MusterError || !(error instanceof Error) || !("code" in error)) throw error;
    throw new MusterError(`its ${kind} data is damaged: ${error.message}`, { cause: error });
  } finally {
    input.destroy();
  }
}
