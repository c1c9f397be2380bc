/** The report as one page that needs nothing else: no script, no font, no request. */
import type { ReportResult } from "../../app/report/report.ts";
import { sum } from "../../base/collections.ts";
import { VERSION } from "../../base/version.ts";
import { counted } from "../../text/plain.ts";
import { percent } from "../layout.ts";
import { amount, basisPhrase } from "../rank/phrases.ts";
import { causesSection } from "./causes.ts";
import { heatMapSection } from "./heat_map.ts";
import { leaderboardSection } from "./leaderboard.ts";
import { type Markup, markup } from "./markup.ts";
import { overlapsSection } from "./overlaps.ts";
import type { Section } from "./parts.ts";
import { STYLESHEET } from "./stylesheet.ts";
import { timelinesSection } from "./timelines.ts";
import { trendsSection } from "./trends.ts";

const SECTIONS = [
  leaderboardSection,
  heatMapSection,
  trendsSection,
  causesSection,
  overlapsSection,
  timelinesSection,
];

/** Should escaping ever fail, the browser still runs nothing and fetches nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function reportPage(report: ReportResult): string {
  const sections = SECTIONS.flatMap((sectionOf) => sectionOf(report) ?? []);
  const skipped = report.skipped.length > 0 &&
    ` ${counted(report.skipped.length, "file")} skipped.`;
  return markup`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <title>muster report</title>
      <style>${STYLESHEET}</style>
    </head>
    <body>
      <header>
        <h1>Do the agents pass muster?</h1>
        <p class="note">${basisPhrase(report.basis)}</p>
        <nav aria-label="Sections">${
    sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`)
  }</nav>
      </header>
      <main>
        ${figuresOf(report)}
        ${sections.map(sectionMarkup)}
      </main>
      <footer class="note">Made by muster ${VERSION} in privacy mode ${report.privacyMode}.${skipped}</footer>
    </body>
    </html>
  `.source;
}

function figuresOf({ agents, coverage, flagged }: ReportResult): Markup {
  const passed = sum(agents, (agent) => agent.passed);
  const figures = [
    [
      "Held up",
      percent(coverage.n === 0 ? null : passed / coverage.n),
      `${amount(passed)} of ${coverage.n} decided`,
    ],
    ["Did not", amount(coverage.n - passed), "failed, partial or abandoned"],
    ["Coverage", percent(coverage.coverage), `${coverage.unknown} of ${coverage.tasks} without evidence`],
    ["Flagged", String(flagged.total), flagged.total === 1 ? "session to look at" : "sessions to look at"],
  ] as const;
  const items = figures.map(([name, value, detail]) =>
    markup`<div><dt>${name}</dt><dd class="value">${value}</dd><dd class="note">${detail}</dd></div>`
  );
  return markup`<dl class="figures">${items}</dl>`;
}

function sectionMarkup({ id, title, lead, body }: Section): Markup {
  return markup`<section id="${id}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2>
    <p class="note lead">${lead}</p>
    ${body}
  </section>`;
}
