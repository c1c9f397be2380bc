/** What `sync` remembers of each file, so that it can pass over those that have not changed. Only ever a cache. */
import { asArray, asNumber, asObject, asString } from "../base/json.ts";
import { KEYS, type Store } from "./store.ts";

export interface SeenFile {
  /** Its size and time as they were before it was read, and the rules' version. */
  readonly stamp: string;
  /** Salted hashes of the names that join it to its family. */
  readonly names: readonly string[];
  /** When it must be read again although it has not changed: a task may turn abandoned, or only its end was read. */
  readonly dueAt: number | null;
  /** Whether it held no session. */
  readonly isUnusable: boolean;
  /** The time of its last record. */
  readonly endedAt?: number | undefined;
  /** Of a long log: where the next reading may start, as sealed text. */
  readonly bookmark?: string | undefined;
}

/** One commit holds 90 KiB of keys, and 800 KiB in all. */
const PER_COMMIT = { files: 500, bookmarkLength: 400_000 };

/** By the salted hash of each path. */
export async function readSeenFiles(store: Store, scope: string): Promise<Map<string, SeenFile>> {
  const files = new Map<string, SeenFile>();
  for await (const { key, value } of store.list({ prefix: KEYS.seen(scope) }, 500)) {
    const { stamp, names, dueAt, isUnusable, endedAt, bookmark } = asObject(value);
    if (typeof stamp !== "string") continue;
    files.set(String(key.at(-1)), {
      stamp,
      names: asArray(names).map(String),
      dueAt: asNumber(dueAt),
      isUnusable: isUnusable === true,
      endedAt: asNumber(endedAt) ?? undefined,
      bookmark: asString(bookmark) ?? undefined,
    });
  }
  return files;
}

/** `undefined` forgets a file. */
export async function writeSeenFiles(
  store: Store,
  scope: string,
  files: readonly (readonly [string, SeenFile | undefined])[],
): Promise<void> {
  const writes = files.map(([pathHash, value]) => ({ key: [...KEYS.seen(scope), pathHash], value }));
  for (let start = 0, end = 0, length = 0; end < writes.length;) {
    length += writes[end++]!.value?.bookmark?.length ?? 0;
    if (end < writes.length && end - start < PER_COMMIT.files && length < PER_COMMIT.bookmarkLength) continue;
    await store.commit(writes.slice(start, end));
    [start, length] = [end, 0];
  }
}

/** One small value that `sync` remembers between runs, under a salted name. */
export async function readNote(store: Store, name: string): Promise<unknown> {
  return (await store.get(KEYS.note(name))).value;
}

export async function writeNote(store: Store, name: string, value: unknown): Promise<void> {
  await store.commit([{ key: KEYS.note(name), value }]);
}
