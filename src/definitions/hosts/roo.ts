import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { commonFields, present } from "../readers/common.ts";
import { markdownRule } from "../readers/markdown.ts";
import { parseFields } from "../syntax/documents.ts";

const host = "roo";

function readModes({ path, text, neighbours }: SourceFile): DefinitionDraft[] {
  const modes = parseFields(path, text).get("customModes").items().flatMap((entry) => {
    const slug = entry.string("slug", "name");
    if (slug === null) return [];
    const folder = neighbours.readAll(`.roo/rules-${slug}`);
    return [{
      ...commonFields(entry),
      id: slug,
      name: slug,
      entry,
      description: entry.text("whenToUse", "description"),
      body: present(entry.text("roleDefinition"), entry.text("customInstructions")),
      rules: folder.length > 0 ? folder : neighbours.readAll(`.roorules-${slug}`),
    }];
  });
  if (modes.length === 0) throw new MusterError("it has no customModes");
  return modes;
}

export const ROO: readonly HostPlace[] = [
  { host, kind: "agent", pattern: at(".roomodes", "custom_modes.{yaml,yml,json}"), read: readModes },
  { host, kind: "rule", pattern: at(".roo/rules/**/*.{md,txt,xml}", ".roorules"), read: markdownRule() },
  // What no custom mode has taken belongs to a built-in mode, and loads only in that mode.
  {
    host,
    kind: "rule",
    pattern: at(".roo/rules-*/**/*.{md,txt,xml}", ".roorules-*"),
    read: markdownRule({ activation: () => "on_request" }),
  },
];
