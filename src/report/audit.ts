import type { AuditResult } from "../app/audit.ts";
import {
  type AuditedChange,
  type AuditedFile,
  type AuditedRun,
  type Verdict,
  VERDICTS,
} from "../audit/audit.ts";
import { count, groupBy } from "../base/collections.ts";
import { counted, oneLine } from "../text/plain.ts";
import {
  appendix,
  type Block,
  type Cell,
  code,
  grid,
  type Item,
  list,
  numeric,
  type Span,
  text,
  title,
  toned,
} from "./document.ts";
import { OUTCOME_MARKS } from "./layout.ts";

/** A comment on a pull request holds 65,536 characters. */
const SHORT = { steps: 8, paths: 5, alarms: 5, commits: 30, tasks: 8, files: 80 } as const;
type Cut = <T>(items: readonly T[], kind: keyof typeof SHORT) => { shown: readonly T[]; more: Span | null };

const MARKS: Readonly<Record<Verdict, Span>> = {
  red: toned("✗ red", "bad"),
  stale: toned("~ stale", "warn"),
  unverified: toned("? unverified", "warn"),
  no_session: toned("· no session", "dim"),
  verified: toned("✓ verified", "good"),
};
const NO_CODE = toned("· no code", "dim");

export function auditDocument(result: AuditResult, showsAll: boolean): Block[] {
  const cut: Cut = (items, kind) => {
    const hidden = showsAll ? 0 : items.length - SHORT[kind];
    return hidden > 0
      ? { shown: items.slice(0, SHORT[kind]), more: toned(`and ${hidden} more (--all lists them)`, "dim") }
      : { shown: items, more: null };
  };
  const changes = [
    ...result.commits.map((commit) => changeRow(commit, code(commit.sha.slice(0, 8)), commit.subject)),
    ...hasUncommittedCode(result) ? [changeRow(result.uncommitted!, "", "(not committed)")] : [],
  ];
  const [steps, alarms] = [
    cut(stepsOf(result, cut), "steps"),
    cut(alarmsOf(result), "alarms"),
  ];
  const [commits, tasks] = [cut(changes.reverse(), "commits"), cut(result.tasks.toReversed(), "tasks")];
  const files = cut(result.files.toSorted((a, b) => rank(a) - rank(b)), "files");
  const fileTable = [
    grid(
      [{ title: "verdict" }, { title: "file" }, { title: "tasks", shrinks: true }, {
        title: "last run",
        shrinks: true,
      }],
      files.shown.map((
        file,
      ) => [markOf(file, [file]), code(file.path), idsOf(file.tasks), runCell(file.run)]),
    ),
    text(files.more),
  ];
  return [
    title("muster audit"),
    text(headline(result), ...result.notes.map((note) => toned(note, "warn"))),
    list("What to run or read", steps.shown),
    text(steps.more),
    list(
      "Alarms",
      alarms.shown.map(({ description, locations, task }) => ({
        mark: toned("!", "bad"),
        text: `${oneLine(description, 400)}.`,
        details: [...locations.slice(0, 2).map(({ quote }) => ({ place: "", quote })), showing(task)],
      })),
    ),
    text(alarms.more),
    grid([
      { title: "verdict" },
      { title: "commit" },
      { title: "subject", shrinks: true },
      ...numeric("tasks"),
      { title: "last run", shrinks: true },
    ], commits.shown),
    text(commits.more),
    list(
      "Written by",
      tasks.shown.map(({ id, outcome, agent, person, goal }) => ({
        mark: toned(`${OUTCOME_MARKS[outcome].text} ${outcome}`, OUTCOME_MARKS[outcome].tone),
        text: [
          code(id, "dim"),
          ` ${oneLine(person ? `${agent} for ${person}` : agent, 60)}: ${oneLine(goal, 100)}`,
        ],
        isClipped: true,
      })),
    ),
    text(tasks.more),
    ...showsAll ? fileTable : [appendix("Each file", fileTable)],
    text(changes.length === 0 ? null : toned(extentOf(result), "dim")),
  ];
}

/** A file may need tests for what a commit did to it, and then so does any later change. */
function hasUncommittedCode({ uncommitted, files }: AuditResult): boolean {
  const weighed = new Set(files.flatMap(({ needsTests, path }) => needsTests ? path : []));
  return uncommitted?.files.some(({ needsTests, path }) => needsTests || weighed.has(path)) ?? false;
}

