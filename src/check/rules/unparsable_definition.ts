import { posix } from "node:path";
import type { Rule } from "../rule.ts";

export const unparsableDefinition: Rule = {
  id: "unparsable-definition",
  category: "format",
  severity: "error",
  summary: "A definition's file is not valid JSON, YAML or TOML, so nothing in it loads.",
  help:
    "Mend the syntax at that line. If the file is no definition, name it under check.exclude in the config.",
  find: ({ unparsable }) =>
    unparsable.map(({ message, path, line, quote }) => ({
      message: `${posix.basename(path)} cannot load: ${message}`,
      definitions: [],
      locations: [{ path, line, quote }],
      // The path depends on the working directory, and a baseline must not.
      identities: [`${posix.basename(path)}\n${quote.trim()}`],
    })),
};
