import { asArray, isObject } from "../../base/json.ts";
import { foldKey } from "../../text/fold_key.ts";
import type { Passage } from "../definition.ts";

export type KeyPath = readonly (string | number)[];
type FieldPosition = Pick<Passage, "line" | "keepsLines">;

/** A parsed document, and a way to find where each of its values stands. */
export interface Tree {
  readonly value: unknown;
  locate(keys: KeyPath): FieldPosition & { readonly keyLine?: number };
}

/** A mapping in a file of any syntax. Keys match in any letter case and word style; a wrong type is absent. */
export class Fields {
  readonly #written = new Map<string, string>();

  constructor(
    readonly path: string,
    private readonly tree: Tree,
    readonly value: unknown = tree.value,
    private readonly at: KeyPath = [],
  ) {
    if (isObject(value)) { for (const key of Object.keys(value)) this.#written.set(foldKey(key), key); }
  }

  static none(path: string): Fields {
    return new Fields(path, { value: {}, locate: () => ({ line: 1, keepsLines: true }) });
  }

  get line(): number {
    return this.tree.locate(this.at).line;
  }

  /** A block of text starts on the line below its key. */
  get keyLine(): number {
    const { line, keyLine } = this.tree.locate(this.at);
    return keyLine ?? line;
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#written.has(foldKey(name)));
  }

  get(name: string): Fields {
    const key = this.#written.get(foldKey(name));
    return key !== undefined && isObject(this.value)
      ? this.#child(key, this.value[key])
      : Fields.none(this.path);
  }

  /** The first of these fields that holds some text. */
  text(...names: string[]): Passage | null {
    for (const name of names) {
      const passage = this.get(name).#passage();
      if (passage !== null) return passage;
    }
    return null;
  }

  string(...names: string[]): string | null {
    return this.text(...names)?.text ?? null;
  }

  isTrue(name: string): boolean {
    const { value } = this.get(name);
    return value === true || (typeof value === "string" && /^(?:true|yes|on)$/i.test(value));
  }

  /** The texts of a list. A lone text is a list of one. */
  list(name: string): Passage[] {
    const field = this.get(name);
    return (Array.isArray(field.value) ? field.items() : [field]).flatMap((item) => item.#passage() ?? []);
  }

  items(): Fields[] {
    return asArray(this.value).map((item, index) => this.#child(index, item));
  }

  entries(): [string, Fields][] {
    if (!isObject(this.value)) return [];
    return Object.entries(this.value).map(([key, item]) => [key, this.#child(key, item)]);
  }

  #child(key: string | number, value: unknown): Fields {
    return new Fields(this.path, this.tree, value, [...this.at, key]);
  }

  #passage(): Passage | null {
    const text = typeof this.value === "string" || typeof this.value === "number"
      ? `${this.value}`.trim()
      : "";
    if (text === "") return null;
    const { line, keepsLines } = this.tree.locate(this.at);
    return { text, path: this.path, line, keepsLines };
  }
}
