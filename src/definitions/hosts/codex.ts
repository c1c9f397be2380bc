import { posix } from "node:path";
import { wordSet } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { stemOf } from "../names.ts";
import { commonFields, missingName, present } from "../readers/common.ts";
import { markdownAgent, markdownRule } from "../readers/markdown.ts";
import { MAPPING, namesFrom, oneOf, type Schema } from "../schema.ts";
import { parseFields } from "../syntax/documents.ts";
import type { Fields } from "../syntax/fields.ts";

/** A role may set any key of Codex's config, so these are only those that roles often have. */
const SCHEMA: Schema = {
  keys: wordSet(
    `name description developer_instructions model model_reasoning_effort sandbox_mode approval_policy
    nickname_candidates mcp_servers skills tools`,
  ),
  foreign: {
    color: null,
    prompt: "developer_instructions",
    system_prompt: "developer_instructions",
    reasoning_effort: "model_reasoning_effort",
    permissionMode: "sandbox_mode",
  },
  values: {
    sandbox_mode: oneOf(wordSet("read-only workspace-write danger-full-access")),
    model_reasoning_effort: namesFrom("level", wordSet("none minimal low medium high xhigh max")),
    tools: MAPPING,
  },
  refuses: ["keys", "values"],
};

function read(file: SourceFile): DefinitionDraft[] {
  const fields = parseFields(file.path, file.text);
  const body = present(fields.text("developer_instructions"));
  if (body.length === 0) throw new MusterError("it has no developer_instructions");
  const [declaredName, declared] = declarationOf(file) ?? [];
  const name = fields.string("name") ?? declaredName;
  const common = commonFields(fields);
  return [{
    ...common,
    description: common.description ?? declared?.text("description"),
    name: name ?? stemOf(file.path),
    body,
    defects: name === undefined ? [missingName(file, true)] : [],
    canEdit: !fields.has("default_permissions") && fields.string("sandbox_mode") !== "read-only",
  }];
}

/** The `[agents.NAME]` table of `.codex/config.toml` whose `config_file` is this file. */
function declarationOf({ path, neighbours }: SourceFile): [string, Fields] | undefined {
  const inner = /(?:^|\/)\.codex\/(agents\/.+)$/.exec(path)?.[1] ?? `agents/${posix.basename(path)}`;
  try {
    const config = neighbours.read(`${posix.relative(`/${posix.dirname(inner)}`, "/")}/config.toml`, {
      isShared: true,
    });
    return parseFields(config.path, config.text).get("agents").entries()
      .find(([, role]) => `/${role.string("config_file")}`.endsWith(`/${inner}`));
  } catch (error) {
    if (error instanceof MusterError) return undefined;
    throw error;
  }
}

const AGENT = { host: "codex", kind: "agent", read, withoutDescription: "skips", schema: SCHEMA } as const;

export const CODEX: readonly HostPlace[] = [
  { ...AGENT, pattern: at(".codex/agents/**/*.toml") },
  {
    host: "codex",
    kind: "agent",
    pattern: at(".codex/agents/*.md"),
    read: markdownAgent("name"),
    misplaced: () => "it reads only TOML files from .codex/agents",
  },
  {
    host: "agents-md",
    kind: "rule",
    // In lower case it is as likely a page about agents.
    pattern: /\/(?:\.codex\/)?AGENTS(?:\.override)?\.[mM][dD]$/,
    read: markdownRule(),
    alsoLoadedBy: ["codex", "copilot", "cursor", "cline", "windsurf", "augment", "opencode", "roo", "kiro"],
  },
];

export const LOOSE_CODEX: HostPlace = { ...AGENT, pattern: at("*.toml"), isPortable: true };
