import { posix } from "node:path";
import { groupBy, unique } from "../base/collections.ts";
import { type Definition, promptOf } from "./definition.ts";

/**
 * Merges copies of a definition into the first. With `anyName`, routed definitions that differ only in name are
 * copies too; without, they stay apart, because their host would have to choose between them.
 */
export function mergeCopies(definitions: readonly Definition[], anyName: boolean): Definition[] {
  // A whole prompt is a costly key, and few prompts have the length and the description of another.
  const alike = groupBy(definitions, (definition) => {
    const { kind, routed, name, description, activation, globs } = definition;
    const { length } = promptOf(definition);
    const identity = routed && (!anyName || length === 0) ? name : "";
    return [kind, identity, activation, globs.join(), description?.text, length].join("\0");
  });
  const copiesOf = new Map(
    [...alike.values()].flatMap((group) =>
      group.length === 1 ? [group] : [...groupBy(group, promptOf).values()]
    )
      .map((copies) => [copies[0], copies]),
  );
  return definitions.filter((definition) => copiesOf.has(definition)).map((first) => {
    const copies = copiesOf.get(first)!;
    if (copies.length === 1) return first;
    return {
      ...first,
      pools: unique(copies.flatMap((copy) => copy.pools)),
      scope: copies.map((copy) => copy.scope).reduce(commonFolder),
      defects: copies.flatMap((copy) => copy.defects),
      alsoFoundIn: copies.slice(1).map((copy) => copy.source),
      publishedIn: copies.every((copy) => copy.publishedIn === first.publishedIn)
        ? first.publishedIn
        : undefined,
      copies: copies.slice(1).flatMap((copy) => copy.body),
      isPortable: copies.every((copy) => copy.isPortable),
    };
  });
}

/**
 * Makes ids unique. One that clashes gets its folder as a prefix, or failing that its whole path and line.
 * `scanned` starts every source, and is left out of the prefix.
 */
export function qualifyIds(definitions: readonly Definition[], scanned: string): Definition[] {
  const pathOf = ({ source }: Definition): string => source.slice(scanned.length);
  const qualifiers = [
    (each: Definition) => withFolder(posix.dirname(pathOf(each)), each.id),
    pathOf,
    (each: Definition) => `${pathOf(each)}:${each.line}`,
    (each: Definition, index: number) => `${pathOf(each)}:${each.line}#${index + 1}`,
  ];
  const ids = new Map(definitions.map((definition) => [definition, definition.id]));
  for (const qualify of qualifiers) {
    for (const clashing of groupBy(definitions, (definition) => ids.get(definition)).values()) {
      if (clashing.length > 1) clashing.forEach((each, index) => ids.set(each, qualify(each, index)));
    }
  }
  return [...ids].map(([definition, id]) => ({ ...definition, id }));
}

function withFolder(folder: string, id: string): string {
  if (folder === ".") return id;
  return posix.basename(folder) === id ? folder : `${folder}/${id}`;
}

function commonFolder(a: string, b: string): string {
  let folder = a;
  while (!b.startsWith(folder)) folder = folder.slice(0, folder.lastIndexOf("/", folder.length - 2) + 1);
  return folder;
}
