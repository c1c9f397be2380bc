/** One task in full, as `muster show` gives it. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReportTask } from "../../../app/report/report.ts";
import type { Story } from "../../../app/report/stories.ts";
import { count, unique } from "../../../base/collections.ts";
import type { Alarm, Evidence, Quotation, Standing, TaskEvent } from "../../../evidence/task.ts";
import { counted, oneLine } from "../../../text/plain.ts";
import { dollars } from "../../layout.ts";
import { minuteOf } from "../../rank/phrases.ts";
import { courseRows, factsOf, pathInProject, RUN_MARKS } from "../../rank/show.ts";
import type { Explorer } from "../figures.ts";
import { alarmBadges, Folded, OpenBadge, OutcomeBadge, requestTitle, ToTask, Words } from "../parts.tsx";
import { addressOf, type PageView } from "../view.ts";

const STANDING_NOTES: Readonly<Record<Standing, string | null>> = {
  decisive: null,
  superseded: "replaced by a later run",
  stale: "edits came after it",
  baseline: "not the task's doing",
  excused: "not caused by the change",
  doubtful: "perhaps not caused by the change",
  inconclusive: "no evidence either way",
};

const MOST_EVIDENCE = 3;

interface TaskPageProps {
  readonly explorer: Explorer;
  readonly view: PageView;
  readonly task: ReportTask;
  /** Null where the page had no room for it. */
  readonly story: Story | null;
  copy(text: string): Promise<void>;
}

export function TaskPage({ explorer, view, task, story, copy }: TaskPageProps): VNode {
  const { evidence = [], commits = [], usage = [], logExists = true, resume = null } = story ?? {};
  const delegated = explorer.delegatedBy(task);
  const facts = factsOf({ task: { ...task, usage, evidence }, commits, delegated, logExists });
  const related: [string, readonly ReportTask[]][] = [
    ["Handed to subagents", delegated],
    ["Repaired by", explorer.data.tasks.filter(({ follows }) => follows === task.id)],
  ];
  const alarms = task.alarms ?? [];
  const gravestFirst = evidence.toReversed().sort((a, b) => weightOf(b) - weightOf(a));
  const [title, request] = [requestTitle(task.goal, 120), story?.request ?? task.goal];
  const isInAlarm = (item: Evidence): boolean => isRed(item) && alarms.some((alarm) => cites(alarm, item));
  const remaining = gravestFirst.filter((item) => !isInAlarm(item));
  return (
    <article class="task">
      <p class="choices">
        <a href={addressOf(view, { task: undefined })}>← Back to the tasks</a>
      </p>
      <section>
        <h2 id="task-title" tabindex={-1}>{title}</h2>
        <p class="verdict">
          <OutcomeBadge outcome={task.outcome} /> {task.reason}
        </p>
        {task.attention && (
          <p>
            <OpenBadge kind={task.attention.kind} /> {task.attention.summary === task.reason
              ? "Nothing since has put it right."
              : task.attention.summary}
          </p>
        )}
        <dl>
          {[["id", task.id] as const, ...facts].map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                {label !== "id" && typeof value === "string" && explorer.byId.has(value)
                  ? (
                    <ToTask view={view} id={value}>
                      {oneLine(explorer.byId.get(value)!.goal, 100) || value}
                    </ToTask>
                  )
                  : <Words cell={value} />}
              </dd>
            </div>
          ))}
        </dl>
        {resume !== null && <Resume command={resume} copy={copy} />}
        {story === null && (
          <p class="note">
            This page has no timeline for it: run <code>muster show {task.id}</code>.
          </p>
        )}
      </section>
      <ListSection
        title="Alarms"
        items={alarms.map((alarm, at) => (
          <AlarmItem key={at} alarm={alarm} earlier={alarms.slice(0, at)} evidence={gravestFirst} />
        ))}
      />
      <ListSection
        title="The request"
        items={request === title || request === "" ? [] : [<li key="" class="words">{request}</li>]}
      />
      {remaining.length > 0 && (
        <section>
          <h3>{remaining.length < evidence.length ? "Other evidence" : "The evidence"}</h3>
          <Folded
            shown={Math.max(MOST_EVIDENCE, count(remaining, isRed))}
            items={remaining.map((item, at) => (
              <li key={at}>
                <EvidenceItem item={item} />
              </li>
            ))}
          />
        </section>
      )}
      {related.map(([heading, tasks]) => (
        <ListSection
          key={heading}
          title={heading}
          items={tasks.map((each) => (
            <li key={each.id}>
              <OutcomeBadge outcome={each.outcome} /> {alarmBadges(explorer.alarmsOf(each))}{" "}
              <ToTask view={view} id={each.id}>{each.agent}: {requestTitle(each.goal, 140)}</ToTask>{" "}
              <span class="note">{typeof each.cost === "number" && dollars(each.cost)}</span>
            </li>
          ))}
        />
      ))}
      {story !== null && (
        <ListSection
          title="What happened"
          kind="timeline"
          items={timelineOf(task, story)}
        />
      )}
    </article>
  );
}

function isRed({ result, standing }: Evidence): boolean {
  return result === "failed" && standing === "decisive";
}

/** What decided the outcome comes first, and what says nothing last. */
function weightOf(item: Evidence): number {
  return isRed(item) ? 3 : item.standing === "decisive" ? 2 : Number(item.standing !== "inconclusive");
}

