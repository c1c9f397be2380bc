import type { Line } from "../text/lines.ts";

interface DrawnPath {
  /** The place of its line in the block. */
  readonly at: number;
  readonly name: string;
  /** From the top of the drawing. */
  readonly path: string;
}

const BRANCH = /^([│|\s]{0,200}(?:[├└][─-]{1,3}|[|`+\\]--)\s?)(?:\p{Extended_Pictographic}\ufe0f? )?(\S+)/u;
const ENTRY = /^([\w.@[(<{][^\s]*)(?:$|\s+(?:#|\/\/|[-–—←→(]|<-)|\s{2})/;
const MAX_DEPTH = 20;

/** The paths of a block that draws a tree of files, with branches or by indenting. None for any other block. */
export function drawnPaths(block: readonly Line[]): DrawnPath[] {
  const entries = block.flatMap(({ text, indent }, at) => {
    const [, branch = "", name = ENTRY.exec(text)?.[1]] = BRANCH.exec(text) ?? [];
    return name === undefined ? [] : [{ at, name, column: indent + branch.length, hasBranch: branch !== "" }];
  });
  const isDrawn = entries.some(({ hasBranch }) => hasBranch) || entries.length > 0.7 * (block.length - 2);
  const fileLike = entries.filter(({ name }) => /\/$|\.\w+$/.test(name));
  if (!isDrawn || entries.length < 3 || fileLike.length < entries.length / 2) return [];

  const open: { readonly column: number; readonly path: string }[] = [];
  return entries.flatMap(({ at, name: written, column }) => {
    while (open.length > 0 && open.at(-1)!.column >= column) open.pop();
    const name = written.replace(/[/,]+$/, "");
    const path = [open.at(-1)?.path, name.replace(/^\.?(?:\/|$)/, "")].filter(Boolean).join("/");
    if (open.length < MAX_DEPTH) open.push({ column, path });
    return path === "" ? [] : [{ at, name, path }];
  });
}
