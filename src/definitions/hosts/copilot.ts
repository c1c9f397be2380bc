import { ANY_SYNTAX_FAULT, at, type Place } from "../host.ts";
import { markdownAgent, markdownRule } from "../readers/markdown.ts";

const host = "copilot";

const AGENT = {
  host,
  kind: "agent",
  read: markdownAgent("file"),
  withoutDescription: "skips",
  fatalFaults: ANY_SYNTAX_FAULT,
} as const;

const INSTRUCTIONS = {
  host,
  kind: "rule",
  read: markdownRule({
    globs: ["applyTo"],
    activation: (fields, hasGlobs) =>
      hasGlobs ? "globs" : fields.has("description") ? "on_request" : "manual",
  }),
} as const;

export const COPILOT: readonly Place[] = [
  { ...AGENT, pattern: at(".github/{agents,chatmodes}/**/*.md") },
  { ...INSTRUCTIONS, pattern: at(".github/instructions/**/*.instructions.md") },
  { host, kind: "rule", pattern: at(".github/copilot-instructions.md"), read: markdownRule() },
];

/** Copilot's files, known by their extensions in a collection. */
export const LOOSE_COPILOT: readonly Place[] = [
  { ...AGENT, pattern: at("*.{agent,chatmode}.md"), isPortable: true },
  { ...INSTRUCTIONS, pattern: at("*.instructions.md"), isPortable: true },
];
