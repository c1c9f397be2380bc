import { count, groupBy, tally } from "../../base/collections.ts";
import type { CallResult } from "../calls/call.ts";
import type { Unscored } from "../reading/reply_text.ts";
import { measure, type MeasuredScore } from "../scoring/measure.ts";
import type { RoutingRequest } from "./requests.ts";
import type { RoutingPick } from "./roster.ts";

export interface RoutedRequest extends RoutingRequest {
  readonly result: CallResult;
  readonly pick: RoutingPick | Unscored;
}

/** One row of the confusion matrix. */
export interface RoutingRow {
  readonly agent: string;
  /** Where its own requests went, most often first. Null is none of the agents. */
  readonly picks: readonly { readonly agent: string | null; readonly count: number }[];
  /** The share of its own requests that reached it. */
  readonly recall: MeasuredScore | null;
  /** The share of the requests marked as not for it that went elsewhere. */
  readonly specificity: MeasuredScore | null;
}

export interface OverlapVerdict {
  readonly agents: readonly [string, string];
  /** Requests for one of the two that went to the other, out of `n`. */
  readonly confused: number;
  readonly n: number;
  readonly verdict: "confirmed" | "cleared" | "unknown";
  /** Whether `check` reports the pair. If not, only the simulation found it. */
  readonly reportedByCheck: boolean;
}

export interface RoutingScores {
  readonly accuracy: MeasuredScore | null;
  readonly matrix: readonly RoutingRow[];
  readonly overlaps: readonly OverlapVerdict[];
}

type Pair = readonly [string, string];
type ReadRequest = RoutingRequest & RoutingPick;

const CONFIRMED_FROM = { requests: 2, share: 0.2 };
const CLEARED_FROM_REQUESTS_EACH = 3;

export function scoreRouting(requests: readonly RoutedRequest[], overlaps: readonly Pair[]): RoutingScores {
  const read = requests.flatMap((request) => "picked" in request.pick ? { ...request, ...request.pick } : []);
  const matrix = [...groupBy(read, (request) => request.agent.id)].map(([agent, own]) => rowOf(agent, own));
  const rows = new Map(matrix.map((row) => [row.agent, row]));
  const reported = new Map(overlaps.map((pair) => [keyOf(pair), verdictOn(pair, rows, true)]));
  const mixedUp = matrix.flatMap((row) =>
    row.picks.flatMap(({ agent }): Pair[] =>
      agent === null || agent === row.agent ? [] : [[row.agent, agent]]
    )
  );
  const found = [...new Map(mixedUp.map((pair) => [keyOf(pair), pair]))]
    .flatMap(([key, pair]) => reported.has(key) ? [] : verdictOn(pair, rows, false))
    .filter(({ verdict }) => verdict === "confirmed");
  return { accuracy: rightShare(read), matrix, overlaps: [...reported.values(), ...found] };
}

function rightShare(requests: readonly ReadRequest[]): MeasuredScore | null {
  return measure(
    requests.map(({ picked, agent, shouldTrigger }) => Number((picked === agent.id) === shouldTrigger)),
  );
}

function rowOf(agent: string, requests: readonly ReadRequest[]): RoutingRow {
  const wanted = requests.filter((request) => request.shouldTrigger);
  return {
    agent,
    picks: tally(wanted.map((request) => request.picked)).map(([agent, count]) => ({ agent, count })),
    recall: rightShare(wanted),
    specificity: rightShare(requests.filter((request) => !request.shouldTrigger)),
  };
}

function verdictOn(
  pair: Pair,
  rows: ReadonlyMap<string, RoutingRow>,
  reportedByCheck: boolean,
): OverlapVerdict {
  const [a, b] = pair;
  const sent = (from: string, to: string): number =>
    rows.get(from)?.picks.find((pick) => pick.agent === to)?.count ?? 0;
  const confused = sent(a, b) + sent(b, a);
  const n = (rows.get(a)?.recall?.n ?? 0) + (rows.get(b)?.recall?.n ?? 0);
  const isConfirmed = confused >= CONFIRMED_FROM.requests && confused / n >= CONFIRMED_FROM.share;
  // Requests that all went to a third agent say nothing about telling these two apart.
  const isCleared = confused === 0 && count(pair, (id) => sent(id, id) >= CLEARED_FROM_REQUESTS_EACH) === 2;
  const verdict = isConfirmed ? "confirmed" : isCleared ? "cleared" : "unknown";
  return { agents: pair, confused, n, verdict, reportedByCheck };
}

function keyOf(pair: Pair): string {
  return JSON.stringify(pair.toSorted());
}
