/** The details of freshly read tasks and sessions. They are most of what logs leave in memory, and few are asked for. */
import { deflateRawSync, inflateRawSync } from "node:zlib";

interface Holder {
  readonly id: string;
  readonly source: string | null;
  readonly session?: string | null;
  readonly detail?: unknown;
}

interface PackPlace {
  readonly pack: Uint8Array;
  readonly index: number;
}

/** Copies of a task share its id, and each has a detail of its own. */
function keyOf({ id, source, session }: Holder): string {
  return `${id}\n${source}\n${session}`;
}

export class PackedDetails {
  readonly #places = new Map<string, PackPlace>();
  #open: { readonly pack: Uint8Array; readonly details: readonly unknown[] } | null = null;

  /** Keeps their details, and gives them back without. */
  take<T extends Holder>(holders: readonly T[]): T[] {
    const text = JSON.stringify(holders.map(({ detail }) => detail));
    // A copy, since zlib's own is a view of a larger buffer.
    const pack = new Uint8Array(deflateRawSync(text, { level: 1 }));
    return holders.map(({ detail: _, ...rest }, index) => {
      this.#places.set(keyOf(rest), { pack, index });
      return rest as T;
    });
  }

  /** Finds the details of these by id, whether they were taken or not. It does not keep the holders alive. */
  finder<T extends Holder>(
    holders: readonly T[],
  ): (ids: readonly string[]) => Map<string, NonNullable<T["detail"]>> {
    const byId = new Map(holders.flatMap((holder, order) => {
      const [{ id, detail }, place] = [holder, this.#places.get(keyOf(holder))];
      // An outcome table may have a million rows, and none has a detail.
      return place || detail ? [[id, { id, order, detail, place }] as const] : [];
    }));
    return (ids) => {
      // In the order of reading, each pack is opened once.
      const wanted = ids.flatMap((id) => byId.get(id) ?? []).sort((a, b) => a.order - b.order);
      return new Map(wanted.flatMap(({ id, detail, place }) => {
        const found: T["detail"] = place ? this.#unpacked(place) : detail;
        return found ? [[id, found]] : [];
      }));
    };
  }

  #unpacked({ pack, index }: PackPlace): unknown {
    if (this.#open?.pack !== pack) {
      this.#open = { pack, details: JSON.parse(inflateRawSync(pack).toString()) };
    }
    return this.#open.details[index];
  }
}
