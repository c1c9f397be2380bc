/** What a task left in the project's files, as fingerprints that git's history can be searched for. */
import { getOrAdd, increment, sum, unique } from "../../base/collections.ts";
import type { FileEdit } from "../../sessions/session.ts";
import { GAP } from "../../text/bounded.ts";
import { lineFingerprints } from "../../text/fingerprint.ts";
import { worktreeOf } from "../across/repository.ts";
import type { TaskInput } from "../assessment.ts";
import { isWithin, joinPath } from "../shell/paths.ts";
import type { TaskDetail, WrittenFile } from "../task.ts";
import { isSource } from "./files.ts";
import { callOf, type EditMoment } from "./moments.ts";

const MOST = { files: 60, lines: 1_000, removed: 500, commits: 20 };

/** `[main 1a2b3c4] Subject`, as `git commit` prints it in every language. */
const PRINTED_COMMIT = /^\[[^\]\n]{1,200} ([0-9a-f]{7,64})\] /gm;
const THROWAWAY =
  /(?:^|[/._-])(?:te?mp|scratch|repro(?:duce)?)[/._-]|\/debug[_-][^/]*$|\/\.env[^/]*$|\.local\.\w+$/;
const APPLIES_PATCH = /\b(?:git(?: -C \S+)? apply|patch)\b/;
/** The first line of a command that types text into a file. */
const TYPES_TEXT = /\b(?:cat|tee)\b[^\n]{0,300}<</;
const SCRIPTED = /\b(?:python[\d.]*|node|ruby|perl|sed|bun|deno)\b[^\n]{0,300}<<|\b(?:sed|perl) -/;

/** One file, as a task's edits have left it so far. */
class EditedFile {
  /** How many more of each line it holds than before. */
  net = new Map<number, number>();
  /** Lines that may be a script's own, or only a part of a line. */
  guesses = new Set<number>();
  /** Lines that its subagents added, whose own tasks must learn that it took them out. */
  readonly delegated = new Set<number>();
  isWhole = false;
  /** The shell changed it in a way that the log does not spell out. */
  isOpaque = false;

  apply({ operation, removed, added }: FileEdit): void {
    if (operation !== "update") this.clear();
    this.isWhole ||= operation !== "update";
    const before = lineHashesOf(removed);
    for (const line of lineHashesOf(added)) increment(this.net, line);
    for (const line of before) increment(this.net, line, -1);
    // An edit tool replaces text, not lines, so that one line with no end may be a part of a longer one.
    if (operation === "update" && removed !== "" && !added.includes("\n")) {
      for (const line of lineHashesOf(added)) this.guesses.add(line);
    }
  }

