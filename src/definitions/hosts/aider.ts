import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { isDocumentation, stemOf } from "../names.ts";
import { resolvePrompt } from "../readers/common.ts";
import { markdownRule } from "../readers/markdown.ts";
import { parseFields } from "../syntax/documents.ts";

/** Aider loads the files that `read:` names. Source code among them is context, not instruction. */
function readConfig(file: SourceFile): DefinitionDraft[] {
  const named = parseFields(file.path, file.text).list("read")
    .filter(({ text }) => /\.(?:md|txt|rst)$|^[^.]+$/i.test(text) && !isDocumentation(text));
  if (named.length === 0) throw new MusterError("its read: names no file of conventions");
  return named.map((reference) => ({
    name: stemOf(reference.text),
    ...resolvePrompt(file, { ...reference, text: `file://${reference.text}` }),
  }));
}

export const AIDER: readonly HostPlace[] = [
  { host: "aider", kind: "rule", pattern: at(".aider.conf.{yml,yaml}"), read: readConfig },
  { host: "aider", kind: "rule", pattern: /\/CONVENTIONS\.md$/, read: markdownRule() },
];
