import type { ShowResult } from "../../app/rank/show.ts";
import { sum, unique } from "../../base/collections.ts";
import type { VerificationResult } from "../../evidence/runs/verification.ts";
import type { Evidence, Fate, FateState, Task, TaskEvent, TaskSummary } from "../../evidence/task.ts";
import { counted, oneLine } from "../../text/plain.ts";
import {
  type Block,
  type Cell,
  code,
  codeBlock,
  type Field,
  fields,
  heading,
  type Item,
  list,
  type Span,
  text,
  title,
  toned,
} from "../document.ts";
import { homePath } from "../home_paths.ts";
import { dollars } from "../layout.ts";
import { costPhrase, duration, minuteOf, outcomeMark, placeOf } from "./phrases.ts";

export const FATE_WORDS: Readonly<Record<FateState, string>> = {
  pending: "not on the default branch yet",
  shipped: "shipped",
  kept: "shipped and kept",
  reworked: "shipped, then mostly rewritten",
  reverted: "shipped, then reverted",
  dropped: "never shipped",
};

export const RUN_MARKS: Readonly<Record<VerificationResult, (check: string) => Span>> = {
  passed: (check) => toned(`✓ ${check}`, "good"),
  failed: (check) => toned(`✗ ${check}`, "bad"),
  error: (check) => toned(`! ${check}`, "warn"),
  unknown: (check) => toned(`? ${check}`, "dim"),
};

const MOST_COMMITS = 8;

export function showReport(result: ShowResult, home: string | null): Block[] {
  const { task, request, events, omittedEvents, delegated, repairs, resume, logExists } = result;
  return [
    title(`Task ${task.id}`),
    text([outcomeMark(task.outcome), " ", task.reason]),
    fields([code(task.id, "accent")], factsOf(result, home)),
    list(
      "Alarms",
      (task.alarms ?? []).map(({ description, locations }) => ({
        mark: toned("!", "bad"),
        text: description,
        details: locations.map(({ line, quote }) => ({ place: line === null ? "" : `line ${line}`, quote })),
      })),
    ),
    heading("The request"),
    text(...request.split(/\n+/).filter((line) => line.trim() !== "")),
    events.length === 0 ? list("The evidence", task.evidence.map(evidenceItem)) : list("What happened", [
      ...courseItems(result),
      ...task.evidence.filter(isFromOutside).map(evidenceItem),
    ]),
    text(
      omittedEvents === 0
        ? null
        : toned(`${counted(omittedEvents, "step")} from the middle left out.`, "dim"),
    ),
    list("Handed to subagents", delegated.map(relatedItem)),
    list("Repaired by", repairs.map(relatedItem)),
    ...resume === null ? [] : [
      heading(logExists ? "Resume the session" : "Resume the session, if its host still has it"),
      codeBlock([resume], "sh"),
    ],
  ];
}

export function factsOf(
  { task, commits, delegated, logExists }: Pick<ShowResult, "task" | "commits" | "delegated" | "logExists">,
  home: string | null = null,
): Field[] {
  const seconds = (Date.parse(task.endedAt ?? "") - Date.parse(task.startedAt ?? "")) / 1000;
  const joined = (separator: string, ...parts: unknown[]): string => parts.filter(Boolean).join(separator);
  const all: Field[] = [
    [
      "when",
      joined(", for ", task.startedAt && `${minuteOf(task.startedAt)} UTC`, seconds > 0 && duration(seconds)),
    ],
    [
      "who",
      joined(", ", task.agent, task.model && `on ${task.model}`, task.person && `run by ${task.person}`),
    ],
    ["where", joined(", on ", task.repository ?? task.project, task.branch)],
    [
      "size",
      task.work === null ? "" : joined(
        ", ",
        counted(task.work.calls, "call"),
        task.work.files && counted(task.work.files, "file"),
        task.work.lines && counted(task.work.lines, "line"),
      ),
    ],
    [
      "commits",
      unique([...task.fate?.commits ?? [], ...commits].map((hash) => hash.slice(0, 7))).slice(0, MOST_COMMITS)
        .join(" "),
    ],
    ["fate", task.fate ? fatePhrase(task.fate) : ""],
    ["cost", costOfTask(task, delegated)],
    ["part of", task.parentTask ?? ""],
    ["repairs", task.follows ?? ""],
    [
      "log",
      joined(
        " ",
        ...placeOf(task).map((place) => homePath(place, home)),
        task.origin === "log" && !logExists && "(not found)",
      ),
    ],
  ];
  return all.filter(([, value]) => value !== "");
}

