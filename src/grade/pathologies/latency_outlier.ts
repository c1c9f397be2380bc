import { groupBy } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { upperMedian } from "../distribution.ts";
import { atCalls, type Detector } from "./detector.ts";
import { isWaiting } from "./loop.ts";

const FEWEST_TIMED = 5;
/** A shell command may honestly take a while. */
const SHORTEST_MS = { specific: 2_000, general: 60_000 };

/** Always a note: a log's times include any wait for the person's permission. */
export const latencyOutlier: Detector = {
  kind: "LATENCY_OUTLIER",
  help: "See whether the tool hung, or waited for permission.",
  detect({ session, signals, thresholds }) {
    const timed = signals.filter((signal) =>
      signal.call.latencyMs !== null && signal.call.status !== "not_run" &&
      signal.verifications.length === 0 &&
      signal.call.role !== "delegate" && signal.call.role !== "plan" && !isWaiting(signal)
    );
    const usualOf = (calls: typeof timed): number => upperMedian(calls.map(({ call }) => call.latencyMs!));
    const overall = usualOf(timed);
    const slow = [...groupBy(timed.length < FEWEST_TIMED ? [] : timed, ({ call }) => call.tool).values()]
      .flatMap((calls) => {
        const limit = thresholds.latencyOutlierRatio * (calls.length < 3 ? overall : usualOf(calls));
        return calls.filter(({ call, isGeneral }) =>
          call.latencyMs! > Math.max(limit, SHORTEST_MS[isGeneral ? "general" : "specific"])
        );
      }).sort((a, b) => b.call.latencyMs! - a.call.latencyMs!);
    if (slow.length === 0) return [];
    const maxLatencyMs = slow[0]!.call.latencyMs!;
    return [{
      severity: 0.2,
      description: `${counted(slow.length, "call")} took far longer than usual for the tool, up to ${
        Math.round(maxLatencyMs / 1000)
      } s`,
      evidence: { count: slow.length, maxLatencyMs, medianLatencyMs: overall },
      ...atCalls(session, slow),
    }];
  },
};
