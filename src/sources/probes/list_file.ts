import { isMap, isNode, isSeq, LineCounter, parseDocument } from "yaml";
import { causeOf, MusterError } from "../../base/errors.ts";
import { asObject, isObject, tryParseJson } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import { withoutTabIndents } from "../../definitions/syntax/yaml.ts";
import { foldKey } from "../../text/fold_key.ts";
import { readNamedText } from "../files.ts";

/** One item of a user's list. */
export interface ListItem {
  /** Under keys in lower case, without spaces, hyphens or underscores. */
  readonly fields: ReadonlyMap<string, unknown>;
  /** An error that names the item's file and line. */
  fault(problem: string): MusterError;
}

export const LIST_FORMAT_VERSION = 1;

/** Every scalar but null is read as text, so that an answer of 3.10 or "no" stays as it was written. */
const YAML_OPTIONS = { schema: "failsafe", customTags: ["null" as const], prettyErrors: false };

export function readListText(path: string, what: string): string {
  return withoutTabIndents(readNamedText(path, LIMITS.definitionBytes, what));
}

/** Reads a list of objects in YAML, JSON or JSON Lines: bare, or under the key `listKey`. */
export function readList(path: string, listKey: string): ListItem[] {
  const text = readListText(path, `the ${listKey} file`);
  const items = jsonLines(text) ?? yamlItems(text, path, listKey);
  return items.map(({ value, line }) => {
    const fault = (problem: string): MusterError => new MusterError(`${path}:${line}: ${problem}`);
    if (!isObject(value)) throw fault("expected an entry with keys");
    return { fields: new Map(Object.entries(value).map(([key, field]) => [foldKey(key), field])), fault };
  });
}

/** A field as trimmed text. Null where it is missing, blank or not a scalar. */
export function textOf(value: unknown): string | null {
  return value === undefined || typeof value === "object" ? null : String(value).trim() || null;
}

interface ParsedItem {
  readonly value: unknown;
  readonly line: number;
}

function jsonLines(text: string): ParsedItem[] | null {
  const lines = text.split("\n").map((line, index) => ({ text: line.trim(), line: index + 1 }))
    .filter((line) => line.text !== "");
  if (!lines.every((line) => line.text.startsWith("{") && line.text.endsWith("}"))) return null;
  const items = lines.map(({ text, line }) => ({ value: tryParseJson(text), line }));
  const isWrapper = items.length === 1 && Object.values(asObject(items[0]?.value)).some(isListOfObjects);
  return isWrapper ? null : items;
}

function isListOfObjects(value: unknown): boolean {
  return Array.isArray(value) && value.every(isObject);
}

function yamlItems(text: string, path: string, listKey: string): ParsedItem[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...YAML_OPTIONS, lineCounter });
  const [error] = document.errors;
  if (error) throw new MusterError(`${path}:${lineCounter.linePos(error.pos[0]).line}: ${error.message}`);
  const { contents } = document;
  const under = (key: string): unknown =>
    isMap(contents) ? contents.items.find((pair) => foldKey(String(pair.key)) === key)?.value : undefined;
  if (Number(String(under("version"))) > LIST_FORMAT_VERSION) {
    throw new MusterError(`${path} is of a newer version than this muster reads`);
  }
  const list = isSeq(contents) ? contents : under(listKey);
  if (contents === null || (isNode(list) && list.toJSON() === null)) return [];
  if (!isSeq(list)) throw new MusterError(`${path}: expected a list, or a list under "${listKey}"`);
  try {
    const values: unknown[] = list.toJS(document, { maxAliasCount: LIMITS.yamlAliases });
    return list.items.map((node, index) => ({
      value: values[index],
      line: lineCounter.linePos(isNode(node) ? node.range?.[0] ?? 0 : 0).line,
    }));
  } catch (error) {
    throw new MusterError(`${path}: ${causeOf(error)}`, { cause: error });
  }
}
