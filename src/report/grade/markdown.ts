import { citedBy } from "../../evidence/outcome.ts";
import type { GradeResult } from "../../app/grade/grade_logs.ts";
import { isAlarm, type SessionDigest } from "../../grade/report.ts";
import { worstFirst } from "../../grade/summary.ts";
import { fixed } from "../layout.ts";
import { markdownTable, markdownText as text } from "../markdown.ts";
import { alarmKinds, maskedLine, placeOf, statsLine, tallyOf } from "./wording.ts";

export function gradeMarkdown({ sessions, summary, skipped }: GradeResult): string[] {
  const worst = worstFirst(sessions);
  const overview = markdownTable(
    ["Log", "Agent", "Calls", "Health", "Alarms"],
    worst.map((
      session,
    ) => [
      text(session.source),
      text(session.agent),
      String(session.callCount),
      fixed(session.health),
      text(alarmKinds(session)),
    ]),
  );
  const overTime = markdownTable(
    ["Period", "Sessions", "Health"],
    summary.healthOverTime.map(({ period, sessions, health }) => [period, String(sessions), fixed(health)]),
  );
  return [
    "# muster grade",
    "",
    [`${tallyOf(summary.outcomes)}.`, ...maskedLine(summary)].join(" "),
    ...sessions.length > 1 ? ["", ...overview] : [],
    ...summary.healthOverTime.length > 1 ? ["", "## Health over time", "", ...overTime] : [],
    ...worst.flatMap(sessionSection),
    ...skipped.length > 0
      ? ["", "## Skipped", "", ...skipped.map(({ path, reason }) => `- ${text(path)}: ${text(reason)}`)]
      : [],
  ];
}

function sessionSection(session: SessionDigest): string[] {
  const { source, tasks, pathologies, warnings } = session;
  const rows = tasks.map((task) => {
    const cited = citedBy(task);
    return [
      task.outcome,
      text(task.goal, 100),
      text(task.reason, 160),
      cited ? text(placeOf(cited, source)) : "",
    ];
  });
  const found = pathologies.flatMap((pathology) => [
    `- **${text(pathology.kind)}** (${isAlarm(pathology) ? "alarm" : "note"}): ${
      text(pathology.description)
    }.`,
    ...pathology.locations.map((location) =>
      `  - ${text(placeOf(location, source))}: ${text(location.quote)}`
    ),
  ]);
  return [
    "",
    `## ${text(session.agent)}: ${text(source)}`,
    "",
    [statsLine(session), ...warnings].map((line) => `${text(line)}.`).join(" "),
    ...rows.length > 0 ? ["", ...markdownTable(["Outcome", "Task", "Why", "Where"], rows)] : [],
    ...found.length > 0 ? ["", ...found] : [],
  ];
}
