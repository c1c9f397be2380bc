import { sum } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { rounded, upperMedian } from "../distribution.ts";
import { atCalls, type Detector } from "./detector.ts";

const FEWEST_REPLIES = 6;
/** Characters. Reading one long file is ordinary work for a general tool. */
const SMALLEST = { specific: 4_000, general: 60_000 };

/** From here on even a wanted reply crowds out the rest of a context window. */
const CROWDING = 100_000;

export const responseBloat: Detector = {
  kind: "RESPONSE_BLOAT",
  help: "Have the tool page or filter its output, or tell the agent to ask for less.",
  detect({ session, signals, thresholds }) {
    const replies = signals.filter(({ call }) => call.outputSize > 0);
    if (replies.length < FEWEST_REPLIES) return [];
    const largest = replies.reduce((a, b) => b.call.outputSize > a.call.outputSize ? b : a);
    const maxSize = largest.call.outputSize;
    const medianSize = upperMedian(replies.map(({ call }) => call.outputSize));
    const ratio = maxSize / medianSize;
    const share = maxSize /
      (sum(replies, ({ call }) => call.outputSize) + sum(session.events, ({ text }) => text.length));
    if (ratio < thresholds.responseBloatRatio || share < thresholds.responseBloatShare) return [];
    if (maxSize < SMALLEST[largest.isGeneral ? "general" : "specific"]) return [];
    return [{
      severity: Math.max(0.5, Math.log10(ratio) / 2) * (largest.isGeneral && maxSize < CROWDING ? 0.3 : 1),
      description: `One reply of ${counted(maxSize, "character")} is ${
        Math.round(100 * share)
      }% of all that the agent read`,
      evidence: { maxSize, medianSize, ratio: rounded(ratio), share: rounded(share) },
      ...atCalls(session, [largest]),
    }];
  },
};
