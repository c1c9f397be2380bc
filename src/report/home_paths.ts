/** Reports show the home folder as `~`. JSON keeps whole paths. */
import { type Block, isQuote, type Item } from "./document.ts";

export function homePath(path: string, home: string | null): string {
  const isInside = home !== null && path.startsWith(home) && /^(?:[\\/]|$)/.test(path.slice(home.length));
  return isInside ? `~${path.slice(home.length)}` : path;
}

/** The report with `~` in the places that its lists cite. */
export function withHomePaths(blocks: readonly Block[], home: string | null): Block[] {
  const shortened = (item: Item): Item => ({
    ...item,
    details: item.details?.map((detail) =>
      typeof detail === "string"
        ? homePath(detail, home)
        : isQuote(detail)
        ? { ...detail, place: homePath(detail.place, home) }
        : detail
    ),
  });
  return blocks.map((block) =>
    block.kind === "list" ? { ...block, items: block.items.map(shortened) } : block
  );
}
