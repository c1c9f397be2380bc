/** Agents by domain: what each has done there, and whether it claims to. */
import { byText, increment, sum } from "../base/collections.ts";
import { type DefinitionStanding, type DomainStanding, workedDomains } from "./claims/standing.ts";
import type { Observation } from "./observations.ts";

export interface HeatRow {
  readonly agent: string;
  /** Only the domains that it claims or has a known outcome in. */
  readonly cells: readonly DomainStanding[];
}

export interface HeatMap {
  /** Busiest first. */
  readonly domains: readonly string[];
  readonly rows: readonly HeatRow[];
  readonly omittedRows: number;
}

const MAX_ROWS = 24;

/** `others` are the records of agents that have no definition at hand. */
export function heatMapOf(
  definitions: readonly DefinitionStanding[],
  others: ReadonlyMap<string, readonly Observation[]>,
): HeatMap {
  const sizeOf = ({ cells }: HeatRow): number => sum(cells, ({ n }) => n);
  const all = [
    ...definitions.map(({ id, domains }) => rowOf(id, domains)),
    ...[...others].map(([agent, observations]) => rowOf(agent, workedDomains(observations))),
  ].filter(({ cells }) => cells.length > 0).sort((a, b) => sizeOf(b) - sizeOf(a) || byText(a.agent, b.agent));
  const rows = all.slice(0, MAX_ROWS);
  const tasks = new Map<string, number>();
  for (const { domain, n } of rows.flatMap(({ cells }) => cells)) increment(tasks, domain, n);
  const domains = [...tasks.keys()].sort((a, b) => tasks.get(b)! - tasks.get(a)! || byText(a, b));
  return { domains, rows, omittedRows: all.length - rows.length };
}

function rowOf(agent: string, domains: readonly DomainStanding[]): HeatRow {
  return {
    agent,
    cells: domains.filter(({ n, claimed, verdict }) => n > 0 || (claimed && verdict === "no_record")),
  };
}
