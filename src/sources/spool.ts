/** Lists that wait for their turn to be written: in memory while they are short, then in a temporary file. */
import { inGroups } from "../base/collections.ts";
import { causeOf, MusterError } from "../base/errors.ts";
import { writeAll } from "../base/write_all.ts";

const ITEMS_IN_MEMORY = 10_000;
const ITEMS_PER_PIECE = 500;

export class Spool implements Disposable {
  #kept = 0;
  #file: { readonly handle: Deno.FsFile; readonly path: string } | null = null;
  #end = 0;

  /** Takes the items, which must survive JSON, and gives them back when asked. */
  keep<T>(items: Iterable<T>): Iterable<T> {
    const pieces = Array.from(inGroups(items, ITEMS_PER_PIECE), (piece) => this.#put(piece));
    return { [Symbol.iterator]: () => pieces.values().flatMap((take) => take()) };
  }

  #put<T>(piece: readonly T[]): () => T[] {
    const text = JSON.stringify(piece);
    if ((this.#kept += piece.length) <= ITEMS_IN_MEMORY) return () => JSON.parse(text);
    return this.#write(new TextEncoder().encode(text));
  }

  #write<T>(bytes: Uint8Array): () => T[] {
    const [start, { length }] = [this.#end, bytes];
    try {
      const { handle } = this.#file ??= open();
      handle.seekSync(start, Deno.SeekMode.Start);
      writeAll(handle, bytes);
    } catch (error) {
      throw new MusterError(`Cannot keep the report in a temporary file: ${causeOf(error)}`, {
        cause: error,
      });
    }
    this.#end += length;
    return this.#reader(start, length);
  }

  #reader<T>(start: number, length: number): () => T[] {
    return () => {
      const [{ handle }, bytes] = [this.#file!, new Uint8Array(length)];
      handle.seekSync(start, Deno.SeekMode.Start);
      for (let done = 0; done < length;) done += handle.readSync(bytes.subarray(done)) ?? length;
      return JSON.parse(new TextDecoder().decode(bytes));
    };
  }

  [Symbol.dispose](): void {
    this.#file?.handle.close();
    if (this.#file && Deno.build.os === "windows") Deno.removeSync(this.#file.path);
  }
}

function open(): { handle: Deno.FsFile; path: string } {
  const path = Deno.makeTempFileSync({ prefix: "muster-" });
  const handle = Deno.openSync(path, { read: true, write: true });
  // It quotes the logs, so it must not outlast a process that is killed.
  if (Deno.build.os !== "windows") Deno.removeSync(path);
  return { handle, path };
}
