import { wordSet } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { commonFields, resolvePrompt } from "../readers/common.ts";
import { markdownAgent } from "../readers/markdown.ts";
import { MAPPING, oneOf, type Schema, shaped } from "../schema.ts";
import { parseFields } from "../syntax/documents.ts";

/** It passes unknown keys on to the model, but does not start at all with a bad value. */
const SCHEMA: Schema = {
  keys: wordSet("description mode model temperature tools permission permissions color"),
  values: {
    mode: oneOf(wordSet("primary subagent all")),
    tools: MAPPING,
    color: shaped(
      `"#rrggbb" or a colour of the theme, such as accent`,
      (value) =>
        /^(?:#[0-9a-f]{6}|primary|secondary|accent|success|warning|error|info)$/i.test(String(value)),
    ),
  },
  refuses: ["values"],
};

const AGENT = { host: "opencode", kind: "agent", withoutDescription: "guesses", schema: SCHEMA } as const;

/** An agent in a subfolder is known by its path there. */
function readMarkdown(file: SourceFile): DefinitionDraft[] {
  const nested = /opencode\/agents?\/(.+)\.md$/i.exec(file.path)?.[1];
  return markdownAgent("file")(file).map((draft) => ({
    ...draft,
    id: draft.id ?? draft.name,
    name: nested ?? draft.name,
  }));
}

function readConfig(file: SourceFile): DefinitionDraft[] {
  const config = parseFields(file.path, file.text);
  const agents = [...config.get("agent").entries(), ...config.get("agents").entries()]
    .filter(([, entry]) => !entry.isTrue("disable") && !entry.isTrue("disabled"))
    // An entry with neither only tunes a built-in agent.
    .filter(([, entry]) => entry.text("description", "prompt", "system") !== null);
  if (agents.length === 0) throw new MusterError("it defines no agent");
  return agents.map(([name, entry]) => ({
    ...commonFields(entry),
    ...resolvePrompt(file, entry.text("prompt", "system")),
    name,
    entry,
  }));
}

export const OPENCODE: readonly HostPlace[] = [
  { ...AGENT, pattern: at("{.opencode,.config/opencode}/{agent,agents}/**/*.md"), read: readMarkdown },
  { ...AGENT, pattern: at("{.opencode/,.config/opencode/,}opencode.{json,jsonc}"), read: readConfig },
];
