/** One session in full, for the terminal. */
import { citedBy } from "../../evidence/outcome.ts";
import type { Outcome, Task } from "../../evidence/task.ts";
import { isAlarm, type Pathology, type SessionDigest } from "../../grade/report.ts";
import { oneLine } from "../../text/plain.ts";
import { wrap } from "../layout.ts";
import type { Style } from "../style.ts";
import { placeOf, statsLine } from "./wording.ts";

const MARKS: Readonly<Record<Outcome, string>> = {
  passed: "✓",
  failed: "✗",
  partial: "~",
  abandoned: "✗",
  unknown: "?",
};
const INDENT = " ".repeat(14);

export function sessionLines(session: SessionDigest, style: Style): string[] {
  const { agent, model, endedAt, source, tasks, pathologies, warnings } = session;
  const about = [model, endedAt?.slice(0, 10), session.parent && "subagent"].filter(Boolean).join(" · ");
  return [
    `${style.bold(oneLine(agent, 60))}  ${style.dim(oneLine(about))}`,
    style.dim(oneLine(source)),
    "",
    ...tasks.length === 0
      ? ["  No tasks: nothing was changed or verified."]
      : tasks.flatMap((task) => taskLines(task, style, source)),
    ...pathologies.toSorted((a, b) => b.severity - a.severity).flatMap((
      found,
    ) => ["", ...pathologyLines(found, style, source)]),
    "",
    ...warnings.map((warning) => style.warn(`  ${oneLine(warning, 300)}.`)),
    ...wrap(oneLine(statsLine(session)), style.width, "  ").map(style.dim),
  ];
}

/** `own` is the log whose lines need no file name. */
export function taskLines(task: Task, style: Style, own?: string): string[] {
  const paint = {
    passed: style.good,
    failed: style.bad,
    partial: style.warn,
    abandoned: style.bad,
    unknown: style.dim,
  }[task.outcome];
  const room = style.width - INDENT.length;
  const cited = citedBy(task);
  const place = cited ? oneLine(placeOf(cited, own)) : "";
  const isShort = place.length < room / 2;
  const command = oneLine(cited?.command ?? "", isShort ? room - place.length - 2 : room);
  return [
    `  ${paint(`${MARKS[task.outcome]} ${task.outcome.padEnd(9)}`)} ${oneLine(task.goal, room)}`,
    INDENT + oneLine(task.reason, room),
    ...(isShort ? [`${place}  ${command}`.trim()] : [command, place]).filter(Boolean).map((line) =>
      INDENT + style.dim(line)
    ),
  ];
}

export function pathologyLines(found: Pathology, style: Style, own?: string): string[] {
  const label = isAlarm(found) ? style.bad(`! ${found.kind}`) : style.dim(`· ${found.kind} (note)`);
  const quotes = found.locations.slice(0, isAlarm(found) ? 3 : 1).flatMap((location) => {
    const place = oneLine(placeOf(location, own));
    const room = style.width - 4;
    if (place.length < room / 2) {
      return [`    ${style.dim(place)}  ${oneLine(location.quote, room - place.length - 2)}`];
    }
    return [`    ${oneLine(location.quote, room)}`, `    ${style.dim(place)}`];
  });
  return [
    `  ${label}`,
    ...wrap(`${oneLine(found.description, 400)}.`, style.width, "    "),
    ...quotes,
    ...isAlarm(found) ? wrap(found.help, style.width, "    ").map(style.accent) : [],
  ];
}
