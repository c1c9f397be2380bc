import { MusterError } from "../../base/errors.ts";
import { domainName } from "../../domains/taxonomy.ts";
import type { Defect, Passage } from "../definition.ts";
import type { DefinitionDraft, Reader, SourceFile } from "../host.ts";
import type { Fields } from "../syntax/fields.ts";

/** The fields that mean the same in every format. */
export function commonFields(
  fields: Fields,
): Pick<DefinitionDraft, "id" | "title" | "description" | "declaredDomains" | "fields"> {
  const declared = ["domains", "claimed_domains", "domain_tags"]
    .flatMap((name) => fields.list(name))
    .flatMap((passage) => passage.text.split(/[,;]/));
  return {
    fields,
    id: fields.string("id", "name") ?? undefined,
    title: fields.string("name"),
    description: joined(fields.text("description"), fields.text("when_to_use")),
    declaredDomains: [...new Set(declared.map(domainName))].filter(Boolean),
  };
}

/** `isFatal`: its host drops it. Otherwise only some of the hosts that share its folder do. */
export function missingName({ path, text }: SourceFile, isFatal: boolean): Defect {
  const message = path.endsWith(".toml")
    ? "It has no name"
    : isFatal
    ? "The frontmatter has no name"
    : "It has no name, without which Gemini CLI and OpenCode drop it";
  return { message, path, line: 1, quote: text.split("\n", 1).join(""), breaksLoading: isFatal };
}

export function joined(first: Passage | null, second: Passage | null): Passage | null {
  if (first === null || second === null || first.text === second.text) return first ?? second;
  return { ...first, text: `${first.text}\n${second.text}`, keepsLines: false };
}

export function present(...passages: (Passage | null)[]): Passage[] {
  return passages.filter((passage) => passage !== null).filter((passage) => passage.text.trim() !== "");
}

/** A prompt that may be given as `file://path` or `{file:path}`. One that cannot be read is a defect. */
export function resolvePrompt(
  file: SourceFile,
  prompt: Passage | null,
): Pick<DefinitionDraft, "body" | "defects"> {
  if (prompt === null) return { body: [] };
  const embedded = /\{file:([^{}\n]+)\}/g;
  const isLink = prompt.text.startsWith("file://");
  const references = isLink
    ? [prompt.text.slice("file://".length)]
    : [...prompt.text.matchAll(embedded)].map((match) => match[1]!);
  const body = isLink ? [] : present({ ...prompt, text: prompt.text.replace(embedded, "") });
  const defects: Defect[] = [];
  for (const reference of new Set(references)) {
    try {
      body.push(file.neighbours.read(reference.trim()));
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      const message = `The prompt file ${reference} was not read: ${error.message}`;
      defects.push({
        message,
        path: prompt.path,
        line: prompt.line,
        quote: prompt.text,
        breaksLoading: false,
      });
    }
  }
  return { body, defects };
}

/** A reader for a file that looks like a definition but that its host passes over. */
export function refuse(reason: string): Reader {
  return () => {
    throw new MusterError(reason);
  };
}
