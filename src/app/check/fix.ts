import { join } from "node:path";
import { groupBy } from "../../base/collections.ts";
import { causeOf, MusterError } from "../../base/errors.ts";
import type { Edit } from "../../check/finding.ts";
import { isReallyInside, readExactText } from "../../sources/files.ts";
import { writeText } from "../../sources/write_files.ts";
import { withoutSecrets } from "../../text/secrets.ts";

/** A line that `--fix` rewrote. */
export interface FixedLine {
  readonly path: string;
  readonly line: number;
  readonly before: string;
  readonly after: string;
}

/** Makes some edits, and keeps every other byte. `root` is where their paths start; only files in `folders` change. */
export function applyEdits(
  edits: readonly Edit[],
  root: string,
  folders: readonly string[],
  warn: (message: string) => void,
): FixedLine[] {
  return [...groupBy(edits, (edit) => edit.path)].flatMap(([path, own]) => {
    try {
      const file = join(root, path);
      if (!folders.some((folder) => isReallyInside(folder, file))) return [];
      const lines = readExactText(file)?.split(/(?<=\n|\r(?!\n))/);
      if (lines === undefined) {
        warn(`${path} was not fixed: it is not saved as UTF-8`);
        return [];
      }
      const fixed = [...groupBy(own, (edit) => edit.line)].flatMap(([line, together]) => {
        const before = lines[line - 1] ?? "";
        const after = withPaths(before, together);
        if (after === before) return [];
        lines[line - 1] = after;
        return [{ path, line, before: shown(before), after: shown(after) }];
      });
      if (fixed.length > 0) writeText(file, lines.join(""));
      return fixed.sort((a, b) => a.line - b.line);
    } catch (error) {
      throw new MusterError(`Cannot fix ${path}: ${causeOf(error)}`, { cause: error });
    }
  });
}

function shown(line: string): string {
  return withoutSecrets(line.trimEnd());
}

/** Only a whole path is replaced, and in one pass, so that a new path is never taken for an old one. */
function withPaths(line: string, edits: readonly Edit[]): string {
  const news = new Map(edits.map(({ from, to }) => [from, to]));
  // The label of a link often repeats its path, without the way there.
  const bare = (path: string): string => path.replace(/^(?:\.{1,2}\/)+/, "");
  for (const { from, to } of edits) {
    const isLabel = [`[${bare(from)}](${from}`, `[\`${bare(from)}\`](${from}`].some((link) =>
      line.includes(link)
    );
    if (isLabel && !news.has(bare(from))) news.set(bare(from), bare(to));
  }
  const olds = [...news.keys()].sort((a, b) => b.length - a.length).map(RegExp.escape).join("|");
  return line.replace(new RegExp(`(?<![\\w./-])(?:${olds})(?![\\w/-]|\\.\\w)`, "g"), (old) => news.get(old)!);
}
