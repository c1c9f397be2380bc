/** Decides which sources must be read, by comparing each with what the last sync saw. */
import { join } from "node:path";
import { count } from "../../base/collections.ts";
import { type SaltedHash, sha256 } from "../../crypto/digest.ts";
import { RULES_VERSION } from "../../evidence/task.ts";
import type { SeenFile } from "../../ledger/seen_files.ts";
import { tryStat, walk } from "../files.ts";
import { familyNames, groupIntoFamilies } from "../logs/families.ts";
import type { LogFile } from "../logs/log_file.ts";
import { AGENTRANK_TASKS, type SignedSource, type Sources } from "../sync_inputs.ts";
import type { BookmarkSeal } from "./bookmark_seal.ts";

/** How a source stands now, to be remembered once its tasks are stored. */
interface FileState extends Pick<SeenFile, "stamp" | "names"> {
  readonly pathHash: string;
}

export interface SyncPlan {
  /** Evidence crosses between the files of a family, so all are read if one has changed. */
  readonly families: LogFile[][];
  readonly others: readonly SignedSource[];
  /** By path. */
  readonly states: ReadonlyMap<string, FileState>;
  /** The hashes of paths that were seen before, and not now. */
  readonly unseen: readonly string[];
  /** How many unchanged files gave nothing when they were read. */
  readonly unusable: number;
}

interface PlanOptions {
  readonly salted: SaltedHash;
  readonly seal: BookmarkSeal;
  readonly rebuild: boolean;
  readonly now: number;
}

interface KnownFile extends SeenFile {
  readonly isSame: boolean;
}

const IN_GIT = "git ";
const WITH_PERSON = " person";

export async function planSync(
  sources: Sources,
  seen: ReadonlyMap<string, SeenFile>,
  { salted, seal, rebuild, now }: PlanOptions,
): Promise<SyncPlan> {
  const states = new Map<string, FileState>();
  const unchanged = new Map<string, SeenFile>();
  const known = new Map<string, KnownFile>();
  const note = async (path: string, state: string, namesOf: () => Promise<string[]> | []): Promise<void> => {
    const [pathHash, stamp] = [salted(path), `${state} ${RULES_VERSION}`];
    const before = seen.get(pathHash);
    // A log that was read with its person is no worse for a sync that knows none.
    const isSame = before?.stamp === stamp || before?.stamp === `${state}${WITH_PERSON} ${RULES_VERSION}`;
    const isUnchanged = !rebuild && isSame && now < (before.dueAt ?? Infinity);
    if (before && !rebuild) known.set(path, { ...before, isSame });
    if (isUnchanged) unchanged.set(path, before);
    states.set(path, {
      pathHash,
      stamp,
      names: isUnchanged ? before.names : (await namesOf()).map(salted),
    });
  };
  for (const file of sources.logs) {
    const state = file.checkpoint
      ? IN_GIT + file.checkpoint.chunks.join(" ")
      : `${file.size} ${file.modifiedAt}`;
    await note(file.path, file.person ? state + WITH_PERSON : state, () => familyNames(file));
  }
  for (const source of sources.others) await note(source.path, stampOf(source), () => []);

  const hasChanged = ({ path }: { readonly path: string }): boolean => !unchanged.has(path);
  const families = sources.logs.some(hasChanged)
    ? groupIntoFamilies(sources.logs, ({ path }) => states.get(path)!.names).filter((all) =>
      all.some(hasChanged)
    )
    : [];
  // Oldest first, so that the work of one week lies in few pages of the ledger.
  families.sort(([a], [b]) => a!.modifiedAt - b!.modifiedAt);
  for (const { path } of families.flat()) unchanged.delete(path);
  const present = new Set([...states.values()].map(({ pathHash }) => pathHash));
  return {
    families: families.map((files) => withBookmark(files, known, seal)),
    others: sources.others.filter(hasChanged),
    states,
    // A checkpoint is still there when a sync does not look for it.
    unseen: [...seen].flatMap(([hash, { stamp }]) =>
      present.has(hash) || stamp.startsWith(IN_GIT) ? [] : hash
    ),
    unusable: count(unchanged.values(), ({ isUnusable }) => isUnusable),
  };
}

/** The files with what the last sync knew of them, if their main log has a bookmark and they have only grown. */
function withBookmark(
  files: LogFile[],
  known: ReadonlyMap<string, KnownFile>,
  seal: BookmarkSeal,
): LogFile[] {
  const main = files.find(({ path }) => known.get(path)?.bookmark !== undefined);
  if (main === undefined || files.every(({ path }) => known.get(path)?.isSame)) return files;
  const { bookmark: stored = "", isSame } = known.get(main.path)!;
  const bookmark = seal.open(stored);
  if (bookmark === null || !isSame && main.size <= bookmark.size) return files;
  return files.map((file) => {
    const before = known.get(file.path);
    if (file === main) return { ...file, bookmark };
    return before?.isSame ? { ...file, endedAt: before.endedAt ?? Infinity } : file;
  });
}

function stampOf({ kind, path }: SignedSource): string {
  const paths = kind === "chain"
    ? [...walk(path, { admits: (_, name) => !/^(?:exports|daemon\..*|index\.db.*)$/.test(name), skip() {} })]
    : [kind === "agentrank" ? join(path, AGENTRANK_TASKS) : path];
  const stamps = paths.map((each) => {
    const info = tryStat(each);
    return `${each} ${info?.size} ${info?.mtime?.getTime()}`;
  });
  return sha256(stamps.join("\n"));
}
