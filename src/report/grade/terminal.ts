import type { GradeResult } from "../../app/grade/grade_logs.ts";
import { count } from "../../base/collections.ts";
import { isAlarm, type SessionDigest } from "../../grade/report.ts";
import { badTasks, type HealthPoint, worstFirst } from "../../grade/summary.ts";
import { counted, oneLine } from "../../text/plain.ts";
import { fixed, table } from "../layout.ts";
import type { Style } from "../style.ts";
import { pathologyLines, sessionLines, taskLines } from "./session.ts";
import { alarmKinds, maskedLine, tallyOf } from "./wording.ts";

const MOST_ROWS = 20;
const MOST_EXAMPLES = 5;
const BARS = "▁▂▃▄▅▆▇█";

export function gradeTerminal({ sessions, summary }: GradeResult, style: Style): string[] {
  const ids = new Set(sessions.map(({ id }) => id));
  const roots = count(sessions, ({ parent }) => parent === null || !ids.has(parent));
  const alarms = Object.values(summary.alarms).reduce((a, b) => a + b, 0);
  const headline = [
    style.bold(`${tallyOf(summary.outcomes)}. ${alarms === 0 ? "No alarms" : counted(alarms, "alarm")}.`),
    ...maskedLine(summary),
  ];
  if (roots <= 1) {
    return [...headline, ...sessions.flatMap((session) => ["", ...sessionLines(session, style)])];
  }

  const worst = worstFirst(sessions);
  const unsound = worst.flatMap(({ tasks }) => tasks).filter(({ outcome }) =>
    outcome !== "passed" && outcome !== "unknown"
  );
  const loudest = worst.flatMap(({ pathologies }) => pathologies.filter(isAlarm)).sort((a, b) =>
    b.severity - a.severity
  );
  const warned = sessions.flatMap(({ source, warnings }) =>
    warnings.map((warning) => `  ${oneLine(source)}: ${oneLine(warning, 200)}.`)
  );
  const section = <T>(title: string, items: readonly T[], lines: (item: T) => string[]): string[] => {
    const extent = items.length > MOST_EXAMPLES ? ` (${MOST_EXAMPLES} of ${items.length})` : "";
    return items.length === 0
      ? []
      : ["", style.bold(title + extent), ...items.slice(0, MOST_EXAMPLES).flatMap(lines)];
  };
  return [
    ...headline,
    "",
    ...sessionTable(worst, style),
    ...section("Work that did not hold up", unsound, (task) => taskLines(task, style)),
    ...section("Alarms", loudest, (alarm) => pathologyLines(alarm, style)),
    ...section("Not read in full", warned, (line) => [line]),
    ...healthLines(summary.healthOverTime, style),
    "",
    style.dim(
      `${counted(summary.sessions, "session")}, ${
        counted(summary.calls, "call")
      }. Name one log to see it in full; --json has everything.`,
    ),
  ];
}

function sessionTable(sessions: readonly SessionDigest[], style: Style): string[] {
  const rows = sessions.slice(0, MOST_ROWS).map((session) => {
    const passed = count(session.tasks, ({ outcome }) => outcome === "passed");
    const bad = badTasks(session);
    return [
      oneLine(session.source.split(/[\\/]/).at(-1)!.replace(/^rollout-/, ""), 22),
      oneLine(session.agent, 16),
      session.endedAt?.slice(0, 10) ?? "-",
      String(passed),
      bad === 0 ? "0" : style.bad(String(bad)),
      String(session.tasks.length - passed - bad),
      fixed(session.health),
      style.bad(oneLine(alarmKinds(session), Math.max(18, style.width - 82))),
    ];
  });
  const columns = ["log", "agent", "date", "held", "did not", "unknown", "health", "alarms"]
    .map((title, index) => ({ title, align: index >= 3 && index <= 6 ? "right" : "left" } as const));
  const hidden = sessions.length - rows.length;
  return [
    ...table(columns, rows, style),
    ...hidden > 0 ? [style.dim(`… and ${hidden} more, none worse`)] : [],
  ];
}

function healthLines(points: readonly HealthPoint[], style: Style): string[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return [];
  const bars = points.slice(-60).map(({ health }) => BARS[Math.round(health * (BARS.length - 1))]).join("");
  return [
    "",
    `${style.bold("Health over time")}  ${first.period} ${fixed(first.health)} ${style.accent(bars)} ${
      fixed(last.health)
    } ${last.period}`,
  ];
}
