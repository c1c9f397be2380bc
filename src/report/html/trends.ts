import type { AgentHistory, ReportResult } from "../../app/report/report.ts";
import type { Direction, HistoryPoint } from "../../rank/trend.ts";
import { wilson } from "../../stats/wilson.ts";
import { passedOf, trendPhrase } from "../rank/phrases.ts";
import { type Markup, markup } from "./markup.ts";
import { badge, type Section } from "./parts.ts";

const CHART = { width: 320, height: 124, left: 36, right: 310, top: 8, bottom: 102 } as const;

const DIRECTION_BADGES: Readonly<Record<Direction, readonly [string, string]>> = {
  improving: ["good", "improving"],
  degrading: ["bad", "degrading"],
  stable: ["dim", "no clear change"],
  unknown: ["dim", "too few to tell"],
};

export function trendsSection({ histories }: ReportResult): Section | null {
  if (histories.length === 0) return null;
  return {
    id: "trend",
    title: "Trend",
    lead:
      "Each point is a run of tasks, oldest first, with its interval. A direction is named only beyond chance.",
    body: markup`<div class="charts">${histories.map(figureOf)}</div>`,
  };
}

function figureOf({ agent, trend, points }: AgentHistory): Markup {
  const step = (CHART.right - CHART.left) / points.length;
  const xs = points.map((_, index) => CHART.left + step * (index + 0.5));
  const line = points.map(({ passed, n }, index) => `${xs[index]!.toFixed(1)},${yOf(passed / n)}`).join(" ");
  const [firstDay, lastDay] = [points[0]!.start.slice(0, 10), points.at(-1)!.end.slice(0, 10)];
  return markup`<figure>
    <figcaption><strong>${agent}</strong>${badge(...DIRECTION_BADGES[trend.direction])}</figcaption>
    <svg viewBox="0 0 ${CHART.width} ${CHART.height}" role="img" aria-label="${agent}: ${trendPhrase(trend)}">
      ${[0, 0.5, 1].map(gridLine)}
      <polyline class="line" points="${line}"/>
      ${points.map((point, index) => markOf(point, xs[index]!.toFixed(1)))}
      <text x="${CHART.left}" y="${CHART.height - 4}">${firstDay}</text>
      <text x="${CHART.right}" y="${CHART.height - 4}" text-anchor="end">${lastDay}</text>
    </svg>
  </figure>`;
}

function yOf(rate: number): string {
  return (CHART.bottom - rate * (CHART.bottom - CHART.top)).toFixed(1);
}

function gridLine(rate: number): Markup {
  return markup`<line class="grid" x1="${CHART.left}" x2="${CHART.right}" y1="${yOf(rate)}" y2="${
    yOf(rate)
  }"/>
    <text x="${CHART.left - 5}" y="${yOf(rate)}" dy="3" text-anchor="end">${rate * 100}%</text>`;
}

function markOf(point: HistoryPoint, x: string): Markup {
  const { low, high } = wilson(point.passed, point.n);
  return markup`<g>
    <title>${point.start.slice(0, 10)} to ${point.end.slice(0, 10)}: ${passedOf(point)} passed</title>
    <line class="whisker" x1="${x}" x2="${x}" y1="${yOf(low)}" y2="${yOf(high)}"/>
    <circle cx="${x}" cy="${yOf(point.passed / point.n)}" r="3.5"/>
  </g>`;
}
