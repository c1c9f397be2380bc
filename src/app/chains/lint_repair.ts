import type { Task } from "../../evidence/task.ts";
import type { Session } from "../../sessions/session.ts";

/**
 * The session without the edits that only turned a red linter green. Null where there are none.
 *
 * A chain names the file that was edited and never shows the change. Edits that stand between a failing lint and
 * its passing rerun are taken to be that lint's repair, which leaves an earlier green test run standing.
 */
export function withoutLintRepair(session: Session, { cause, evidence }: Task): Session | null {
  if (cause !== "stale_pass") return null;
  const lastPass = evidence.findLast(({ standing, kind }) => standing === "stale" && kind !== "lint")?.call;
  const lints = evidence.filter(({ kind, call }) => kind === "lint" && (call ?? -1) > (lastPass ?? Infinity));
  const from = lints.find(({ result }) => result === "failed")?.call ?? Infinity;
  const to = lints.findLast(({ result, standing }) => result === "passed" && standing === "decisive")?.call ??
    -1;
  if (from > to) return null;
  const calls = session.calls.map((call, index) =>
    index > from && index < to ? { ...call, edits: [] } : call
  );
  return { ...session, calls };
}
