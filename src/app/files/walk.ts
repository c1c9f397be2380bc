import { join } from "node:path";
import { byText } from "../../base/collections.ts";
import { causeOf, type Skipped } from "../../base/errors.ts";

export interface WalkOptions {
  /** Whether to go into a folder, or to list a file. */
  admits(path: string, name: string, isFolder: boolean): boolean;
  skip(skipped: Skipped): void;
}

/** The regular files under a folder, in name order. Links are followed, and no folder is entered twice. */
export function* walk(
  root: string,
  options: WalkOptions,
  entered: Set<string> = new Set(),
): Generator<string> {
  let entries: Deno.DirEntry[];
  try {
    const real = Deno.realPathSync(root);
    if (entered.has(real)) return;
    entered.add(real);
    entries = [...Deno.readDirSync(root)].sort((a, b) => byText(a.name, b.name));
  } catch (error) {
    return options.skip({ path: root, reason: causeOf(error) });
  }
  const folders: string[] = [];
  for (const entry of entries) {
    const path = join(root, entry.name);
    const kind = entry.isSymlink ? tryStat(path) : entry;
    if (!options.admits(path, entry.name, kind?.isDirectory ?? false)) continue;
    if (kind === null) options.skip({ path, reason: "it is a link that leads nowhere" });
    else if (kind.isDirectory) folders.push(path);
    else if (kind.isFile) yield path;
  }
  for (const folder of folders) yield* walk(folder, options, entered);
}

export function tryStat(path: string): Deno.FileInfo | null {
  try {
    return Deno.statSync(path);
  } catch {
    return null;
  }
}
