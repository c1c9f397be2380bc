/** Phrases that the terminal and Markdown reports share. */
import type { Outcome } from "../../evidence/task.ts";
import { isAlarm, type SessionDigest } from "../../grade/report.ts";
import type { GradeSummary } from "../../grade/summary.ts";
import { counted } from "../../text/plain.ts";
import { fixed, percent } from "../layout.ts";

export function tallyOf(outcomes: Readonly<Record<Outcome, number>>): string {
  const parts = Object.entries(outcomes).filter(([, tasks]) => tasks > 0);
  const total = parts.reduce((sum, [, tasks]) => sum + tasks, 0);
  return total === 0
    ? "No tasks"
    : `${counted(total, "task")}: ${parts.map(([outcome, tasks]) => `${tasks} ${outcome}`).join(", ")}`;
}

export function maskedLine({ maskedFailures }: GradeSummary): string[] {
  return maskedFailures === 0 ? [] : [
    `${counted(maskedFailures, "failing run")} ${
      maskedFailures === 1 ? "was" : "were"
    } logged as successful, behind a pipe or the like.`,
  ];
}

/** A line of the session's own log needs no file name. */
export function placeOf({ source, line }: { source: string; line: number | null }, own?: string): string {
  if (source === own) return line === null ? "" : `line ${line}`;
  return line === null ? source : `${source}:${line}`;
}

export function statsLine({ callCount, toolCalls, health, regime, replayedCalls }: SessionDigest): string {
  const tools = Object.entries(toolCalls.toolCounts).sort((a, b) => b[1] - a[1]).slice(0, 4).map((
    [tool, uses],
  ) => `${tool} ${uses}`);
  return [
    `health ${health === null ? "unknown" : `${fixed(health)} (${regime})`}`,
    `${counted(callCount, "call")}${tools.length > 0 ? ` (${tools.join(", ")})` : ""}`,
    ...toolCalls.successRate === null ? [] : [`${percent(toolCalls.successRate)} succeeded`],
    ...replayedCalls === 0 ? [] : [`${replayedCalls} more counted in an earlier log`],
  ].join(" · ");
}

export function alarmKinds({ pathologies }: SessionDigest): string {
  return [...new Set(pathologies.filter(isAlarm).map(({ kind }) => kind))].join(" ");
}
