import { at, BROKEN_STRUCTURE, type Place } from "../host.ts";
import { withImports } from "../readers/imports.ts";
import { markdownAgent, markdownRule } from "../readers/markdown.ts";

const host = "gemini-cli";

export const GEMINI: readonly Place[] = [
  {
    host,
    kind: "agent",
    pattern: at(".gemini/agents/**/*.md"),
    read: markdownAgent("required name"),
    withoutDescription: "skips",
    fatalFaults: BROKEN_STRUCTURE,
  },
  { host, kind: "rule", pattern: /\/(?:\.gemini\/)?GEMINI\.[mM][dD]$/, read: withImports(markdownRule()) },
];
