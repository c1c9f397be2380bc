import { sum } from "../../base/collections.ts";
import type { Call, Session } from "../../sessions/session.ts";
import type { Usage, Work } from "../task.ts";
import type { Moment } from "./moments.ts";
import { tokensIn } from "./spending.ts";

/** The size and course of the work in a range of a session's calls. */
export function workOf(
  session: Session,
  firstCall: number,
  endCall: number,
  moments: readonly Moment[],
  usage: readonly Usage[],
): Work {
  const calls = session.calls.slice(firstCall, endCall);
  const largestEdits = new Map<string, number>();
  for (const moment of moments) {
    if (moment.type !== "edit" || moment.edit.path === "") continue;
    const { path, linesChanged } = moment.edit;
    largestEdits.set(path, Math.max(largestEdits.get(path) ?? 0, linesChanged));
  }
  const succeededLater = new Set<string>();
  let [failedCalls, recoveredCalls] = [0, 0];
  // What succeeded before the first failure recovers nothing.
  const firstFailure = calls.findIndex(({ status }) => status === "failed");
  for (const call of firstFailure === -1 ? [] : calls.slice(firstFailure).reverse()) {
    if (call.status === "ok") succeededLater.add(attemptOf(call));
    else if (call.status === "failed") {
      failedCalls++;
      if (succeededLater.has(attemptOf(call))) recoveredCalls++;
    }
  }
  return {
    calls: calls.length,
    failedCalls,
    recoveredCalls,
    files: largestEdits.size,
    folders: new Set(largestEdits.keys().map((path) => path.slice(0, path.lastIndexOf("/") + 1))).size,
    lines: sum(largestEdits.values(), (lines) => lines),
    tokens: tokensIn(usage) || null,
  };
}

/** What a call tries to do, coarsely enough that a corrected retry is the same attempt. */
function attemptOf({ tool, role, edits, runs }: Call): string {
  if (role === "edit") return `edit ${edits[0]?.path}`;
  const command = runs[0]?.command.slice(0, 300).replace(/^cd \S+ && /, "");
  return command === undefined ? tool : `shell ${command.split(/\s/, 1)[0]}`;
}
