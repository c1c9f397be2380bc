/** What some edits did to the project, by which a later fix or report is traced to them. */
import { getOrAdd, groupBy, sum } from "../../base/collections.ts";
import { changeOf } from "../work/changes.ts";
import { isTestFile } from "../work/files.ts";
import type { EditMoment } from "../work/moments.ts";

export class Footprint {
  readonly files: ReadonlySet<string>;
  readonly isProse: boolean;
  readonly isTests: boolean;
  readonly hasSource: boolean;
  #byFile?: ReadonlyMap<string, readonly EditMoment[]>;
  readonly #lines = {
    added: new Map<string, ReadonlySet<string>>(),
    removed: new Map<string, ReadonlySet<string>>(),
  };
  #coined?: ReadonlySet<string>;

  constructor(private readonly changes: readonly EditMoment[]) {
    this.files = new Set(changes.flatMap(({ edit }) => edit.path || []));
    this.isProse = changes.length > 0 && changes.every((each) => changeOf(each) === "prose");
    this.hasSource = changes.some(({ isSource }) => isSource);
    this.isTests = changes.every((each) => changeOf(each) === "prose" || isTestFile(each.edit.path));
  }

  sharesFile(other: Footprint): boolean {
    return !this.files.isDisjointFrom(other.files);
  }

  /** Of the lines that it took out, the share that an earlier change had put in. */
  shareRewritten(earlier: Footprint): number {
    if (!this.sharesFile(earlier)) return 0;
    const rewritten = sum(this.files.intersection(earlier.files).add(""), (path) => {
      const removed = this.#linesOnlyIn("removed", path);
      return removed.size && removed.intersection(earlier.#linesOnlyIn("added", path)).size;
    });
    return rewritten &&
      rewritten / sum([...this.files, ""], (path) => this.#linesOnlyIn("removed", path).size);
  }

  /** The lines that stand on one side of an edit to a file, and not on its other. */
  #linesOnlyIn(side: "added" | "removed", path: string): ReadonlySet<string> {
    return getOrAdd(this.#lines[side], path, () => {
      const lines = new Set<string>();
      for (
        const { edit } of (this.#byFile ??= groupBy(this.changes, ({ edit }) => edit.path)).get(path) ?? []
      ) {
        if (edit[side] === "") continue;
        const other = new Set(linesOf(side === "added" ? edit.removed : edit.added));
        // A line that is only punctuation tells nothing.
        for (const line of linesOf(edit[side])) {
          if (!other.has(line) && /[\p{L}\d]/u.test(line)) lines.add(line);
        }
      }
      return lines;
    });
  }

  /** Whether a text uses a name from code that these edits brought in. */
  isCitedIn(text: string): boolean {
    const cited = namesIn(text);
    if (cited.size === 0) return false;
    const names = (side: "added" | "removed"): Set<string> =>
      new Set(this.changes.flatMap(({ edit }) => [...namesIn(edit[side])]));
    return !cited.isDisjointFrom(this.#coined ??= names("added").difference(names("removed")));
  }
}

/** Without white space. */
function linesOf(text: string): string[] {
  return text.replace(/[^\S\n]+/g, "").split("\n");
}

/** Names in camel case or snake case, which no language has as words. */
function namesIn(text: string): Set<string> {
  return new Set(text.match(/\w{5,}/g)?.filter((word) => /[a-z][A-Z]|[a-z]_[a-z]/.test(word)));
}
