import { MusterError } from "../../base/errors.ts";
import type { Activation } from "../definition.ts";
import { splitGlobs } from "../globs.ts";
import type { DefinitionDraft, Reader, SourceFile } from "../host.ts";
import { readsAsPrompt, stemOf } from "../names.ts";
import { namesIn } from "../schema.ts";
import type { Fields } from "../syntax/fields.ts";
import { type MarkdownFile, parseMarkdown } from "../syntax/frontmatter.ts";
import { commonFields, missingName, present } from "./common.ts";

/** What a host knows a definition by: its `name` field, which all or some of its hosts insist on, or its file. */
type Identity = "name" | "required name" | "expected name" | "file";

const EDITING_TOOL = /^(?:\*|(?:Multi|Notebook)?Edit|Write|write_file|replace|edit(?:Files|\/.*)?)$/;

export function markdownAgent(identity: Identity): Reader {
  return (file) => {
    const markdown = parseMarkdown(file.path, file.text);
    const { fields, hasFrontmatter } = markdown;
    if (!hasFrontmatter && !readsAsPrompt(file.text)) {
      throw new MusterError("it has no frontmatter and does not read as a prompt");
    }
    if (fields.isTrue("disable") || fields.isTrue("disabled")) throw new MusterError("it is disabled");
    const name = identity === "file" ? null : fields.string("name");
    const lacksName = identity === "required name" && name === null && hasFrontmatter;
    return [{
      ...markdownDraft(markdown, name ?? stemOf(file.path)),
      skills: fields.list("skills").flatMap((list) =>
        list.text.split(",").map((text) => ({ ...list, text: text.trim() }))
      ),
      rules: fields.list("rules"),
      defects: lacksName ? [missingName(file, true)] : [],
      canEdit: canEdit(fields),
    }];
  };
}

/** Hosts limit an agent in many ways. Any of them that muster cannot read is taken to forbid edits. */
function canEdit(fields: Fields): boolean {
  const namesEditor = (key: string): boolean =>
    namesIn(fields.get(key).value).some((tool) => EDITING_TOOL.test(tool));
  const isLimited = fields.has("excludedTools", "permission", "permissions", "hooks") ||
    namesEditor("disallowedTools") ||
    fields.isTrue("readonly") || fields.string("permissionMode") === "plan";
  if (isLimited) return false;
  return !fields.has("tools") || namesEditor("tools");
}

export function markdownSkill(identity: Identity): Reader {
  return (file) => {
    const markdown = parseMarkdown(file.path, file.text);
    const { fields, hasFrontmatter } = markdown;
    if (identity === "file" && !fields.has("description")) throw new MusterError("it is no SKILL.md");
    const name = fields.string("name");
    const lacksName = name === null && hasFrontmatter && identity.endsWith(" name");
    return [{
      ...markdownDraft(markdown, name ?? (identity === "file" ? stemOf(file.path) : file.folderName)),
      defects: lacksName ? [missingName(file, identity === "required name")] : [],
    }];
  };
}

export function markdownCommand(file: SourceFile): DefinitionDraft[] {
  const draft = markdownDraft(parseMarkdown(file.path, file.text), stemOf(file.path));
  // A command without a description is written for a person to type.
  return [{ ...draft, isManual: draft.isManual || draft.description === null }];
}

interface RuleSyntax {
  /** The fields that may hold its globs. */
  readonly globs?: readonly string[];
  /** When it loads, where its fields say so. Otherwise: for its globs if it has any, else always. */
  activation?(fields: Fields, hasGlobs: boolean): Activation | undefined;
  /** Whether the host reads frontmatter with a loose parser of its own, so that bad YAML is no fault. */
  readonly isLoose?: boolean;
  /** Why a file with none of those fields is taken for no rule at all. */
  readonly withoutFields?: string;
}

export function markdownRule(syntax: RuleSyntax = {}): Reader {
  return (file) => {
    const markdown = parseMarkdown(file.path, file.text);
    const { fields } = markdown;
    const globs = (syntax.globs ?? []).flatMap((name) => fields.list(name)).flatMap(({ text }) =>
      splitGlobs(text)
    );
    if (syntax.withoutFields !== undefined && !fields.has("alwaysApply", ...syntax.globs ?? [])) {
      throw new MusterError(syntax.withoutFields);
    }
    const activation = syntax.activation?.(fields, globs.length > 0) ??
      (globs.length > 0 ? "globs" : "always");
    return [{
      ...markdownDraft(markdown, stemOf(file.path)),
      activation,
      globs: activation === "globs" ? globs : [],
      faults: markdown.faults.filter((fault) => !syntax.isLoose || fault.kind === "fence"),
    }];
  };
}

/** An `activation` for hosts that name it in one field. */
export function activationBy(field: string, modes: Record<string, Activation>): RuleSyntax["activation"] {
  const byName = new Map(Object.entries(modes));
  return (fields) => byName.get(fields.string(field)?.toLowerCase() ?? "");
}

export function markdownDraft({ fields, body, faults }: MarkdownFile, name: string): DefinitionDraft {
  return {
    ...commonFields(fields),
    name,
    body: present(body),
    faults,
    isManual: fields.isTrue("disable-model-invocation"),
  };
}
