/** Which version of each definition was in force when. A version takes in the files that the definition imports. */
import { join, posix, relative, sep } from "node:path";
import { unique } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Neighbours } from "../../definitions/host.ts";
import { findPlace, HOST_PLACES } from "../../definitions/hosts/hosts.ts";
import { parseAt } from "../../definitions/parse.ts";
import type { CommitHead } from "../../evidence/fate/commit.ts";
import { linkName } from "../../rank/team/team.ts";
import { isReallyInside, readText, tryStat, walk } from "../files.ts";
import { type Git, GitError } from "../git/git.ts";
import { blobTexts, type Revision, revisionsOf } from "./git_history.ts";

/** A definition as its files held it from one moment until another. */
export interface Tenure {
  readonly name: string;
  readonly digest: string;
  readonly since: number;
  readonly until: number;
  /** The commit that began it. Null for the files on disk. */
  readonly commit: CommitHead | null;
}

/** An import of an import, and so on, as far as any host follows them. */
const MOST_HOPS = 6;

/** The tenures in force at a time, of one definition or, without a name, of any. */
export function tenureAt(tenures: readonly Tenure[], name: string | null, time: number): Tenure | undefined {
  return named(tenures, name).find(({ since, until }) => since <= time && time < until);
}

export function named(tenures: readonly Tenure[], name: string | null): Tenure[] {
  return tenures.filter((tenure) => name === null || tenure.name === linkName(name));
}

/** The definitions in some files and folders under `base`, each in force since the last change to any of its files. */
export function tenuresOnDisk(base: string, places: readonly string[], root: string): Tenure[] {
  const files = places.map((place) => join(base, place)).flatMap((path) =>
    tryStat(path)?.isDirectory ? [...walk(path, { admits: () => true, skip: () => {} })] : [path]
  );
  return files.flatMap((file) => {
    let since = 0;
    const versions = versionsIn(relative(root, file).replaceAll(sep, "/"), (path) => {
      const target = join(root, path);
      try {
        const { isFile, mtime } = Deno.statSync(target);
        if (!isFile || target !== file && !isReallyInside(root, target)) {
          return undefined;
        }
        since = Math.max(since, mtime?.getTime() ?? Infinity);
        return readText(target, LIMITS.definitionBytes);
      } catch {
        // `check` reports a definition that cannot be read. Here it only leaves a version unknown.
        return undefined;
      }
    });
    return versions.map((version) => ({ ...version, since, until: Infinity, commit: null }));
  });
}

/** Those along the first parents of a commit, oldest first for each file. Empty where git cannot say, which is no fault. */
export async function tenuresInGit(git: Git, places: readonly string[], tip: string): Promise<Tenure[]> {
  const files = new Map<string, Revision[]>();
  const texts = new Map<string, string>();
  let own: string[] | undefined;
  let tenures: Tenure[] = [];
  // Only a file's text shows what it imports, so each round reads the history of the files that the last one missed.
  for (let [paths, hop] = [places, 0]; paths.length > 0 && hop <= MOST_HOPS; hop++) {
    try {
      const found = await revisionsOf(git, paths, tip);
      const blobs = unique([...found.values()].flat().flatMap(({ blob, link }) => blob ?? link ?? []));
      for (const [id, text] of await blobTexts(git, blobs)) texts.set(id, text);
      for (const path of [...paths, ...found.keys()]) files.set(path, found.get(path) ?? []);
      own ??= [...found.keys()];
    } catch (error) {
      if (error instanceof GitError) return [];
      throw error;
    }
    const missed = new Set<string>();
    tenures = own.flatMap((path) => tenuresOfFile(path, files, texts, missed));
    paths = [...missed];
  }
  return tenures;
}

function tenuresOfFile(
  path: string,
  files: ReadonlyMap<string, readonly Revision[]>,
  texts: ReadonlyMap<string, string>,
  missed: Set<string>,
): Tenure[] {
  const tenures: Tenure[] = [];
  for (let start = files.get(path)!.at(-1); start !== undefined;) {
    const { since, commit } = start;
    let next: Revision | undefined;
    const textOf = (path: string, hops = 0): string | undefined => {
      const revisions = files.get(path);
      if (revisions === undefined) return void missed.add(path);
      const change = revisions.findLast((revision) => revision.since > since);
      if (change !== undefined && change.since < (next?.since ?? Infinity)) next = change;
      const { blob, link } = revisions.find((revision) => revision.since <= since) ?? {};
      const target = link && hops < MOST_HOPS ? within(path, texts.get(link) ?? "/") : null;
      return target === null ? texts.get(blob ?? "") : textOf(target, hops + 1);
    };
    const versions = versionsIn(path, textOf);
    tenures.push(
      ...versions.map((version) => ({ ...version, since, until: next?.since ?? Infinity, commit })),
    );
    start = next;
  }
  return tenures;
}

function versionsIn(
  path: string,
  textOf: (path: string) => string | undefined,
): Pick<Tenure, "name" | "digest">[] {
  const found = findPlace(path, HOST_PLACES);
  if (found === null) return [];
  const neighbours: Neighbours = {
    read(reference) {
      const target = within(path, reference);
      const text = target === null ? undefined : textOf(target);
      if (text === undefined) throw new MusterError("there is no such file");
      return { text, path: target!, line: 1, keepsLines: true };
    },
    readAll: () => [],
  };
  const folderName = posix.basename(posix.dirname(path));
  const { definitions } = parseAt(found.place, {
    path,
    text: textOf(path) ?? "",
    folderName,
    scope: found.project,
    neighbours,
  });
  return definitions.map(({ name, digest }) => ({ name: linkName(name), digest }));
}

/** The path that a file refers to, or null where that leaves the repository. */
function within(file: string, reference: string): string | null {
  const path = posix.join(posix.dirname(file), reference);
  return /^[~/]|\0/.test(reference) || /^\.\.?(?:\/|$)/.test(path) ? null : path;
}
