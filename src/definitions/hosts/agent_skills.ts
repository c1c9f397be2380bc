import { ANY_SYNTAX_FAULT, at, type Place } from "../host.ts";
import { markdownSkill } from "../readers/markdown.ts";

const SKILL = {
  kind: "skill",
  read: markdownSkill,
  withoutDescription: "skips",
  fatalFaults: ANY_SYNTAX_FAULT,
} as const;

const HOSTS_BY_FOLDER = {
  ".github": "copilot",
  ".cursor": "cursor",
  ".codex": "codex",
  ".gemini": "gemini-cli",
  ".opencode": "opencode",
  ".windsurf": "windsurf",
  ".augment": "augment",
  ".cline": "cline",
  ".kiro": "kiro",
  ".roo": "roo",
  ".agents": "agent-skills",
};

/** Skills in the Agent Skills standard, in the folder of a host that follows it. */
export const AGENT_SKILLS: readonly Place[] = Object.entries(HOSTS_BY_FOLDER).map(([folder, host]) => ({
  ...SKILL,
  host,
  pattern: at(`${folder}/{skill,skills}/**/SKILL.md`),
}));

export const LOOSE_SKILL: Place = {
  ...SKILL,
  host: "agent-skills",
  pattern: at("SKILL.md"),
  isPortable: true,
};
