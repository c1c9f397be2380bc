import { ANY_SYNTAX_FAULT, at, BROKEN_STRUCTURE, type Place } from "../host.ts";
import { withImports } from "../readers/imports.ts";
import { markdownAgent, markdownCommand, markdownRule, markdownSkill } from "../readers/markdown.ts";

const host = "claude-code";

const AGENT = { host, kind: "agent", fatalFaults: BROKEN_STRUCTURE } as const;
const SKILL = {
  host,
  kind: "skill",
  read: markdownSkill,
  fatalFaults: ANY_SYNTAX_FAULT,
  withoutDescription: "guesses",
} as const;
const COMMAND = { host, kind: "command", read: markdownCommand } as const;

/** A plugin's files, wherever its manifest puts them. The patterns are those of a marketplace's usual layout. */
export const PLUGIN_PLACES = {
  agents: {
    ...AGENT,
    pattern: at("plugins/*/agents/**/*.md"),
    read: markdownAgent("name"),
    withoutDescription: "guesses",
    isPortable: true,
  },
  skills: { ...SKILL, pattern: at("plugins/*/skills/**/SKILL.md"), isPortable: true },
  commands: { ...COMMAND, pattern: at("plugins/*/commands/**/*.md"), isPortable: true },
} as const satisfies Record<string, Place>;

export const CLAUDE_CODE: readonly Place[] = [
  {
    ...AGENT,
    pattern: at(".claude/agents/**/*.md"),
    read: markdownAgent("required name"),
    withoutDescription: "skips",
  },
  { ...SKILL, pattern: at(".claude/skills/**/SKILL.md") },
  { ...COMMAND, pattern: at(".claude/commands/**/*.md") },
  { host, kind: "rule", pattern: at(".claude/rules/**/*.md"), read: markdownRule({ globs: ["paths"] }) },
  {
    host,
    kind: "rule",
    // In lower case it is as likely a page about Claude.
    pattern: /\/(?:\.claude\/)?CLAUDE(?:\.local)?\.[mM][dD]$/,
    read: withImports(markdownRule()),
    alsoLoadedBy: ["copilot", "augment"],
  },
];
