import { MusterError } from "../../base/errors.ts";
import { at, type DefinitionDraft, type HostPlace, type SourceFile } from "../host.ts";
import { joined, present } from "../readers/common.ts";
import { parseFields } from "../syntax/documents.ts";

function readCrew({ path, text }: SourceFile): DefinitionDraft[] {
  const crew = parseFields(path, text).entries().filter(([, entry]) =>
    entry.has("role") && entry.has("goal")
  );
  if (crew.length === 0) throw new MusterError("no entry has a role and a goal");
  return crew.map(([name, entry]) => ({
    name,
    entry,
    description: joined(entry.text("role"), entry.text("goal")),
    body: present(entry.text("backstory")),
  }));
}

export const CREWAI: readonly HostPlace[] = [
  { host: "crewai", kind: "agent", pattern: at("config/agents.{yaml,yml}"), read: readCrew },
];