function cites({ locations }: Alarm, place: Pick<Quotation, "source" | "line">): boolean {
  return locations.some(({ source, line }) => source === place.source && line === place.line);
}

function ListSection(
  { title, items, kind = "rows" }: { title: string; items: readonly VNode[]; kind?: string },
): VNode | null {
  return items.length === 0 ? null : (
    <section>
      <h3>{title}</h3>
      <ul class={kind}>{items}</ul>
    </section>
  );
}

function Resume({ command, copy }: { command: string; copy: TaskPageProps["copy"] }): VNode {
  const [state, setState] = useState("");
  const onClick = (): Promise<void> =>
    copy(command).then(() => setState("Copied"), () => setState("Select the command to copy it"));
  return (
    <p class="resume">
      <code>{command}</code>
      <button type="button" onClick={onClick}>Copy to resume</button>
      <span class="note" role="status">{state}</span>
    </p>
  );
}

/** A claim stands beside the run that contradicts it. */
function AlarmItem(
  { alarm: { kind, description, locations }, earlier, evidence }: {
    alarm: Alarm;
    earlier: readonly Alarm[];
    evidence: readonly Evidence[];
  },
): VNode {
  const isClaim = kind === "CONTRADICTED_CLAIM";
  const shown = ({ source, line, quote }: Quotation, at: number): VNode => {
    if (!isClaim && earlier.some((alarm) => cites(alarm, { source, line }))) {
      return <p key={at} class="note">line {line}, as above</p>;
    }
    const run = evidence.find((item) =>
      item.command !== null && item.source === source && item.line === line
    );
    return (
      <div key={at}>
        {isClaim && <h4>{at === 0 ? "The agent said" : "The run showed"}</h4>}
        {run ? <EvidenceItem item={run} /> : (
          <>
            <p class="note">{line !== null && `line ${line}`}</p>
            <pre>{quote}</pre>
          </>
        )}
      </div>
    );
  };
  return (
    <li>
      <p>
        {alarmBadges([{ kind }])} {description}
      </p>
      <div class={isClaim ? "halves claim" : undefined}>{locations.map(shown)}</div>
    </li>
  );
}

function EvidenceItem({ item }: { item: Evidence }): VNode {
  const remarks = [
    item.line !== null && `line ${item.line}`,
    STANDING_NOTES[item.standing],
    item.masked && item.result === "failed" && "the exit code hid it",
  ];
  return (
    <Run command={item.step ?? item.command} output={item}>
      <Words cell={RUN_MARKS[item.result](item.kind)} />{" "}
      <span class="note">{remarks.filter(Boolean).join(" · ")}</span>
    </Run>
  );
}

function Run(
  { command, output: { quote = "", failures = [], errors = [], result }, children }: {
    command: string | null;
    output: Pick<TaskEvent, "quote" | "failures" | "errors" | "result">;
    children: ComponentChildren;
  },
): VNode {
  const lines = [...failures.map((name) => `failed: ${name}`), ...unique([...errors, quote])].filter(Boolean);
  return (
    <>
      <p>{children}</p>
      {command !== null && <pre class="command">{command}</pre>}
      {lines.length > 0 && <pre class={result === "failed" ? "bad" : undefined}>{lines.join("\n")}</pre>}
    </>
  );
}

function timelineOf(task: ReportTask, { events, omittedEvents, gapAt }: Story): VNode[] {
  const isOneDay = unique(events.flatMap(({ time }) => time?.slice(0, 10) ?? [])).length <= 1;
  const itemsOf = (some: readonly TaskEvent[], part: string): VNode[] =>
    courseRows(task, some).map((row, at) => {
      const event = row[0]!;
      const mark = event.kind === "run" ? RUN_MARKS[event.result ?? "unknown"](event.check ?? "run") : null;
      const alarms = (task.alarms ?? []).filter((alarm) =>
        row.some(({ source, line }) => cites(alarm, { source: source ?? task.source ?? "", line }))
      );
      const head = (
        <>
          <strong>
            {mark ? <Words cell={mark} /> : event.kind === "delegation" ? "subagent" : event.kind}
          </strong>{" "}
          <span class="note">
            {[
              minuteOf(event.time).slice(isOneDay ? 11 : 5),
              event.line !== null && `line ${event.line}`,
              event.source && "in a subagent",
            ].filter(Boolean).join(" · ")}
          </span>{" "}
          {alarmBadges(alarms)}
        </>
      );
      return (
        <li key={part + at} class={mark?.tone ?? (event.kind === "person" ? "accent" : "dim")}>
          {event.kind === "run" || event.kind === "commit"
            ? <Run command={event.text} output={event}>{head}</Run>
            : (
              <>
                <p>{head}</p>
                <p>
                  {event.kind === "edit"
                    ? <code>{row.map(({ text }) => pathInProject(text, task)).join(", ")}</code>
                    : event.text}
                </p>
              </>
            )}
        </li>
      );
    });
  if (omittedEvents === 0) return itemsOf(events, "all");
  return [
    ...itemsOf(events.slice(0, gapAt), "first"),
    <li key="gap" class="dim note">{counted(omittedEvents, "step")} left out</li>,
    ...itemsOf(events.slice(gapAt), "last"),
  ];
}
