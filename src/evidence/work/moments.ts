/** A session's calls as a line of the things that bear on an outcome. */
import { getOrAdd } from "../../base/collections.ts";
import type { Call, FileEdit, Session, ShellRun } from "../../sessions/session.ts";
import { countLines } from "../../text/bounded.ts";
import type { CustomRunner } from "../runners/runner.ts";
import { analyseRun } from "../runs/analyse_run.ts";
import type { Verification } from "../runs/verification.ts";
import { filesNamedIn, type ShellEffect, writesFiles } from "../shell/effects.ts";
import { isWithin, joinPath } from "../shell/paths.ts";
import { isScratch, isSource } from "./files.ts";

interface Placed {
  readonly session: Session;
  /** The index into that session's calls. */
  readonly call: number;
}

export interface VerificationMoment extends Placed {
  readonly type: "verification";
  readonly verification: Verification;
  readonly run: ShellRun;
  /** It ran while the work was stashed, or on other code in a scratch folder. */
  readonly isBaseline: boolean;
}

export interface EditMoment extends Placed {
  readonly type: "edit";
  /** The path is "" where the log does not name the file. */
  readonly edit: FileEdit;
  readonly isSource: boolean;
  readonly isRevert: boolean;
}

/** `execute` ran the project's code. `opaque` may have done anything: an unknown tool, or a subagent with no log. */
interface OtherMoment extends Placed {
  readonly type: "execute" | "opaque" | "commit" | "format";
  /** What it executed is a script that the agent wrote. */
  readonly isOwnScript?: boolean;
}

export type Moment = VerificationMoment | EditMoment | OtherMoment;

/** Tools that may run or check code without saying how. */
const MAY_VERIFY =
  /test|build|exec|run|lint|check|diagnos|eval|browser|playwright|chrome|python|sandbox|SendMessage/i;
const LONGEST_PATH = 1_000;
const NO_MOMENTS: readonly Moment[] = Object.freeze([]);

/** The moments of each call, by call index. */
export function momentsOf(session: Session, runners: readonly CustomRunner[]): (readonly Moment[])[] {
  const reader = new MomentReader(session, runners);
  const byCall = session.calls.map((call, index) => reader.read(call, index));
  // A stash that is never brought back is work thrown away, and what ran after it is the real state.
  for (const moment of reader.stashed) moment.isBaseline = false;
  return byCall;
}

class MomentReader {
  /** The verifications since a stash that is still out. */
  stashed: { isBaseline: boolean }[] = [];
  #isStashed = false;
  /** Files that the session wrote whole, and the last text of each. */
  readonly #written = new Map<string, string>();
  readonly #paths = new Map<string, string>();
  readonly #project: string | null;

  constructor(private readonly session: Session, private readonly runners: readonly CustomRunner[]) {
    this.#project = session.project === null ? null : joinPath(".", session.project);
  }

  read(call: Call, index: number): readonly Moment[] {
    if (call.status === "not_run" || call.role === "read" || call.role === "search" || call.role === "plan") {
      return NO_MOMENTS;
    }
    const placed = { session: this.session, call: index };
    const moments: Moment[] = (call.status !== "failed" ? call.edits : []).map((edit) => {
      this.#resumeWork();
      const path = getOrAdd(this.#paths, edit.path, () => joinPath(this.#project ?? ".", edit.path));
      return this.#edit(placed, { ...edit, path });
    });
    for (const run of call.runs) moments.push(...this.#run(run, placed));
    if (
      call.role === "other" && MAY_VERIFY.test(call.tool) || call.role === "shell" && call.runs.length === 0
    ) moments.push({ ...placed, type: "opaque" });
    return moments.length === 0 ? NO_MOMENTS : moments;
  }

  /** Work that goes on over a stash, such as a rebase, shows that the stash was not made to get a baseline. */
  #resumeWork(): void {
    [this.#isStashed, this.stashed] = [false, []];
  }

  /** An agent may check its work out into a scratch folder, and then uses its edit tools there. */
  #editedUnder(folder: string): boolean {
    return this.#paths.values().some((path) => isWithin(folder, path));
  }

  #run(run: ShellRun, placed: Placed): Moment[] {
    const { verifications, effects } = analyseRun(run, this.runners);
    return [...verifications, ...effects].sort((a, b) => a.step - b.step).flatMap((step): Moment[] => {
      if ("paths" in step) return this.#effect(step, placed);
      const isElsewhere = isScratch(step.scope.folder, this.#project) &&
        !this.#editedUnder(step.scope.folder);
      const moment = {
        ...placed,
        type: "verification",
        verification: step,
        run,
        isBaseline: this.#isStashed || isElsewhere,
      } as const;
      if (this.#isStashed) this.stashed.push(moment);
      return [moment];
    });
  }

  #effect({ kind, paths, text, isWhole }: ShellEffect, placed: Placed): Moment[] {
    if (kind === "stash") this.#isStashed = true;
    else if (kind === "unstash") this.#resumeWork();
    else if (kind === "commit") {
      this.#resumeWork();
      return [{ ...placed, type: "commit" }];
    } else if (kind === "execute") {
      // An agent without an edit tool writes a script that patches the source, and runs it.
      const script = this.#written.get(paths[0] ?? "") ?? "";
      const patched = writesFiles(script) && /\.replace\(|re\.sub\(|readlines\(/.test(script)
        ? filesNamedIn(script)
        : [];
      const edits = patched.map((path) =>
        this.#edit(placed, change(joinPath(this.#project ?? ".", path), "update", script))
      );
      return [...edits, {
        ...placed,
        type: "execute",
        isOwnScript: patched.length === 0 && script + text !== "",
      }];
    } else if (kind === "format") return [{ ...placed, type: "format" }];
    else {
      const operation = kind === "delete" ? "delete" : isWhole ? "write" : "update";
      return (paths.length === 0 ? [""] : paths).map((path) =>
        this.#edit(placed, change(path, operation, text), kind === "revert")
      );
    }
    return [];
  }

  #edit(placed: Placed, edit: FileEdit, isRevert = false): EditMoment {
    const earlier = this.#written.get(edit.path);
    if (edit.operation === "write") this.#written.set(edit.path, edit.added);
    // Removing a file that the session made itself leaves the project as it found it.
    const isCleanUp = edit.operation === "delete" &&
      (earlier !== undefined || !/^[^*]*\.\w+$/.test(edit.path));
    const known = edit.operation === "write" && earlier !== undefined ? { ...edit, removed: earlier } : edit;
    const counts = !isCleanUp && !this.#isStashed && isSource(edit.path, this.#project);
    return { ...placed, type: "edit", edit: known, isSource: counts, isRevert };
  }
}

function change(path: string, operation: FileEdit["operation"], added: string): FileEdit {
  return { path: path.slice(-LONGEST_PATH), operation, removed: "", added, linesChanged: countLines(added) };
}

export function callOf({ session, call }: Placed): Call {
  return session.calls[call]!;
}

/** Where a moment stands in the logs. */
export function placeOf(moment: Placed): { session: string; source: string; line: number; call: number } {
  const { session, call } = moment;
  return { session: session.id, source: session.source, line: callOf(moment).line, call };
}

export function isSourceEdit(moment: Moment): moment is EditMoment {
  return moment.type === "edit" && moment.isSource;
}

export function isVerification(moment: Moment): moment is VerificationMoment {
  return moment.type === "verification";
}
