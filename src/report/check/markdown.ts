import type { CheckResult } from "../../app/check/run_check.ts";
import type { Finding } from "../../check/finding.ts";
import { fixed } from "../layout.ts";
import { markdownTable, markdownText } from "../markdown.ts";
import { byRule, inventory, mainDomains, omissions, verdictDetail } from "./summary.ts";

/** A comment on a pull request holds 65,536 characters. */
const SHORT_LIST = 15;
const SHORT_LOCATIONS = 4;

export function checkMarkdown(result: CheckResult, showsAll: boolean = false): string[] {
  return [
    `# muster check: ${result.pass ? "PASS" : "FAIL"}`,
    "",
    `Checked ${inventory(result)}: ${verdictDetail(result)}.`,
    ...checkMarkdownSections(result, showsAll),
  ];
}

/** The report below its heading and verdict. */
export function checkMarkdownSections(result: CheckResult, showsAll: boolean = false): string[] {
  const limit = showsAll ? Infinity : SHORT_LIST;
  const agents = result.agents.toSorted((a, b) => a.score - b.score).map((agent) => [
    markdownText(agent.definition.id),
    agent.definition.kind,
    markdownText(mainDomains(agent)),
    fixed(agent.score),
  ]);
  const overlaps = result.overlaps.map((overlap) => [
    markdownText(overlap.members.map((member) => member.definition.id).join(", ")),
    ...[overlap.score, overlap.jaccard, overlap.promptSimilarity].map((score) => fixed(score)),
    markdownText(overlap.sharedTerms.join(", ")),
  ]);
  const skipped = result.skipped.map(({ path, reason }) => [markdownText(path), markdownText(reason)]);
  const section = (title: string, columns: string[], rows: string[][]): string[] =>
    rows.length === 0 ? [] : [
      "",
      `## ${title}`,
      "",
      ...markdownTable(columns, rows.slice(0, limit)),
      ...more(rows.length - limit),
    ];
  return [
    ...omissions(result).flatMap((line) => ["", `${markdownText(line)}.`]),
    ...byRule(result.findings).flatMap((group) => ruleSection(group, limit)),
    ...section(
      "Overlaps",
      ["Pair", "Score", "Domain Jaccard", "Prompt similarity", "Shared terms"],
      overlaps,
    ),
    ...section("Definitions", ["Definition", "Kind", "Domains", "Score"], agents),
    ...section("Skipped", ["File", "Reason"], skipped),
  ];
}

function ruleSection(group: readonly Finding[], limit: number): string[] {
  const { severity, rule, help } = group[0]!;
  const shownLocations = limit === Infinity ? Infinity : severity === "info" ? 0 : SHORT_LOCATIONS;
  const items = group.slice(0, limit).flatMap(({ message, locations }) => [
    `- ${markdownText(message)}`,
    ...locations.slice(0, shownLocations).map(({ path, line, quote }) =>
      `  - ${markdownText(`${path}:${line}`)}${quote === "" ? "" : `: ${markdownText(quote, 160)}`}`
    ),
  ]);
  return ["", `## ${rule} (${severity})`, "", help, "", ...items, ...more(group.length - limit)];
}

function more(hidden: number): string[] {
  return hidden > 0 ? ["", `And ${hidden} more: \`--all\` lists them.`] : [];
}
