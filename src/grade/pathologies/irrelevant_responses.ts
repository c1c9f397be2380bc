import { mean } from "../../base/collections.ts";
import { rounded } from "../distribution.ts";
import { atCalls, type Detector } from "./detector.ts";

const FEWEST_REPLIES = 3;
const OFF_TOPIC_SHARE = 0.75;

export const irrelevantResponses: Detector = {
  kind: "IRRELEVANT_RESPONSES",
  help: "Check that the tool receives its arguments, and that no cache or stub is answering for it.",
  detect({ session, signals, thresholds }) {
    const judged = signals.filter(({ echoes }) => echoes !== null);
    const offTopic = judged.filter(({ echoes }) => !echoes);
    const meanRelevance = rounded(mean(judged.map(({ relevance }) => relevance ?? 0)) ?? 1);
    if (offTopic.length < Math.max(FEWEST_REPLIES, OFF_TOPIC_SHARE * judged.length)) return [];
    if (meanRelevance >= thresholds.irrelevantMeanThreshold) return [];
    // Among a coding agent's calls, a few such replies are an oddity of one tool.
    const weight = offTopic.length >= signals.length / 2 ? 1 : 0.4;
    return [{
      severity: weight * Math.max(0.5, 1 - meanRelevance / thresholds.irrelevantMeanThreshold),
      description: `${offTopic.length} of ${judged.length} replies share no word with their request`,
      evidence: { meanRelevance },
      ...atCalls(session, offTopic),
    }];
  },
};
