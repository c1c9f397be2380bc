import { isObject, type JsonObject, tryParseJson } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";

export const NOT_JSON = "not JSON";

/**
 * The object in a text, or why it is refused. Parsers disagree on which of two equal names wins, so such a text
 * could verify as one thing and be read as another.
 */
export function parseStrictly(text: string): JsonObject | string {
  const value = tryParseJson(text);
  if (value === undefined) return NOT_JSON;
  if (!isObject(value)) return "not an object";
  const parsed = countMembers(value, 0);
  if (parsed === Infinity) return `nested deeper than ${LIMITS.nestingDepth} levels`;
  return parsed === countColons(text) ? value : "duplicate name";
}

function countMembers(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > LIMITS.nestingDepth) return Infinity;
  const children = Object.values(value);
  let count = Array.isArray(value) ? 0 : children.length;
  for (const child of children) count += countMembers(child, depth + 1);
  return count;
}

/** Outside its strings, valid JSON has one colon for each member as written. */
function countColons(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') inString = !inString;
    else if (character === "\\") index++;
    else if (character === ":" && !inString) count++;
  }
  return count;
}
