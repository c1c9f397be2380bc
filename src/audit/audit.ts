/** Was this code tested? From changes and the tasks that wrote them to a verdict on each commit, each file and the whole. */
import { getOrAdd, groupBy, unique } from "../base/collections.ts";
import { isoTime } from "../base/time.ts";
import {
  type Activity,
  changesSource,
  type DetailedTask,
  type Run,
  RunHistory,
  startOf,
  type Witness,
} from "../evidence/across/tested.ts";
import type { Alarm, Evidence, TaskSummary } from "../evidence/task.ts";
import { isCode, isSource } from "../evidence/work/files.ts";
import { type Authorship, type Change, rootOf } from "./authors.ts";

/** The worst first. */
export const VERDICTS = ["red", "stale", "unverified", "no_session", "verified"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A change with its authors. */
export interface TracedChange extends Change, Authorship {
  readonly subject: string;
}

export interface AuditedRun
  extends Pick<Evidence, "kind" | "result" | "command" | "quote" | "source" | "line"> {
  /** Null where it ran outside any task. */
  readonly task: string | null;
  readonly time: string | null;
  /** Where it ran, from the repository's root. Null where that is not known. */
  readonly folder: string | null;
  readonly failures: readonly string[];
}

export interface AuditedFile {
  readonly path: string;
  readonly verdict: Verdict;
  /** False for prose, pictures and the like, which do not weigh on any verdict but their own. */
  readonly needsTests: boolean;
  /** The ids of the tasks that wrote it. */
  readonly tasks: readonly string[];
  /** The last run that covered it. */
  readonly run: AuditedRun | null;
  readonly editedAfterRun: boolean;
  /** Whether no session explains its last change, or a part of it. */
  readonly changedOutside: boolean;
  /** Of a file that tasks wrote: the added lines that are in no log, as far as can be known. */
  readonly unexplainedLines: number;
}

export interface AuditedChange {
  readonly verdict: Verdict;
  readonly tasks: readonly string[];
  readonly files: readonly AuditedFile[];
}

interface AuditedCommit extends AuditedChange {
  readonly sha: string;
  readonly subject: string;
}

export interface Audit {
  /** Of the code as the range leaves it. Null where nothing changed. */
  readonly verdict: Verdict | null;
  readonly pass: boolean;
  /** Oldest first, each as it stood when it was made. */
  readonly commits: readonly AuditedCommit[];
  readonly uncommitted: AuditedChange | null;
  readonly files: readonly AuditedFile[];
  readonly alarms: readonly (Alarm & { readonly task: string })[];
  readonly tasks: readonly TaskSummary[];
}

/** One file through the changes so far. */
interface FileTrail {
  readonly before: string | null;
  readonly authors: Map<DetailedTask, string>;
  /** When it last changed, where no session explains that. */
  changedAt: number | null;
  addsLines: boolean;
  unexplained: number;
}

/** A line or two go unmatched where an edit replaced a part of one. */
const FEWEST_UNEXPLAINED = 3;
const MOST_FOLLOWERS = 40;
/** A log times a call at its start, and git cuts a commit's time to the second. */
const COMMIT_MS = 1_000;

/** Finds the tasks whose runs bear on a change: its authors, and those that followed them in the same place. */
export class Witnesses {
  readonly #places = new Map<string, Activity[]>();

  constructor(tasks: readonly Activity[]) {
    for (const task of tasks.toSorted((a, b) => startOf(a) - startOf(b))) {
      for (const place of placesOf(task)) getOrAdd(this.#places, place, () => []).push(task);
    }
  }

  /** A task that began after `next`, when the code changed again, saw other code. */
  of({ shares, time }: TracedChange, next: number): Witness[] {
    const found = new Map<Activity, Witness>();
    const byTask = groupBy(shares, ({ task }): Activity => task);
    for (const [task, own] of byTask) {
      const root = rootOf(own, task.session) ?? (task.project === null ? "" : `${task.project}/`);
      found.set(task, { task, root, isAuthor: true });
      for (const place of placesOf(task)) {
        const all = this.#places.get(place)!;
        const at = all.indexOf(task) + 1;
        for (const later of all.slice(at, at + MOST_FOLLOWERS)) {
          if (startOf(later) > next || startOf(later) > time && changesSource(later)) break;
          if (!byTask.has(later)) found.set(later, { task: later, root, isAuthor: false });
        }
      }
    }
    return [...found.values()];
  }
}

function placesOf({ session, project, branch }: Activity): string[] {
  return [...session ? [session] : [], ...project && branch ? [`${project}\n${branch}`] : []];
}

/** `witnesses` holds those of each change, with their evidence. The changes come oldest first. */
export function audit(changes: readonly TracedChange[], witnesses: readonly (readonly Witness[])[]): Audit {
  const whole = new Map<string, FileTrail>();
  const judged = changes.map((change, index): AuditedChange => {
    follow(whole, change);
    const history = new RunHistory(witnesses[index]!, change.time + COMMIT_MS);
    const files = filesOf(follow(new Map(), change), history);
    return { verdict: verdictOf(files), tasks: unique(change.shares.map(({ task }) => task.id)), files };
  });
  const all = new Map(
    witnesses.flat().sort((a, b) => Number(a.isAuthor) - Number(b.isAuthor)).map((each) => [each.task, each]),
  );
  const files = filesOf(whole, new RunHistory([...all.values()], (changes.at(-1)?.time ?? 0) + COMMIT_MS));
  const verdict = changes.length === 0 ? null : verdictOf(files);
  const authors = unique(changes.flatMap(({ shares }) => shares.map(({ task }) => task))).sort((a, b) =>
    startOf(a) - startOf(b)
  );
  const alarms = authors.flatMap(({ id, alarms = [] }) => alarms.map((alarm) => ({ ...alarm, task: id })));
  return {
    verdict,
    pass: verdict !== "red",
    commits: changes.flatMap(({ hash, subject }, index) =>
      hash === null ? [] : [{ sha: hash, subject, ...judged[index]! }]
    ),
    uncommitted: judged[changes.findIndex(({ hash }) => hash === null)] ?? null,
    files,
    // A subagent's alarm is its parent's too.
    alarms: [
      ...new Map(alarms.map((alarm) => [JSON.stringify([alarm.kind, alarm.locations[0]]), alarm])).values(),
    ],
    tasks: authors.map(({ evidence: _evidence, detail: _detail, ...summary }) => summary),
  };
}

function follow(
  trails: Map<string, FileTrail>,
  { files, shares, time, unexplained }: TracedChange,
): Map<string, FileTrail> {
  const byFile = groupBy(shares, ({ file }) => file);
  for (const file of files) {
    const trail = trails.get(file.from ?? file.path) ??
      { before: file.before, authors: new Map(), changedAt: null, addsLines: false, unexplained: 0 };
    trails.delete(file.from ?? file.path);
    trail.unexplained += unexplained.get(file.path) ?? 0;
    trail.addsLines ||= file.addedCount > 0 || file.isUnread === true;
    const own = byFile.get(file) ?? [];
    for (const { task, written } of own) trail.authors.set(task, written.path);
    // A new name or layout changes nothing that a run could show.
    if (own.length > 0 && (unexplained.get(file.path) ?? 0) < FEWEST_UNEXPLAINED) trail.changedAt = null;
    else if (file.addedCount + file.removedCount > 0 || file.isUnread) trail.changedAt = time;
    const isUndone = file.after === trail.before && file.before !== file.after;
    if (!isUndone) trails.set(file.path, trail);
  }
  return trails;
}

function filesOf(trails: ReadonlyMap<string, FileTrail>, history: RunHistory): AuditedFile[] {
  return [...trails].map(([path, { authors, changedAt, addsLines, unexplained }]): AuditedFile => {
    const isOurs = authors.size > 0;
    // A lock file or a deletion that no session explains is most often the effect of a command.
    const needsTests = isSource(path, null) && (isOurs || isCode(path) && addsLines);
    const state = isOurs && needsTests ? history.stateOf(path, authors, changedAt) : null;
    return {
      path,
      verdict: state?.verdict ?? (isOurs ? "unverified" : "no_session"),
      needsTests,
      tasks: [...authors.keys()].map(({ id }) => id),
      run: state?.run ? shown(state.run) : null,
      editedAfterRun: state?.isEditedAfter ?? false,
      changedOutside: !isOurs || changedAt !== null,
      unexplainedLines: unexplained,
    };
  });
}

function shown({ evidence, witness, at, ground }: Run): AuditedRun {
  const { kind, result, command, step, quote, source, line, failures = [] } = evidence;
  const folder = ground === null ? null : ground.scope.folder.slice(1) || ".";
  return {
    kind,
    result,
    command: step ?? command,
    quote,
    failures,
    folder,
    task: witness.task.id,
    time: isoTime(at[0] || null),
    source,
    line,
  };
}

/** The worst of the files that need tests. Code that no session explains keeps the rest from being `verified`. */
function verdictOf(files: readonly AuditedFile[]): Verdict {
  if (files.every(({ verdict }) => verdict === "no_session")) return "no_session";
  const weighed = new Set(files.filter(({ needsTests }) => needsTests).map(({ verdict }) => verdict));
  const worst = VERDICTS.find((verdict) => weighed.has(verdict)) ?? "unverified";
  return worst === "no_session" && weighed.has("verified") ? "unverified" : worst;
}
