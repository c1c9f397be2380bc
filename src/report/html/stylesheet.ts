import { type Markup, markup } from "./markup.ts";

const THEMES = markup`
  :root {
    color-scheme: light dark;
    --page: #f5f5f2; --card: #ffffff; --ink: #1b1f24; --muted: #59626d; --rule: #e2e3df; --well: #f3f4f1;
    --accent: #2457c5; --accent-soft: #e3ebfb;
    --good: #14663a; --good-soft: #d3f0dd; --bad: #a8231b; --bad-soft: #fcdedb;
    --warn: #7a4b00; --warn-soft: #fcecc8; --warn-mark: #e0a020;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --page: #101317; --card: #191d23; --ink: #e7e9ec; --muted: #9ba5b1; --rule: #2c323a; --well: #21262d;
      --accent: #82abff; --accent-soft: #1f2d49;
      --good: #6fdc9b; --good-soft: #163827; --bad: #ff9389; --bad-soft: #47201e;
      --warn: #f0c260; --warn-soft: #3c2f12; --warn-mark: #c9952b;
    }
  }
  .good, .proven { --tone: var(--good); --soft: var(--good-soft); }
  .bad, .poor { --tone: var(--bad); --soft: var(--bad-soft); }
  .warn { --tone: var(--warn); --soft: var(--warn-soft); }
  .dim { --tone: var(--muted); --soft: var(--well); }
  .unsettled { --tone: var(--ink); --soft: var(--accent-soft); }
`;

const PAGE = markup`
  * { box-sizing: border-box; }
  body {
    max-width: 68rem; margin: 0 auto; padding: 2rem 1.25rem; background: var(--page); color: var(--ink);
    font: 15px/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Noto Sans", Lato, sans-serif;
    overflow-wrap: anywhere;
  }
  h1, h2, h3, p, ul, ol, dl, dd, figure, pre, blockquote { margin: 0; padding: 0; }
  h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -0.02em; }
  h2 { font-size: 1.15rem; }
  h3 { margin-bottom: 0.6rem; font-size: 0.95rem; }
  ul, ol { list-style: none; }
  code, pre, blockquote { font: 0.8rem/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; border-radius: 4px; }
  nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0.5rem 0 1rem; }
  nav a { padding: 0.25rem 0; color: var(--accent); text-decoration: none; }
  nav a:hover { text-decoration: underline; }
  section, .figures > div { border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
  section { margin-top: 1rem; padding: 1.1rem 1.4rem 1.25rem; }
  footer { margin-top: 1.25rem; }
  summary { cursor: pointer; }
  .note { color: var(--muted); font-size: 0.86rem; }
  .lead { margin-bottom: 0.9rem; }
  section > .note:not(.lead) { margin-top: 0.5rem; }
  .number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .scroller { position: relative; overflow-x: auto; }
  .badge {
    display: inline-block; padding: 0.05rem 0.55rem; border-radius: 1rem; background: var(--soft);
    color: var(--tone); font-size: 0.78rem; font-weight: 600; white-space: nowrap;
  }
  .figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1rem; }
  .figures > div { padding: 0.75rem 1.1rem; }
  .figures dt { font-size: 0.86rem; font-weight: 600; }
  .figures .value { font-size: 1.9rem; font-weight: 650; line-height: 1.2; }
  .findings li {
    display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: 0.15rem 0.75rem; place-items: baseline start;
    padding: 0.5rem 0; border-top: 1px solid var(--rule);
  }
`;

const TABLES = markup`
  table { border-collapse: collapse; }
  th { text-align: left; font-weight: 600; }
  thead th { color: var(--muted); font-size: 0.8rem; font-weight: 500; overflow-wrap: normal; }
  .board { width: 100%; }
  .board th, .board td { padding: 0.45rem 0.6rem; }
  .board tbody tr { border-top: 1px solid var(--rule); }
  .board .rank { width: 3rem; color: var(--muted); white-space: nowrap; }
  .board .score { font-weight: 650; }
  .board .picture { width: 38%; padding-inline: 1.2rem; }
  .board .optional { white-space: nowrap; }
  .axis { display: flex; justify-content: space-between; }
  .interval {
    position: relative; display: block; height: 1.1rem; border-inline: 1px solid var(--rule);
    background: linear-gradient(var(--rule), var(--rule)) center / 1px 100% no-repeat,
      linear-gradient(var(--rule), var(--rule)) center / 100% 1px no-repeat;
  }
  .interval span { position: absolute; top: 50%; border-radius: 1rem; background: var(--tone, var(--accent)); }
  .interval .span { height: 0.5rem; translate: 0 -50%; opacity: 0.4; }
  .interval .dot { width: 0.7rem; height: 0.7rem; translate: -50% -50%; }
  .heat td { width: 10rem; padding: 2px; }
  .heat thead th { padding: 0 0.3rem 0.2rem; text-align: center; vertical-align: bottom; }
  .heat tbody th {
    position: sticky; left: 0; z-index: 1; width: 12rem; min-width: 7.5rem; padding-right: 0.8rem;
    background: var(--card);
  }
  .cell {
    display: grid; place-content: center; min-width: 4rem; height: 2.2rem; padding: 0 0.3rem;
    border: 2px solid transparent; border-radius: 6px; background: var(--soft, var(--well));
    color: var(--tone, var(--muted)); font-size: 0.86rem; font-weight: 600; white-space: nowrap;
  }
  .cell.claimed { border-color: var(--tone, var(--muted)); }
  .cell.no_record, .cell.not_measurable { border-style: dashed; font-weight: 400; }
  .legend { display: flex; flex-wrap: wrap; gap: 0.2rem 1.1rem; margin: 0.7rem 0; font-size: 0.86rem; }
  .legend li { display: flex; align-items: center; gap: 0.4rem; color: var(--muted); }
  .legend .cell { min-width: 1.3rem; height: 0.95rem; border-radius: 4px; }
`;