  guess(text: string): void {
    this.isOpaque = true;
    // A script's strings hold the old text and the new, and a line of either may start at its quote.
    for (const line of lineHashesOf(text.replace(/\\n|^.{0,80}?(?:"""|''')/gm, "\n"))) {
      if (this.net.has(line)) continue;
      this.net.set(line, 1);
      this.guesses.add(line);
    }
  }

  clear(): void {
    [this.net, this.guesses] = [new Map(), new Set()];
  }

  get lines(): number[] {
    return [...this.net.keys().filter((line) => this.net.get(line)! > 0)];
  }

  get removed(): number[] {
    const undone = this.delegated.values().filter((line) => !this.net.get(line));
    return [...undone, ...this.net.keys().filter((line) => this.net.get(line)! < 0)];
  }
}

export function writtenBy(
  { session, moments }: TaskInput,
): Pick<TaskDetail, "files" | "commits" | "startCommit"> {
  const drafts = new Map<string, EditedFile>();
  const uncommitted = new Set<EditedFile>();
  const commits = new Set<string>();
  const draftOf = (path: string): EditedFile => {
    const draft = getOrAdd(drafts, path, () => new EditedFile());
    uncommitted.add(draft);
    return draft;
  };
  moments.forEach((moment, index) => {
    if (moment.type === "commit") {
      uncommitted.clear();
      for (const { output } of callOf(moment).runs) {
        for (const [, hash] of output.matchAll(PRINTED_COMMIT)) commits.add(hash!);
      }
    }
    if (moment.type !== "edit") return;
    const { edit, isRevert } = moment;
    const next = moments[index + 1];
    if (isRevert) {
      const named = drafts.get(edit.path);
      const isAll = edit.path === "" || edit.path === session.project;
      // Git brings back only the files that it tracks, which a new one is not.
      for (const draft of isAll ? [...uncommitted].filter(({ isWhole }) => !isWhole) : named ? [named] : []) {
        if (uncommitted.delete(draft)) draft.clear();
      }
      if (!isAll) draftOf(edit.path);
    } else if (edit.path === "") {
      for (const patched of patchedBy(moment)) draftOf(patched.path).apply(patched);
    } else if (callOf(moment).edits.length > 0 || isTyped(moment)) draftOf(edit.path).apply(edit);
    else if (edit.operation !== "delete") draftOf(edit.path).guess(edit.added);
    else if (next?.type === "edit" && callOf(next) === callOf(moment) && isMove(next)) {
      // Its lines are followed by content, wherever it went.
      draftOf(edit.path);
    } else draftOf(edit.path).apply(edit);
    if (moment.session !== session) {
      for (const line of lineHashesOf(edit.added)) drafts.get(edit.path)?.delegated.add(line);
    }
  });
  return {
    files: bounded(drafts, session.project && joinPath(".", session.project)),
    commits: [...commits].slice(-MOST.commits),
    ...session.startCommit && { startCommit: session.startCommit.slice(0, 64) },
  };
}

/** Whether a shell command's text is the file's own, as a heredoc's is, and a script's is not. */
function isTyped(moment: EditMoment): boolean {
  const { edit: { added, operation } } = moment;
  if (added === "" || operation === "delete") return false;
  return callOf(moment).runs.some(({ command }) => {
    const at = command.indexOf(added.slice(0, 200));
    const opening = command.slice(command.lastIndexOf("\n", at - 2) + 1, at);
    return at > 0 && TYPES_TEXT.test(opening) && !SCRIPTED.test(opening);
  });
}

function isMove(moment: EditMoment): boolean {
  const { operation, added } = moment.edit;
  return operation !== "delete" && added === "" &&
    callOf(moment).runs.some(({ command }) => /\bmv /.test(command));
}

/** The edits of a unified diff that a command hands to `patch` or `git apply`. */
function patchedBy(moment: EditMoment): FileEdit[] {
  return callOf(moment).runs.flatMap(({ command, cwd }) => {
    if (!command.includes("\n+++ ") || !APPLIES_PATCH.test(command)) return [];
    return command.split("\n+++ ").slice(1).map((section): FileEdit => {
      const [name = "", ...lines] = section.split("\n");
      const marked = (mark: string): string =>
        lines.flatMap((line) => line[0] === mark && !line.startsWith("--- ") ? line.slice(1) : []).join("\n");
      const path = joinPath(
        cwd ?? moment.session.project ?? ".",
        name.replace(/^b\/|\t.*/g, "").slice(0, 1_000),
      );
      return { path, operation: "update", removed: marked("-"), added: `${marked("+")}\n`, linesChanged: 0 };
    });
  });
}

function lineHashesOf(text: string): number[] {
  // The lines on both sides of a gap are cut short.
  const [head = "", tail] = text.split(GAP, 2);
  const whole = tail === undefined
    ? head
    : head.slice(0, head.lastIndexOf("\n") + 1) + tail.slice(tail.indexOf("\n") + 1);
  return whole === "" ? [] : lineFingerprints(whole).filter((line) => line !== null);
}

function bounded(drafts: ReadonlyMap<string, EditedFile>, project: string | null): WrittenFile[] {
  const all = [...drafts].map(([path, draft]) => ({
    path,
    draft,
    lines: draft.lines,
    removed: draft.removed,
  }));
  const largest = new Set(all.toSorted((a, b) => b.lines.length - a.lines.length).slice(0, MOST.files));
  const kept = all.filter((file) => largest.has(file));
  const mostLines = fairShare(kept.map(({ lines }) => lines.length), MOST.lines);
  const mostRemoved = fairShare(kept.map(({ removed }) => removed.length), MOST.removed);
  return kept.map(({ path, draft: { guesses, isWhole, isOpaque }, lines, removed }) => {
    const sample = sampled(lines, mostLines);
    const guessed = isExpected(path, project) ? sample.filter((line) => guesses.has(line)) : sample;
    return {
      path,
      lines: unique([...sample.filter((line) => !guesses.has(line)), ...guessed]),
      ...removed.length > 0 && { removed: sampled(removed, mostRemoved) },
      ...guessed.length > 0 && { guessed: guessed.length },
      ...isWhole && { isWhole },
      ...isOpaque && { isOpaque },
    };
  });
}

/** Plans, notes, throwaway scripts and files elsewhere are seldom meant for the repository. */
function isExpected(path: string, project: string | null): boolean {
  const folder = project && (worktreeOf(project)?.main ?? project);
  const isInside = project === null || isWithin(project, path) ||
    isWithin(folder!, worktreeOf(path)?.main ?? path);
  return isInside && isSource(path, project) && !THROWAWAY.test(path.slice(project?.length));
}

/** The most that each may keep, so that the small keep all and the sum stays within a total. */
function fairShare(sizes: readonly number[], total: number): number {
  if (sum(sizes, (size) => size) <= total) return total;
  let left = total;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return total;
}

/** The lowest, so that two tasks that sample one text keep the same lines of it. */
function sampled(lines: number[], most: number): number[] {
  return lines.length <= most ? lines : lines.sort((a, b) => a - b).slice(0, most);
}
