/**
 * On opening a file, Deno KV looks for queued and expired values in a thread of its own, and aborts the process if it
 * meets damage there. muster stores neither, so making those same reads first is quick, and gives an error instead.
 */
const DENO_READS = [
  "select * from queue limit 1",
  "select * from queue_running limit 1",
  "select ts from queue order by ts limit 1",
  "select deadline from queue_running order by deadline limit 1",
  "select k from kv where expiration_ms >= 0 limit 1",
];

/** Throws where Deno would abort. A file that is absent, new or busy is left for Deno to deal with. */
export async function checkSqliteFile(path: string): Promise<void> {
  let found: unknown;
  try {
    const { DatabaseSync } = await import("node:sqlite");
    const database = new DatabaseSync(path, { readOnly: true });
    try {
      found = DENO_READS.find((query) => database.prepare(query).get() !== undefined);
    } finally {
      database.close();
    }
  } catch (error) {
    if (error instanceof Error && /malformed|not a database/.test(error.message)) throw error;
  }
  if (found !== undefined) throw new Error("its queue or its index is corrupt");
}
