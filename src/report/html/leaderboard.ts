import type { ReportResult } from "../../app/report/report.ts";
import type { Placing } from "../../rank/leaderboard.ts";
import { fixed, percent } from "../layout.ts";
import { SCORE_MEANING, TIE_MARK } from "../rank/leaderboard.ts";
import { emptyPhrase, intervalOf, passedOf, scoreTone, unscoredPhrase } from "../rank/phrases.ts";
import { type Markup, markup } from "./markup.ts";
import { extent, note, type Section } from "./parts.ts";

export function leaderboardSection({ agents, basis }: ReportResult): Section {
  const scored = agents.filter(({ score }) => score !== null);
  const hasTies = scored.some(({ tiedWithNext }) => tiedWithNext);
  const table = markup`<table class="board">
    <thead><tr>
      <th scope="col">#</th>
      <th scope="col">${basis.by}</th>
      <th scope="col" class="number">score</th>
      <th scope="col" class="picture"><span class="axis"><span>0%</span><span>50%</span><span>100%</span></span></th>
      <th scope="col" class="number">passed</th>
      <th scope="col" class="number optional">coverage</th>
      <th scope="col" class="optional">confidence</th>
    </tr></thead>
    <tbody>${scored.map(rowOf)}</tbody>
  </table>`;
  return {
    id: "leaderboard",
    title: "Leaderboard",
    lead: `${SCORE_MEANING} The bar is the interval, and the dot the rate.`,
    body: [
      scored.length > 0 && table,
      note(agents.length === 0 ? emptyPhrase(basis) : null),
      note(hasTies ? `${TIE_MARK} cannot be told apart from the next row.` : null),
      note(unscoredPhrase(agents)),
    ],
  };
}

function rowOf(agent: Placing): Markup {
  const [low, high, rate] = [agent.score!, agent.upper!, agent.rate!];
  const label = `Pass rate ${percent(rate)}, interval ${intervalOf(agent)}`;
  return markup`<tr>
    <td class="rank">${agent.rank}${agent.tiedWithNext === true && ` ${TIE_MARK}`}</td>
    <th scope="row">${agent.agent}</th>
    <td class="number score">${fixed(low, 3)}</td>
    <td class="picture"><span class="interval ${
    scoreTone(agent)
  }" role="img" aria-label="${label}" title="${label}">
      <span class="span" style="left:${extent(low)};width:${extent(high - low)}"></span>
      <span class="dot" style="left:${extent(rate)}"></span>
    </span></td>
    <td class="number">${passedOf(agent)}</td>
    <td class="number optional">${percent(agent.coverage)}</td>
    <td class="optional">${agent.confidence}</td>
  </tr>`;
}
