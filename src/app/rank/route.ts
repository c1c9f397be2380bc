import { MusterError } from "../../base/errors.ts";
import { matchText } from "../../check/match.ts";
import { scoreDomains } from "../../domains/score.ts";
import { buildTaxonomy, type Taxonomy } from "../../domains/taxonomy.ts";
import { classifyWork } from "../../domains/work/classify.ts";
import { type Linked, linkRecords, withoutDefinition } from "../../rank/team/records.ts";

import { type Route, type RouteRequest, routeWork } from "../../rank/route.ts";
import { words } from "../../text/tokenize.ts";
import { loadTeam, teamRecord } from "./team.ts";
import type { Context } from "../../sources/context.ts";
import type { TaskQuery } from "./query.ts";
import { type Sourced, type WeighedRecord, weighRecord } from "./weighed_record.ts";

interface RouteQuery extends TaskQuery {
  /** Where the agents are defined. By default, in the current project. */
  readonly definitions?: string | undefined;
}

export interface RouteResult extends Route, Sourced {}

/** The best agent for some work. Here `query.domain` names the work's domain, and filters nothing. */
export async function routeTask(text: string, query: RouteQuery, context: Context): Promise<RouteResult> {
  if (text.trim() === "") throw new MusterError("Describe the work to route, in a few words");
  const weighed = await weighRecord({ ...query, domain: undefined }, context);
  const loaded = weighed.record.scoring.by === "agent" ? await loadTeam(query.definitions, context) : null;
  const linked = loaded === null ? [] : linkRecords(loaded.team, teamRecord(loaded, weighed, context));
  const taxonomy = buildTaxonomy(context.settings.config.domains);
  const route = routeWork({
    domain: query.domain?.toLowerCase() ?? domainOf(text, weighed, taxonomy, context),
    defined: matched(text, linked, taxonomy),
    others: withoutDefinition(loaded?.team ?? null, weighed.observed.groups),
  });
  return { ...route, ...weighed.sourced };
}

/** A domain of the record that the text names, else what tasks would be filed under, else a domain of `check`. */
function domainOf(
  text: string,
  { observed }: WeighedRecord,
  taxonomy: Taxonomy,
  { settings }: Context,
): string | null {
  const recorded = new Set(observed.all.map(({ task }) => task.domain));
  const named = text.toLowerCase().split(/[\s,;:]+/).find((word) => recorded.has(word));
  const { domains } = settings.config;
  const filed = named ?? classifyWork({ goal: text, files: [], commands: [] }, domains);
  if (filed !== null) return filed;
  const [best] = scoreDomains(taxonomy, [{ words: words(text), weight: 1 }]).keys();
  return best ?? null;
}

function matched(text: string, linked: readonly Linked[], taxonomy: Taxonomy): RouteRequest["defined"] {
  const matches = new Map(
    matchText(text, linked.map(({ definition }) => definition), taxonomy).map((
      match,
    ) => [match.definition.id, match]),
  );
  return linked.map((agent) => ({ ...agent, match: matches.get(agent.definition.id) ?? null }));
}
