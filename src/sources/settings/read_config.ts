import { isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { causeOf, MusterError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { counted } from "../../text/plain.ts";
import { readNamedText } from "../files.ts";
import { alignKeys, type SettingPath } from "./align_keys.ts";
import { type Config, configSchema } from "./schema.ts";

/** Finding a key's line takes a pass over its mapping, and nobody reads a thousand messages. */
const MAX_MESSAGES = 20;

/** Reads and checks a config file. A bad value is an error, and an unknown key is a warning. */
export function readConfig(path: string, warn: (message: string) => void): Config {
  const lines = new LineCounter();
  // YAML forbids tabs as indentation, but editors insert them.
  const text = readNamedText(path, LIMITS.configBytes, "the config").replace(
    /^\t+/gm,
    (tabs) => "  ".repeat(tabs.length),
  );
  // The library's test for repeated keys takes quadratic time.
  const document = parseDocument(text, {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const [syntaxError] = document.errors;
  if (syntaxError) {
    throw new MusterError(`${path}:${lines.linePos(syntaxError.pos[0]).line}: ${syntaxError.message}`);
  }
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) {
          throw new MusterError(
            `${path}:${lines.linePos(key.range?.[0] ?? 0).line}: Map keys must be unique`,
          );
        }
        seen.add(key.value);
      }
    },
  });
  const place = (keys: SettingPath): string => {
    const node = document.getIn(keys, true);
    return isNode(node) && node.range ? `${path}:${lines.linePos(node.range[0]).line}` : path;
  };

  let written: unknown;
  try {
    written = document.toJS({ maxAliasCount: LIMITS.yamlAliases }) ?? {};
  } catch (error) {
    throw new MusterError(`${path}: ${causeOf(error)} (the limit is ${LIMITS.yamlAliases} aliases)`);
  }
  let unknown = 0;
  const aligned = alignKeys(written, configSchema, (keys, hint) => {
    if (++unknown <= MAX_MESSAGES) warn(`${place(keys)}: unknown key "${keys.join(".")}"${hint}`);
  });
  if (unknown > MAX_MESSAGES) warn(`${path}: ${counted(unknown - MAX_MESSAGES, "more unknown key")}`);
  const checked = configSchema.safeParse(aligned, { reportInput: true });
  if (checked.success) return checked.data;
  const problems = checked.error.issues.slice(0, MAX_MESSAGES).map((issue) => {
    const name = issue.path.join(".") || "the file";
    const found = typeof issue.input === "object" ? "" : ` (found ${JSON.stringify(issue.input)})`;
    return `${place(issue.path)}: bad value for ${name}: ${issue.message}${found}`;
  });
  throw new MusterError(problems.join("\n"));
}
