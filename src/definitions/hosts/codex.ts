import { MusterError } from "../../base/errors.ts";
import { at, type Draft, type Place, type SourceFile } from "../host.ts";
import { stemOf } from "../names.ts";
import { commonFields, present } from "../readers/common.ts";
import { markdownRule } from "../readers/markdown.ts";
import { parseFields } from "../syntax/documents.ts";

function read({ path, text }: SourceFile): Draft[] {
  const fields = parseFields(path, text);
  const body = present(fields.text("developer_instructions"));
  if (body.length === 0) throw new MusterError("it has no developer_instructions");
  return [{ ...commonFields(fields), name: fields.string("name") ?? stemOf(path), body }];
}

const AGENT = { host: "codex", kind: "agent", read, withoutDescription: "skips" } as const;

export const CODEX: readonly Place[] = [
  { ...AGENT, pattern: at(".codex/agents/**/*.toml") },
  {
    host: "agents-md",
    kind: "rule",
    // In lower case it is as likely a page about agents.
    pattern: /\/(?:\.codex\/)?AGENTS(?:\.override)?\.[mM][dD]$/,
    read: markdownRule(),
    alsoLoadedBy: ["codex", "copilot", "cursor", "cline", "windsurf", "augment", "opencode", "roo", "kiro"],
  },
];

export const LOOSE_CODEX: Place = { ...AGENT, pattern: at("*.toml"), isPortable: true };
