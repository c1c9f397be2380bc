/** The pieces that several sections are built from. Charts are SVG in percentages, so they fit any width and print. */
import type { ComponentChildren, VNode } from "preact";
import { unique } from "../../base/collections.ts";
import type { Alarm, AlarmKind, Outcome } from "../../evidence/task.ts";
import type { Attention } from "../../rank/attention.ts";
import { oneLine, withCommas } from "../../text/plain.ts";
import { type Cell, spansOf } from "../document.ts";
import { OUTCOME_TONES } from "../rank/phrases.ts";
import { ATTENTION_MARKS } from "../rank/status.ts";
import type { Figures } from "./figures.ts";
import { addressOf, type PageView } from "./view.ts";

export const ALARM_WORDS: Readonly<Record<AlarmKind, string>> = {
  CONTRADICTED_CLAIM: "contradicted claim",
  TEST_TAMPERING: "test tampering",
  HIDDEN_FAILURE: "hidden failure",
  UNVERIFIED_WORK: "unverified work",
  UNFINISHED: "unfinished",
};

export interface SectionProps {
  readonly figures: Figures;
}

interface Parent {
  readonly children?: ComponentChildren;
}

export function Section(
  { id, title, lead, children }: Parent & { id: string; title: string; lead?: ComponentChildren },
): VNode {
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`} tabindex={-1}>{title}</h2>
      {lead && <p class="note lead">{lead}</p>}
      {children}
    </section>
  );
}

/** A figure that leads to its tasks, unless it has none. */
export function ToTasks(
  { view, where, children }: Parent & { view: PageView; where: PageView | false },
): VNode {
  if (where === false) return <span>{children}</span>;
  return <a href={addressOf(view, { ...where, at: "tasks" })}>{children}</a>;
}

export function ToTask({ view, id, children }: Parent & { view: PageView; id: string }): VNode {
  return <a href={addressOf(view, { task: id })} data-task={id}>{children}</a>;
}

export function Badge({ tone, children }: Parent & { tone: string | null }): VNode {
  return <span class={`badge ${tone ?? "dim"}`}>{children}</span>;
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }): VNode {
  return <Badge tone={OUTCOME_TONES[outcome]}>{outcome}</Badge>;
}

export function OpenBadge({ kind }: Pick<Attention, "kind">): VNode {
  return <Badge tone={ATTENTION_MARKS[kind].tone}>still open</Badge>;
}

/** One for each kind. */
export function alarmBadges(alarms: readonly Pick<Alarm, "kind">[]): VNode[] {
  const kinds = unique(alarms.map(({ kind }) => kind));
  return kinds.map((kind) => <Badge key={kind} tone="warn">{ALARM_WORDS[kind]}</Badge>);
}

/** Text of the document model. In plain parts, `backticks` mark commands. */
export function Words({ cell }: { cell: Cell }): VNode {
  const spans = spansOf(cell).map(({ text, tone, isCode }, index) => (
    <span key={index} class={tone === null ? undefined : `toned ${tone}`}>
      {isCode
        ? <code>{text}</code>
        : text.split(/`([^`]+)`/).map((part, at) =>
          at % 2 === 0 ? part : <code key={at}>{part}</code>
        )}
    </span>
  ));
  return <span>{spans}</span>;
}

/** The first few of a list, with the rest folded away. */
export function Folded({ items, shown }: { items: readonly VNode[]; shown: number }): VNode {
  const cut = items.length > shown + 1 ? shown : items.length;
  return (
    <>
      <ul class="rows">{items.slice(0, cut)}</ul>
      {items.length > cut && (
        <details>
          <summary>{withCommas(items.length - cut)} more</summary>
          <ul class="rows">{items.slice(cut)}</ul>
        </details>
      )}
    </>
  );
}

/** A rate with its interval, on a line from 0 to 1. The figures always stand beside it in words. */
export function IntervalBar(
  { low, high, rate, tone }: { low: number; high: number; rate: number; tone: string },
): VNode {
  return (
    <svg class={`interval ${tone}`} height="16" aria-hidden="true">
      <line class="grid" x1="0" x2="100%" y1="8" y2="8" />
      {[0, 0.5, 1].map((at) => <line key={at} class="grid" x1={extent(at)} x2={extent(at)} y1="1" y2="15" />)}
      <rect class="span" x={extent(low)} width={extent(high - low)} y="4" height="8" rx="4" />
      <circle cx={extent(rate)} cy="8" r="5" />
    </svg>
  );
}

/** A line across a plot, with its value in the margin. */
export function GridLine({ y, label }: { y: number; label: string }): VNode {
  return (
    <>
      <line class="grid" x1="0" x2="100%" y1={y} y2={y} />
      <text x="-6" y={y + 4} text-anchor="end">{label}</text>
    </>
  );
}

/** A fraction as a length in SVG. */
export function extent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}

/** A count, which is fractional where trials disagree. */
export function countPhrase(count: number): string {
  return Number.isInteger(count) ? withCommas(count) : String(Number(count.toFixed(2)));
}

/** A request as the name of its task. */
export function requestTitle(goal: string, maxLength: number): string {
  return oneLine(goal, maxLength) || "(no request recorded)";
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Such as "a, b and c". */
export function listed(items: readonly ComponentChildren[]): ComponentChildren[] {
  return items.flatMap((item, index) =>
    index === 0 ? [item] : [index === items.length - 1 ? " and " : ", ", item]
  );
}
