import type { RankResult } from "../../app/rank/scores.ts";
import { sum } from "../../base/collections.ts";
import { type Placing, ratesAreTied } from "../../rank/leaderboard.ts";
import { counted } from "../../text/plain.ts";
import { dollars, fixed, percent } from "../layout.ts";
import { type Block, type Cell, grid, numeric, text, toned } from "../document.ts";
import {
  basisPhrase,
  emptyPhrase,
  intervalBar,
  intervalOf,
  KEPT_MEANING,
  keptPhrase,
  namesPhrase,
  passedOf,
  scoreTone,
  splitThin,
  unevenCoveragePhrase,
  unpricedPhrase,
  unscoredPhrase,
} from "./phrases.ts";
import { versionsGrid } from "./versions.ts";

const SCORE_MEANING = "The score is the lowest pass rate that the evidence supports (95% Wilson bound).";
const TIE_MARK = "≈";

export function leaderboardReport({ agents, basis, unevenCoverage }: RankResult): Block[] {
  if (agents.length === 0) return [text(emptyPhrase(basis))];
  const scored = agents.filter(({ score }) => score !== null);
  const [shown, thin] = splitThin(scored, ({ n }) => n);
  const rows = thin.length === 0 ? shown : placedAgain(shown, scored);
  const hasCost = rows.some(({ cost }) => typeof cost?.total === "number");
  const hasKept = rows.some(({ kept }) => kept?.n);
  const unknown = sum(agents, (agent) => agent.unknown);
  const uneven = unevenCoveragePhrase(unevenCoverage);
  const columns = [
    { title: "#" },
    { title: basis.by, shrinks: true },
    ...numeric("score"),
    { title: "interval" },
    { title: "", isPicture: true },
    ...numeric("rate", "passed", "coverage", ...hasCost ? ["per pass"] : []),
    ...hasKept ? [{ title: "kept" }] : [],
    { title: "confidence" },
  ];
  const notes = [
    scored.length === 0 ? null : SCORE_MEANING,
    rows.some(({ tiedWithNext }) => tiedWithNext)
      ? `${TIE_MARK} cannot be told apart from the next row: chance could explain the gap.`
      : null,
    unknown === 0
      ? null
      : `${counted(unknown, "task")} of ${basis.tasks} had no evidence either way, which ` +
        "never lowers a score. Coverage leaves out those that changed only prose. `muster coverage` has more.",
    hasKept ? KEPT_MEANING : null,
    hasCost ? "Per pass: all that its tasks cost at list prices, divided by those that passed." : null,
    unpricedPhrase(basis.unpricedModels),
    basisPhrase(basis),
  ];
  return [
    grid(columns, rows.map((row) => rowOf(row, hasCost, hasKept))),
    versionsGrid(basis, rows.map(({ agent }) => agent)),
    text(
      namesPhrase(
        "Too few outcomes to rank",
        thin.map((each) => `${each.agent} ${passedOf(each)}`),
      ),
      unscoredPhrase(agents),
      uneven && toned(uneven, "warn"),
    ),
    text(...notes.map((note) => note && toned(note, "dim"))),
  ];
}

/** Ranks and ties among the rows that are shown. */
function placedAgain(shown: readonly Placing[], all: readonly Placing[]): Placing[] {
  const below = new Map(all.map((row, index) => [row, all[index + 1]]));
  let rank = 0;
  return shown.map((row, index) => {
    if (row.score !== shown[index - 1]?.score) rank = index + 1;
    const next = shown[index + 1];
    const tiedWithNext = next === undefined
      ? null
      : next === below.get(row)
      ? row.tiedWithNext
      : ratesAreTied(row, next);
    return { ...row, rank, tiedWithNext };
  });
}

function rowOf(agent: Placing, hasCost: boolean, hasKept: boolean): Cell[] {
  const { direction } = agent.trend;
  const trend = direction === "improving" || direction === "degrading" ? `, ${direction}` : "";
  return [
    `${agent.rank}${agent.tiedWithNext ? ` ${TIE_MARK}` : ""}`,
    agent.agent,
    toned(fixed(agent.score, 3), scoreTone(agent) ?? "bold"),
    intervalOf(agent),
    toned(intervalBar(agent), "accent"),
    percent(agent.rate),
    passedOf(agent),
    percent(agent.coverage),
    ...hasCost ? [dollars(agent.cost?.perPassedTask)] : [],
    ...hasKept ? [keptPhrase(agent.kept)] : [],
    agent.confidence + trend,
  ];
}
