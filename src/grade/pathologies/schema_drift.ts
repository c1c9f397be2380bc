import { groupBy, unique } from "../../base/collections.ts";
import { shareOf } from "../aggregates.ts";
import { rounded } from "../distribution.ts";
import type { Signal } from "../signals.ts";
import { atCalls, type Detector } from "./detector.ts";

const FEWEST_DRIFTED = 3;

export const schemaDrift: Detector = {
  kind: "SCHEMA_DRIFT",
  help:
    "Find what changed in the tool or its server. Code that parses its replies may now be failing quietly.",
  detect({ session, signals, thresholds }) {
    // An error in words is a failure, not a change of format.
    const replies = signals.filter(({ call, isGeneral }) =>
      !isGeneral && call.status === "ok" && !/^\s*$|^error\b/i.test(call.output.slice(0, 40))
    );
    if (replies.length < thresholds.schemaDriftMinTurns) return [];
    const drifted = [...groupBy(replies, ({ call }) => call.tool).values()].flatMap(afterSwitch).sort((
      a,
      b,
    ) => a.index - b.index);
    const tools = unique(drifted.map(({ call }) => call.tool));
    const affected = replies.filter(({ call }) => tools.includes(call.tool));
    const rate = (part: readonly Signal[]): number =>
      rounded(shareOf(part, ({ call }) => call.isStructured) ?? 0);
    const [firstHalfRate, secondHalfRate] = [
      rate(affected.slice(0, affected.length >> 1)),
      rate(affected.slice(affected.length >> 1)),
    ];
    const slope = rounded(secondHalfRate - firstHalfRate);
    if (drifted.length < FEWEST_DRIFTED || slope > thresholds.schemaDriftSlope) return [];
    return [{
      severity: -3 * slope,
      description: `${tools.join(", ")} answered in JSON, and then only in prose`,
      evidence: { firstHalfRate, secondHalfRate, slope },
      ...atCalls(session, drifted),
    }];
  },
};

/** One tool's prose replies, if JSON came first and never came back. */
function afterSwitch(replies: readonly Signal[]): Signal[] {
  const at = replies.findIndex(({ call }) => !call.isStructured);
  return at > 0 && replies.slice(at).every(({ call }) => !call.isStructured) ? replies.slice(at) : [];
}
