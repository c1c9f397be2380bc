import { at, type Place } from "../host.ts";
import { refuse } from "../readers/common.ts";
import { markdownAgent, markdownRule } from "../readers/markdown.ts";

const host = "cursor";

const RULE = {
  host,
  kind: "rule",
  read: markdownRule({
    globs: ["globs"],
    isLoose: true,
    activation(fields, hasGlobs) {
      if (fields.isTrue("alwaysApply")) return "always";
      if (hasGlobs) return "globs";
      return fields.text("description") === null ? "manual" : "on_request";
    },
  }),
} as const;

export const CURSOR: readonly Place[] = [
  { ...RULE, pattern: at(".cursor/rules/**/*.mdc") },
  {
    ...RULE,
    pattern: at(".cursor/rules/**/*.md"),
    read: refuse("Cursor loads only .mdc files from this folder"),
  },
  { ...RULE, pattern: at(".cursorrules"), read: markdownRule({ isLoose: true }) },
  {
    host,
    kind: "agent",
    pattern: at(".cursor/agents/**/*.md"),
    read: markdownAgent("name"),
    withoutDescription: "guesses",
  },
];

export const LOOSE_CURSOR: Place = { ...RULE, pattern: at("*.mdc"), isPortable: true };
