/** The formats of agent-evals, which belong to no host. */
import { MusterError } from "../../base/errors.ts";
import type { Passage } from "../definition.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { stemOf } from "../names.ts";
import { commonFields, present } from "../readers/common.ts";
import { markdownDraft } from "../readers/markdown.ts";
import { parseFields } from "../syntax/documents.ts";
import type { Fields } from "../syntax/fields.ts";
import { parseMarkdown } from "../syntax/frontmatter.ts";

const MIN_TEXT_LENGTH = 20;
const PROMPT_FIELDS = ["system_prompt", "instructions", "prompt", "system", "content"];

/** The files of a folder that is one agent, each list in order of preference. */
export const FOLDER_FILES = {
  prompt: ["agent.md", "system_prompt.md", "instructions.md", "agent.txt", "prompt.md"],
  skills: ["skills.md", "skill.md"],
  rules: ["rules.md", "rule.md"],
} as const;

const AGENT = { host: "generic", kind: "agent", isPortable: true } as const;

export const GENERIC_DATA: HostPlace = { ...AGENT, pattern: at("*.{yaml,yml,json}"), read: readData };
export const GENERIC_TEXT: HostPlace = { ...AGENT, pattern: at("*.{md,markdown,txt}"), read: readText };

/** The place of a folder's prompt file, given the names of the lists that lie beside it. */
export function folderAgent(lists: { readonly skills?: string; readonly rules?: string }): HostPlace {
  function read(file: SourceFile): DefinitionDraft[] {
    const bulletsIn = (name?: string): Passage[] =>
      name === undefined ? [] : bullets(file.neighbours.read(name));
    return readText(file).map((draft) => ({
      ...draft,
      name: file.folderName,
      skills: [...draft.skills ?? [], ...bulletsIn(lists.skills)],
      rules: [...draft.rules ?? [], ...bulletsIn(lists.rules)],
    }));
  }
  return { ...GENERIC_TEXT, read };
}

function readData({ path, text }: SourceFile): DefinitionDraft[] {
  const fields = parseFields(path, text);
  const body = present(fields.text(...PROMPT_FIELDS));
  if (body.length === 0) throw new MusterError(`it has no prompt (${PROMPT_FIELDS.join(", ")})`);
  return [{ ...commonFields(fields), ...listsOf(fields), name: fields.string("id") ?? stemOf(path), body }];
}

function readText({ path, text }: SourceFile): DefinitionDraft[] {
  if (text.trim().length < MIN_TEXT_LENGTH) throw new MusterError("it is too short to be a prompt");
  const markdown = parseMarkdown(path, text);
  const { fields } = markdown;
  if (fields.has("globs", "alwaysApply", "applyTo", "trigger") && !fields.has("name")) {
    throw new MusterError("it is a rule, outside any host's folder");
  }
  // With a description it is written for a host, which would know it by its name.
  const name = fields.has("description") ? fields.string("name") : null;
  return [{ ...markdownDraft(markdown, name ?? stemOf(path)), ...listsOf(fields) }];
}

function listsOf(fields: Fields): Pick<DefinitionDraft, "skills" | "rules"> {
  return {
    skills: fields.list(fields.has("skills") ? "skills" : "domain_tags"),
    rules: fields.list("rules"),
  };
}

function bullets(list: Passage): Passage[] {
  return list.text.split("\n").flatMap((line, index) => {
    const text = /^(?:[-*+]|\d+[.)])\s(.+)/.exec(line.trim())?.[1]?.trim();
    return text === undefined ? [] : [{ ...list, text, line: list.line + index }];
  });
}