const CHARTS = markup`
  .charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 1rem 2rem; }
  figure { max-width: 26rem; }
  figcaption { display: flex; justify-content: space-between; align-items: baseline; gap: 0.5rem; }
  svg { display: block; width: 100%; margin-top: 0.3rem; }
  svg text { fill: var(--muted); font-size: 11px; }
  svg circle { fill: var(--accent); }
  svg .grid { stroke: var(--rule); }
  svg .line { fill: none; stroke: var(--accent); stroke-width: 1.5; }
  svg .whisker { stroke: var(--accent); stroke-width: 7; stroke-linecap: round; opacity: 0.18; }
  .halves { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem 2.5rem; }
  .bars li { display: grid; grid-template-columns: 1fr auto; gap: 0.1rem 1rem; margin-bottom: 0.7rem; }
  .bars .badge { margin-left: 0.5rem; }
  .bars .bar, .bars .note { grid-column: 1 / -1; }
  .bar { min-width: 4px; height: 0.45rem; border-radius: 1rem; background: var(--tone); opacity: 0.7; }
`;

const TIMELINES = markup`
  .session { border-top: 1px solid var(--rule); }
  .session[open] { padding-bottom: 0.9rem; }
  .session summary {
    display: grid; grid-template-columns: 0.6rem 14rem minmax(0, 1fr) auto; gap: 0.1rem 0.75rem;
    align-items: baseline; padding: 0.55rem 0; list-style: none;
  }
  .session summary::-webkit-details-marker { display: none; }
  .session summary::before { content: "›"; color: var(--muted); }
  .session[open] summary::before { rotate: 90deg; }
  .session time { margin-left: 0.5rem; color: var(--muted); font-size: 0.86rem; white-space: nowrap; }
  .session .goal { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .session .badges { display: flex; flex-wrap: wrap; gap: 0.3rem; }
  .session .findings { margin-top: 0.6rem; }
  .strip { display: flex; height: 0.9rem; margin: 0.3rem 0; overflow: hidden; border-radius: 4px; }
  .strip i { flex-basis: 0; background: var(--rule); }
  .strip .passed { min-width: 1px; background: var(--good); }
  .strip .failed { min-width: 1px; background: var(--bad); }
  .strip .error { background: var(--warn-mark); }
  .timeline { margin: 0.9rem 0 0.6rem 5rem; }
  .timeline li { position: relative; padding: 0 0 0.7rem 1.1rem; border-left: 2px solid var(--rule); }
  .timeline li:last-child { padding-bottom: 0; border-left-color: transparent; }
  .timeline li::before {
    content: ""; position: absolute; top: 0.4rem; left: -6px; width: 10px; height: 10px; border-radius: 50%;
    background: var(--tone, var(--accent)); box-shadow: 0 0 0 3px var(--card);
  }
  .timeline .at {
    position: absolute; top: 0.15rem; right: calc(100% + 0.8rem); color: var(--muted); font-size: 0.78rem;
    white-space: nowrap;
  }
  .timeline pre, .timeline blockquote {
    margin-top: 0.2rem; padding: 0.25rem 0.6rem; border-radius: 5px; background: var(--well); white-space: pre-wrap;
  }
  .timeline pre::before { content: "$ "; color: var(--muted); }
  .timeline blockquote { background: var(--soft); color: var(--tone); }
`;

const PHONES = markup`
  @media (max-width: 44rem) {
    body { padding: 1.25rem 0.6rem; }
    section { padding: 0.9rem; }
    .figures { grid-template-columns: 1fr 1fr; gap: 0.6rem; }
    .halves, .findings li { grid-template-columns: minmax(0, 1fr); }
    .board .optional { display: none; }
    .board tr { display: grid; grid-template-columns: 2.4rem minmax(0, 1fr) 3.2rem 4.4rem; padding: 0.35rem 0; }
    .board th, .board td { padding: 0.1rem 0; }
    .board .picture { grid-area: 2 / 2 / 3 / 5; width: auto; padding-inline: 0 0.3rem; }
    .session summary { grid-template-columns: 0.6rem minmax(0, 1fr); }
    .session .goal, .session .badges { grid-column: 2; }
    .timeline { margin-left: 0.4rem; }
    .timeline .at { position: static; }
  }
`;

export const STYLESHEET: readonly Markup[] = [THEMES, PAGE, TABLES, CHARTS, TIMELINES, PHONES];
