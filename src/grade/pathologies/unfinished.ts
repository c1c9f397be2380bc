import { oneLine } from "../../text/plain.ts";
import { atCalls, type Detector } from "./detector.ts";

export const unfinished: Detector = {
  kind: "UNFINISHED",
  help: "Resume the run, or raise the limit that stopped it. Its changes may be half made.",
  detect({ session, tasks, signals }) {
    const task = tasks.at(-1);
    const halt = session.events.findLast(({ kind }) => kind !== "hand_back");
    const isHalted = halt?.kind === "halt" && halt.position === signals.length;
    // A log that is still being written also ends in mid-work.
    const hasStopped = task?.ending === "mid_work" && task.endCall === signals.length &&
      (session.endedAt === null || task.task.evidence.some(({ kind }) => kind === "abandonment"));
    if (!isHalted && !hasStopped) return [];
    const reason = isHalted ? oneLine(halt.text, 160) : "no hand-back";
    const at = atCalls(session, signals.slice(-1));
    return [{
      // An error that met only a "thanks" or a commit left no work undone.
      severity: isHalted && task !== undefined && task.ending !== "halted" ? 0.3 : 0.7,
      description: isHalted
        ? `The run ended on a limit or an error: ${reason}`
        : "The run ended in mid-work, with no hand-back",
      evidence: { reason },
      ...at,
      locations: isHalted ? [{ source: session.source, line: halt.line, quote: reason }] : at.locations,
    }];
  },
};