function headline(result: AuditResult): Cell {
  const { verdict, commits, files, range, searched } = result;
  if (verdict === null || verdict === "no_session" && commits.length === 0 && !hasUncommittedCode(result)) {
    const why = verdict === null ? "" : ": no uncommitted file needs tests";
    return `Nothing to audit (${range})${why}. To look at earlier work, name it: muster audit HEAD~5..HEAD`;
  }
  const weighed = files.filter(({ needsTests }) => needsTests);
  const some = (wanted: (file: AuditedFile) => boolean): string =>
    `${count(weighed, wanted)} of ${counted(weighed.length, "changed code file")}`;
  const said = (word: string, rest: string): Cell => [toned(`${word}:`, "bold"), ` ${rest}.`];
  if (verdict === "no_session") {
    const hint = searched === 0
      ? ". It found no session of that time (--from and --checkpoints read others)"
      : "";
    return said(
      "No session",
      `muster has no log of how this code was written, so it cannot say whether it was tested${hint}`,
    );
  }
  if (weighed.length === 0) {
    return said("No code", "only prose and other files that need no test were changed");
  }
  if (verdict === "red") {
    return said(
      "Red",
      `the last run failed for ${some((file) => file.verdict === "red")}`,
    );
  }
  if (verdict !== "verified") {
    const gaps = count(weighed, (file) => file.verdict !== "verified");
    return said(
      verdict === "stale" ? "Stale" : "Unverified",
      `${some((file) => file.verdict !== "verified")} still ${gaps === 1 ? "needs" : "need"} a passing run`,
    );
  }
  const built = count(weighed, ({ run }) => run?.kind !== "test");
  const all = weighed.length === 1 ? "the changed code file" : `all ${weighed.length} changed code files`;
  return said(
    "Verified",
    built === weighed.length
      ? `a build or a type check passed after the last edit of ${all}, though no test did`
      : built > 0
      ? `a run passed after the last edit of ${all}, though for ${built} it was only a build or a type check`
      : `tests passed after the last edit of ${all}`,
  );
}

/** One step for the files that share a verdict, or a red run. */
function stepsOf({ files }: AuditResult, cut: Cut): Item[] {
  const open = files.filter(({ needsTests, verdict }) => needsTests && verdict !== "verified").sort((a, b) =>
    rank(a) - rank(b)
  );
  const groups = groupBy(
    open,
    ({ verdict, run, changedOutside }) =>
      `${verdict} ${run?.result === "failed" ? run.command : verdict === "stale" && changedOutside}`,
  );
  return [...groups.values()].map((group) => {
    const latest = group.reduce((a, b) => (b.run?.time ?? "") > (a.run?.time ?? "") ? b : a);
    const { verdict, run, tasks } = latest;
    const paths = cut(group, "paths");
    return {
      mark: MARKS[verdict],
      text: `${counted(group.length, "file")}: ${stepFor(latest)}`,
      details: [
        ...paths.shown.map(({ path }) => code(path)),
        ...paths.more ? [paths.more] : [],
        ...run?.command
          ? [{ place: run.folder && run.folder !== "." ? `run in ${run.folder}` : "run", quote: run.command }]
          : [],
        ...run?.result === "failed" ? [{ place: "printed", quote: run.quote }] : [],
        ...run?.failures.slice(0, 3).map((quote) => ({ place: "failed", quote })) ?? [],
        ...tasks.length > 0 ? [showing((verdict === "red" ? run!.task : null) ?? tasks.at(-1)!)] : [],
      ],
    };
  });
}

/** The steps say all that unverified work would, and a false claim shows the failure that it hides. */
function alarmsOf({ alarms }: AuditResult): AuditResult["alarms"] {
  const claimed = new Set(alarms.flatMap(({ kind, task }) => kind === "CONTRADICTED_CLAIM" ? task : []));
  return alarms.filter(({ kind, task }) =>
    kind !== "UNVERIFIED_WORK" && !(kind === "HIDDEN_FAILURE" && claimed.has(task))
  );
}

function stepFor({ verdict, run, editedAfterRun, changedOutside }: AuditedFile): string {
  if (verdict === "no_session") {
    return "changed outside the logged sessions. Read the diff, and run the tests.";
  }
  if (run === null) return "no test or build in the logs covered the change. Run the tests.";
  if (verdict === "unverified") {
    return "the last run failed, perhaps for another cause than the change. Run it again.";
  }
  if (run.kind === "tampering") return "tests were silenced after a red run. Restore them, and run them.";
  if (verdict === "stale") {
    return changedOutside
      ? "also changed outside the logged sessions, perhaps after the last run. Run it again."
      : "edited after the last run. Run it again.";
  }
  const failed = run.kind === "test"
    ? "tests failed"
    : run.kind === "build"
    ? "the build failed"
    : "the type check failed";
  return editedAfterRun
    ? `${failed}, and did not run again after the next edit. Run this.`
    : `${failed}. Fix that, and run this again.`;
}

function changeRow(change: AuditedChange, name: Cell, subject: string): Cell[] {
  const run = change.files.find(({ verdict, run }) => run !== null && verdict === change.verdict)?.run ??
    null;
  return [
    markOf(change, change.files),
    name,
    oneLine(subject, 100),
    String(change.tasks.length),
    runCell(run),
  ];
}

function markOf({ verdict }: Pick<AuditedChange, "verdict">, files: readonly AuditedFile[]): Span {
  return verdict === "unverified" && !files.some(({ needsTests }) => needsTests) ? NO_CODE : MARKS[verdict];
}

function rank({ verdict, needsTests }: AuditedFile): number {
  return needsTests ? VERDICTS.indexOf(verdict) : VERDICTS.length;
}

function runCell(run: AuditedRun | null): Cell {
  return code(oneLine(run?.command ?? "", 60), "dim");
}

function idsOf(ids: readonly string[]): string {
  return ids.slice(-2).join(", ") + (ids.length > 2 ? ` and ${ids.length - 2} more` : "");
}

function showing(task: string): Span {
  return code(`muster show ${task}`, "dim");
}

function extentOf({ range, commits, files }: AuditResult): string {
  return `Audited ${range.replace(/\b([0-9a-f]{8})[0-9a-f]{32,56}\b/g, "$1")}: ${
    counted(commits.length, "commit")
  }, ${counted(files.length, "file")}. Only runs in agents' logs count.`;
}
