import type { ReportOverlap, ReportResult } from "../../app/report/report.ts";
import { percent } from "../layout.ts";
import { type Markup, markup } from "./markup.ts";
import { badge, note, type Section } from "./parts.ts";

export function overlapsSection({ overlaps }: ReportResult): Section | null {
  if (overlaps === null) return null;
  return {
    id: "overlaps",
    title: "Overlaps",
    lead: "Definitions whose descriptions are so alike that a host may pick either.",
    body: overlaps.length === 0
      ? note("No two definitions overlap.")
      : markup`<ul class="findings">${overlaps.map(itemOf)}</ul>`,
  };
}

function itemOf({ agents: [a, b], score, sharedTerms, record }: ReportOverlap): Markup {
  return markup`<li>
    ${badge("warn", `${percent(score)} alike`)}
    <div>
      <strong>${a}</strong> and <strong>${b}</strong>
      ${note(sharedTerms.length === 0 ? null : `Both speak of: ${sharedTerms.join(", ")}.`)}
      ${note(record ?? "No record shows which does better.")}
    </div>
  </li>`;
}
