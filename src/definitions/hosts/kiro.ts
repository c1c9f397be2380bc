import { wordSet } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { stemOf } from "../names.ts";
import { commonFields, resolvePrompt } from "../readers/common.ts";
import { activationBy, markdownAgent, markdownRule } from "../readers/markdown.ts";
import { oneOf } from "../schema.ts";
import { parseFields } from "../syntax/documents.ts";

const host = "kiro";
const AGENT = { host, kind: "agent", withoutDescription: "guesses" } as const;

function readJson(file: SourceFile): DefinitionDraft[] {
  const fields = parseFields(file.path, file.text);
  if (!fields.has("name", "description", "prompt")) {
    throw new MusterError("it has no name, description or prompt");
  }
  const name = fields.string("name") ?? stemOf(file.path);
  return [{ ...commonFields(fields), ...resolvePrompt(file, fields.text("prompt")), name }];
}

export const KIRO: readonly HostPlace[] = [
  { ...AGENT, pattern: at(".kiro/agents/**/*.json"), read: readJson },
  { ...AGENT, pattern: at(".kiro/agents/**/*.md"), read: markdownAgent("name") },
  {
    host,
    kind: "rule",
    pattern: at(".kiro/steering/**/*.md"),
    read: markdownRule({
      globs: ["fileMatchPattern"],
      activation: activationBy("inclusion", { always: "always", auto: "on_request", manual: "manual" }),
    }),
    schema: {
      keys: wordSet("inclusion fileMatchPattern"),
      values: { inclusion: oneOf(wordSet("always fileMatch manual auto")) },
    },
  },
];
