import type { ReportResult } from "../../app/report/report.ts";
import { amount } from "../rank/phrases.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { badge, extent, note, type Section, withCode } from "./parts.ts";

interface Bar {
  readonly label: Content;
  readonly count: number;
  readonly detail: Content;
}

export function causesSection({ failures, coverage }: ReportResult): Section | null {
  if (failures.every(({ cause }) => cause === "recorded") && coverage.reasons.length === 0) return null;
  const failed = failures.map(({ label, count, direction, agents }) => ({
    label: [
      label,
      direction === "increasing" && badge("bad", direction),
      direction === "decreasing" && badge("good", direction),
    ],
    count,
    detail: agents.slice(0, 4).map((each) => `${each.agent} ${each.count}`).join(" · "),
  }));
  const unknown = coverage.reasons.map(({ label, count, remedy }) => ({
    label,
    count,
    detail: withCode(remedy ?? ""),
  }));
  return {
    id: "causes",
    title: "Causes",
    lead: "Failures count against a score. Tasks without evidence only lower coverage.",
    body: markup`<div class="halves">
      ${barsOf("Why tasks did not hold up", "bad", failed)}
      ${barsOf("Why tasks have no evidence", "dim", unknown)}
    </div>`,
  };
}

function barsOf(title: string, tone: string, bars: readonly Bar[]): Markup {
  const longest = Math.max(...bars.map(({ count }) => count));
  const items = bars.map(({ label, count, detail }) =>
    markup`<li>
      <span class="label">${label}</span><span class="number">${amount(count)}</span>
      <span class="bar ${tone}" style="width:${extent(count / longest)}"></span>
      <span class="note">${detail}</span>
    </li>`
  );
  return markup`<div><h3>${title}</h3>${
    bars.length === 0 ? note("None.") : markup`<ul class="bars">${items}</ul>`
  }</div>`;
}