function fatePhrase({ state, shippedIn, written, shipped, surviving }: Fate): string {
  const lines = shipped === 0
    ? counted(written, "line")
    : `${shipped} of ${counted(written, "line")} shipped, ${surviving} stayed`;
  return `${FATE_WORDS[state]}${shippedIn === null ? "" : ` (in ${shippedIn.slice(0, 7)})`}: ${lines}`;
}

function costOfTask({ cost = null, usage = [] }: Task, delegated: readonly TaskSummary[]): string {
  const handedOn = sum(delegated, (each) => each.cost ?? 0);
  if (usage.length === 0) return "";
  return costPhrase(cost, usage) + (handedOn > 0 ? `, and ${dollars(handedOn)} for its subagents` : "");
}

/** Edits in a row share a line, and the request is not given twice. */
export function courseRows(task: TaskSummary, events: readonly TaskEvent[]): TaskEvent[][] {
  const rows: TaskEvent[][] = [];
  for (
    const event of events.filter(({ kind, line, source }) =>
      kind !== "person" || source || line !== task.line
    )
  ) {
    const last = rows.at(-1);
    if (event.kind === "edit" && last?.[0]?.kind === "edit") last.push(event);
    else rows.push([event]);
  }
  return rows;
}

export function pathInProject(path: string, { project }: TaskSummary): string {
  return project !== null && path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;
}

function courseItems({ task, events }: ShowResult): Item[] {
  const isOneDay = unique(events.flatMap(({ time }) => time?.slice(0, 10) ?? [])).length <= 1;
  return courseRows(task, events).map((row) => {
    const event = row[0]!;
    const at = (
      mark: Span,
    ): Cell => [toned(event.time ? `${minuteOf(event.time).slice(isOneDay ? 11 : 5)} ` : "", "dim"), mark];
    if (event.kind === "edit") {
      return {
        mark: at(toned("edit", "dim")),
        text: row.map(({ text }) => pathInProject(text, task)).join(", "),
      };
    }
    if (event.kind === "run") {
      return {
        mark: at(RUN_MARKS[event.result ?? "unknown"](event.check ?? "run")),
        ...runLines(event.text, event),
      };
    }
    if (event.kind === "commit") {
      return { mark: at(toned("commit", "dim")), text: code(event.text), isClipped: true };
    }
    const mark = toned(
      event.kind === "delegation" ? "subagent" : event.kind,
      event.kind === "person" ? "accent" : "dim",
    );
    return { mark: at(mark), text: event.text };
  });
}

function runLines(
  command: string,
  { quote = "", failures = [], errors = [] }: Pick<TaskEvent, "quote" | "failures" | "errors">,
): Item {
  return {
    text: code(command),
    isClipped: true,
    details: [...failures.map((name) => `failed: ${name}`), ...unique([...errors, quote])]
      .filter(Boolean).map((line) => ({ place: "", quote: oneLine(line) })),
  };
}

/** A review or a revert, which no log shows. */
function isFromOutside({ session }: Evidence): boolean {
  return session === null;
}

function evidenceItem(item: Evidence): Item {
  const mark = RUN_MARKS[item.result](item.kind);
  return item.command === null
    ? { mark, text: item.quote || item.source }
    : { mark, ...runLines(item.command, item) };
}

function relatedItem({ id, agent, goal, outcome, cost }: TaskSummary): Item {
  const about = [agent, typeof cost === "number" && dollars(cost)].filter(Boolean).join(", ");
  return { mark: outcomeMark(outcome), text: [code(id, "accent"), ` ${about}: ${goal}`], isClipped: true };
}
