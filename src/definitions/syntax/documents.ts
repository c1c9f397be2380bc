import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { parse as parseTomlText, TomlError } from "smol-toml";
import { lineFinder } from "../../text/line_index.ts";
import { Fields, type Tree } from "./fields.ts";
import { refuseDeepNesting, SyntaxFault } from "./syntax_fault.ts";
import { parseYaml, withoutTabIndents } from "./yaml.ts";

/** The fields of a JSON, TOML or YAML file. Throws a `MusterError` with the cause. */
export function parseFields(path: string, text: string): Fields {
  if (/\.toml$/i.test(path)) return new Fields(path, parseToml(text));
  const isJson = /\.jsonc?$/i.test(path) || (!/\.ya?ml$/i.test(path) && text.trimStart().startsWith("{"));
  return new Fields(path, isJson ? parseJson(text) : parseYaml(withoutTabIndents(text)));
}

/** Comments and trailing commas are allowed, as in the hosts' own settings files. */
function parseJson(text: string): Tree {
  refuseDeepNesting(text);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const lineAt = lineFinder(text);
  const [error] = errors;
  if (error || !root) {
    const detail = error
      ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&").toLowerCase()
      : "no value";
    throw new SyntaxFault("JSON", detail, lineAt(error?.offset ?? 0));
  }
  return {
    value: getNodeValue(root),
    locate: (keys) => ({ line: lineAt(findNodeAtLocation(root, [...keys])?.offset ?? 0), keepsLines: false }),
  };
}

function parseToml(text: string): Tree {
  refuseDeepNesting(text);
  let value: unknown;
  try {
    value = parseTomlText(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const detail = error.message.split("\n", 1).join("").replace("Invalid TOML document: ", "");
    throw new SyntaxFault("TOML", detail, error.line);
  }
  // The parser keeps no positions, so a value is found by its key.
  const lines = text.split("\n");
  return {
    value,
    locate(keys) {
      const index = lines.findIndex((line) => line.split("=", 1).join("").trim() === keys.at(-1));
      const opening = /("""|''')(.?)/.exec(lines[index] ?? "");
      return { line: Math.max(index, 0) + (opening?.[2] === "" ? 2 : 1), keepsLines: opening !== null };
    },
  };
}
