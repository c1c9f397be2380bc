import type { Definition, Passage } from "../definitions/definition.ts";

/** A definition to probe, with how strongly it claims each domain, from 0 to 1. */
export interface Subject {
  readonly definition: Definition;
  readonly domains: ReadonlyMap<string, number>;
}

/** The whole of a definition as a system prompt. A skill that it names is given in full, as its host does. */
export function systemPrompt(definition: Definition, team: readonly Definition[]): string {
  const skills = definition.skills.map(({ text }) => {
    const named = team.find((other) => other.kind === "skill" && other.name === text.trim());
    return named === undefined ? `- ${text.trim()}` : `## ${named.name}\n\n${joined(named.body)}\n`;
  });
  const rules = definition.rules.map(({ text }) => `- ${text.trim()}`);
  const role = definition.description === null ? "" : `Your role: ${definition.description.text.trim()}`;
  const parts = [role, joined(definition.body), section("Skills", skills), section("Rules", rules)];
  return parts.filter((part) => part !== "").join("\n\n") || `You are ${definition.name}.`;
}

function joined(passages: readonly Passage[]): string {
  return passages.map((passage) => passage.text.trim()).join("\n\n").trim();
}

function section(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `# ${title}\n\n${items.join("\n")}`;
}
