import { wordSet } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { activationBy, markdownRule } from "../readers/markdown.ts";
import { oneOf } from "../schema.ts";

const MAX_CHARACTERS = 12_000;

const readRule = markdownRule({
  globs: ["globs"],
  isLoose: true,
  activation: activationBy("trigger", {
    always_on: "always",
    glob: "globs",
    model_decision: "on_request",
    manual: "manual",
  }),
});

function read(file: SourceFile): DefinitionDraft[] {
  if (file.text.length <= MAX_CHARACTERS) return readRule(file);
  const kept = file.text.slice(0, MAX_CHARACTERS).split("\n");
  const defect = {
    message: `Windsurf reads ${
      counted(MAX_CHARACTERS, "character")
    } of a rule, and the limit falls on this line`,
    path: file.path,
    line: kept.length,
    quote: kept.at(-1) ?? "",
    breaksLoading: false,
  };
  return readRule(file).map((draft) => ({ ...draft, defects: [defect] }));
}

export const WINDSURF: readonly HostPlace[] = [{
  host: "windsurf",
  kind: "rule",
  pattern: at(".windsurf/rules/**/*.md", ".windsurfrules", "global_rules.md"),
  read,
  schema: {
    keys: wordSet("trigger globs description"),
    values: { trigger: oneOf(wordSet("always_on glob model_decision manual")) },
  },
}];
