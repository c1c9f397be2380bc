import { answered, shareOf } from "../aggregates.ts";
import { rounded } from "../distribution.ts";
import type { Signal } from "../signals.ts";
import { atCalls, type Detector } from "./detector.ts";

const FEWEST_CALLS = 6;
const LONGEST_WINDOW = 12;

export const cascadingFailures: Detector = {
  kind: "CASCADING_FAILURES",
  help: "Start from the first failure of the run: the later ones often follow from it.",
  detect({ session, signals, thresholds }) {
    const results = answered(signals);
    if (results.length < FEWEST_CALLS) return [];
    const window = Math.min(LONGEST_WINDOW, Math.max(3, Math.ceil(results.length / 3)));
    const rate = (part: readonly Signal[]): number => rounded(shareOf(part, ({ isMishap }) => isMishap) ?? 0);
    const recent = results.slice(-3 * window);
    const [firstRate, finalRate] = [rate(recent.slice(0, window)), rate(recent.slice(-window))];
    const failures = recent.slice(-2 * window).filter(({ isMishap }) => isMishap);
    // The rise per call, from the first window to the last.
    const slope = rounded((finalRate - firstRate) / (recent.length - window));
    const hasRecovered = results.slice(-3).every(({ isMishap }) => !isMishap);
    if (
      failures.length < 4 || hasRecovered || finalRate < thresholds.cascadingFinalRate ||
      slope < thresholds.cascadingSlope
    ) return [];
    return [{
      severity: Math.max(0.5, finalRate - firstRate),
      description: `Failures rose from ${Math.round(100 * firstRate)}% to ${
        Math.round(100 * finalRate)
      }% of calls, and did not stop`,
      evidence: { slope, firstRate, finalRate },
      ...atCalls(session, failures),
    }];
  },
};
