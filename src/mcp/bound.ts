import { isObject, type JsonObject } from "../base/json.ts";

/** A result goes into a model's context, so it is kept to about 12,000 tokens. */
const MOST_CHARACTERS = 48_000;
const LONGEST_TEXT = 1_000;
const MOST_DEPTH = 12;

/** The result with its lists cut until it fits. `truncated` then gives the whole length of each list that was cut. */
export function boundResult(result: object): JsonObject {
  for (let items = 200;; items = Math.floor(items / 2)) {
    const truncated = new Map<string, number>();
    const cut = (value: unknown, path: string, depth: number): unknown => {
      if (typeof value === "string") {
        return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
      }
      if (typeof value !== "object" || value === null) return value;
      if (depth > MOST_DEPTH) return "…";
      const entries = Object.entries(value);
      const room = isObject(value) ? Math.max(40, items) : items;
      if (entries.length > room) truncated.set(path, Math.max(entries.length, truncated.get(path) ?? 0));
      const kept = entries.slice(0, room);
      if (Array.isArray(value)) return kept.map(([, item]) => cut(item, `${path}[]`, depth + 1));
      return Object.fromEntries(
        kept.map((
          [key, item],
        ) => [key.slice(0, 200), cut(item, path ? `${path}.${key.slice(0, 40)}` : key, depth + 1)]),
      );
    };
    const bounded = cut(result, "", 0) as JsonObject;
    const whole = truncated.size === 0 ? bounded : { ...bounded, truncated: Object.fromEntries(truncated) };
    if (items === 0 || JSON.stringify(whole).length <= MOST_CHARACTERS) return whole;
  }
}
