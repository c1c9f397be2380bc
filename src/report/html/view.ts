/** What the page shows, as it stands in the address. */

/** Each filter, with its name on the page. */
export const FILTERS = {
  text: "Search",
  agent: "Agent",
  model: "Model",
  person: "Person",
  repository: "Repository",
  branch: "Branch",
  domain: "Domain",
  outcome: "Outcome",
  fate: "Fate",
  alarm: "Alarm",
  from: "From",
  to: "To",
  cause: "Cause",
  attention: "Attention",
  mistake: "Mistake",
  project: "Folder",
  version: "Version",
} as const;

export type Filter = keyof typeof FILTERS;
export const FILTER_KEYS = Object.keys(FILTERS) as Filter[];

/** `by` groups the leaderboard, `task` opens one, and `at` is the section to go to. */
const OTHER_KEYS = ["by", "sort", "rows", "page", "task", "at"] as const;

export type PageView = { readonly [Key in Filter | (typeof OTHER_KEYS)[number]]?: string | undefined };

export function viewAt(hash: string): PageView {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  const isValid = (key: string, value: string): boolean =>
    key !== "from" && key !== "to" || /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
  return Object.fromEntries([...FILTER_KEYS, ...OTHER_KEYS].flatMap((key) => {
    const value = given.get(key);
    return value && isValid(key, value) ? [[key, value]] : [];
  }));
}

/** The address of a view after a change. Any change but opening a task starts the list again. */
export function addressOf(view: PageView, change: PageView = {}): string {
  const next: PageView = {
    ...view,
    at: undefined,
    task: undefined,
    ..."task" in change ? {} : { page: undefined },
    ...change,
  };
  return `#${new URLSearchParams(
    [...FILTER_KEYS, ...OTHER_KEYS].flatMap((key) => next[key] ? [[key, next[key]]] : []),
  )}`;
}

export function activeFilters(view: PageView): Filter[] {
  return FILTER_KEYS.filter((key) => view[key] !== undefined);
}
