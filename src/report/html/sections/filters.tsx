/** The controls that narrow the page, and the list of those in force. */
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { byText, unique } from "../../../base/collections.ts";
import { OUTCOMES } from "../../../evidence/task.ts";
import { CAUSES } from "../../../rank/causes.ts";
import { UNKNOWN_GROUP } from "../../../rank/groups.ts";
import { FATE_WORDS } from "../../rank/show.ts";
import { ANY, type Explorer, NOT_HELD_UP, PROSE, PROSE_LABEL } from "../figures.ts";
import { ALARM_WORDS } from "../parts.tsx";
import { activeFilters, addressOf, type Filter, FILTERS, type PageView } from "../view.ts";

/** Goes to an address. `replaces` leaves no step for Back. */
export type Go = (address: string, replaces?: boolean) => void;

const VALUE_WORDS: Partial<Record<Filter, ReadonlyMap<string, string>>> = {
  outcome: new Map([[NOT_HELD_UP, "did not hold up"]]),
  fate: new Map(Object.entries(FATE_WORDS)),
  alarm: new Map([[ANY, "any alarm"], ...Object.entries(ALARM_WORDS)]),
  attention: new Map([[ANY, "still open"]]),
  cause: new Map([
    [PROSE, PROSE_LABEL],
    ...Object.entries(CAUSES).map(([cause, { label }]) => [cause, label] as const),
  ]),
};

function wordsFor(filter: Filter, value: string): string {
  return VALUE_WORDS[filter]?.get(value) ?? value;
}

/** A filter that could not narrow anything has no choices. */
function choicesOf(explorer: Explorer): [Filter, string[]][] {
  const { tasks } = explorer.data;
  const ifSeveral = (values: readonly string[]): string[] => {
    const distinct = unique(values).sort(byText);
    return distinct.length > 1 ? distinct : [];
  };
  const named = (
    by: "agent" | "model" | "person" | "repository" | "domain",
  ): [Filter, string[]] => [by, ifSeveral(tasks.map((task) => explorer.nameOf(task, by)))];
  const alarms = unique(tasks.flatMap(({ alarms = [] }) => alarms.map(({ kind }) => kind)));
  return [
    ["outcome", [NOT_HELD_UP, ...OUTCOMES]],
    ["alarm", alarms.length === 0 ? [] : [ANY, ...alarms]],
    ["fate", ifSeveral(tasks.map(({ fate }) => fate?.state ?? UNKNOWN_GROUP))],
    named("agent"),
    named("model"),
    named("person"),
    named("repository"),
    ["branch", ifSeveral(tasks.map(({ branch }) => branch ?? UNKNOWN_GROUP))],
    named("domain"),
  ];
}

export function Filters({ explorer, view, go }: { explorer: Explorer; view: PageView; go: Go }): VNode {
  const choices = useMemo(() => choicesOf(explorer), [explorer]);
  const [isOpen, setOpen] = useState(false);
  const labelClass = isOpen ? undefined : "wide-only";
  const set = (filter: Filter, value: string, replaces = false): void =>
    go(addressOf(view, { [filter]: value }), replaces);
  return (
    <div class="filters" role="search">
      <label class="search">
        {FILTERS.text}
        <input
          type="search"
          placeholder="Request, test, branch or id"
          value={view.text ?? ""}
          onInput={(event) => set("text", event.currentTarget.value, view.text !== undefined)}
        />
      </label>
      <button type="button" class="narrow-only" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters
      </button>
      {choices.filter(([, values]) => values.length > 0).map(([filter, values]) => (
        <label key={filter} class={labelClass}>
          {FILTERS[filter]}
          <select
            name={filter}
            value={view[filter] ?? ""}
            onChange={(event) =>
              set(filter, event.currentTarget.value)}
          >
            <option value="">all</option>
            {unique([...values, view[filter] ?? values[0]!]).map((value) => (
              <option key={value} value={value}>{wordsFor(filter, value)}</option>
            ))}
          </select>
        </label>
      ))}
      {explorer.data.basis.undatedTasks < explorer.data.basis.tasks &&
        (["from", "to"] as const).map((filter) => (
          <label key={filter} class={labelClass}>
            {FILTERS[filter]}
            <input
              type="date"
              name={filter}
              max="9999-12-31"
              value={view[filter] ?? ""}
              onChange={(event) => set(filter, event.currentTarget.value, view[filter] !== undefined)}
            />
          </label>
        ))}
    </div>
  );
}

export function ActiveFilters({ view }: { view: PageView }): VNode | null {
  const active = activeFilters(view);
  if (active.length === 0) return null;
  return (
    <ul class="chips active" aria-label="Filters in force">
      {active.map((filter) => (
        <li key={filter}>
          <a href={addressOf(view, { [filter]: undefined })} title="Remove this filter">
            {FILTERS[filter]}: {wordsFor(filter, view[filter]!)} <span aria-hidden="true">×</span>
          </a>
        </li>
      ))}
      {active.length > 1 && (
        <li>
          <a href={addressOf({ by: view.by })}>Clear all</a>
        </li>
      )}
    </ul>
  );
}
