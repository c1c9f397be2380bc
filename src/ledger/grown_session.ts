/** The record of a session of which only the end was read, completed from what the ledger holds of the rest. */
import { byText, unique } from "../base/collections.ts";
import { isoTime } from "../base/time.ts";
import type { Bookmark } from "../evidence/bookmark.ts";
import { MOST_GREEN_CHECKS } from "../evidence/evaluate.ts";
import { lastActs } from "../lessons/record/acts.ts";
import { keptSlips } from "../lessons/record/slips.ts";
import type { FreshSession } from "./entry.ts";
import type { Ledger } from "./ledger.ts";
import type { Privacy } from "./privacy.ts";

/** Its trail is joined as any revision's is. */
export async function joinedSession(
  end: FreshSession,
  from: Bookmark["open"],
  { ledger, privacy }: { readonly ledger: Ledger; readonly privacy: Privacy },
): Promise<FreshSession> {
  const held = ledger.contents.sessions.get(privacy.place(end.id));
  if (held === undefined) return end;
  const { session } = held.entry;
  const detail = (await ledger.detailOf([held])).get(held);
  const isOld = ({ line }: { readonly line: number }): boolean => line < from.line;
  const freshActs = end.detail?.acts ?? [];
  const freshIds = new Set(freshActs.map(({ id }) => id));
  // A hand-back belongs to the call before it, which may lie before the prompt.
  const oldActs = (detail && "acts" in detail ? detail.acts : []).filter((act) =>
    isOld(act) || act.kind === "hand_back" && !freshIds.has(act.id)
  );
  const spending = new Map([...session.spending ?? [], ...end.spending ?? []].map((turn) => [turn.id, turn]));
  const greenChecks = [
    ...session.greenChecks?.filter(({ time }) => time <= isoTime(from.time)!) ?? [],
    ...end.greenChecks ?? [],
  ].slice(-MOST_GREEN_CHECKS);
  return {
    ...end,
    delegatedTo: unique([...session.delegatedTo ?? [], ...end.delegatedTo ?? []]),
    badLines: Math.max(session.badLines, end.badLines),
    unknownRecords: Math.max(session.unknownRecords, end.unknownRecords),
    spending: [...spending.values()].sort((a, b) => byText(a.time ?? "", b.time ?? "")),
    ...greenChecks.length > 0 && { greenChecks },
    slips: keptSlips([
      ...session.slips?.filter(isOld) ?? [],
      ...end.slips?.filter((slip) => !isOld(slip)) ?? [],
    ]),
    checks: { ...end.checks, ...session.checks },
    detail: { acts: lastActs([...oldActs, ...freshActs].reverse()) },
  };
}
