import { MusterError } from "../../base/errors.ts";
import type { Definition } from "../../definitions/definition.ts";
import type { RoutingRequest } from "../../probes/routing/requests.ts";
import { didYouMean } from "../../text/suggest.ts";
import { type ListItem, readList, textOf } from "./list_file.ts";

const BOOLEANS: ReadonlyMap<string, boolean> = new Map([["true", true], ["yes", true], ["false", false], [
  "no",
  false,
]]);

/** Reads `{query, should_trigger, agent}` entries. One with no `agent` is about `assumed`, if there is one. */
export function readQueries(
  path: string,
  team: readonly Definition[],
  assumed: Definition | null,
): RoutingRequest[] {
  const requests = readList(path, "queries").map((entry): RoutingRequest => {
    const query = textOf(entry.fields.get("query"));
    const shouldTrigger = BOOLEANS.get(textOf(entry.fields.get("shouldtrigger"))?.toLowerCase() ?? "");
    if (query === null) throw entry.fault('this entry has no "query"');
    if (shouldTrigger === undefined) throw entry.fault('"should_trigger" must be true or false');
    return { query, shouldTrigger, agent: agentOf(entry, team, assumed), origin: "user" };
  });
  if (requests.length === 0) throw new MusterError(`${path} holds no queries`);
  return requests;
}

function agentOf(
  { fields, fault }: ListItem,
  team: readonly Definition[],
  assumed: Definition | null,
): Definition {
  const name = textOf(fields.get("agent")) ?? textOf(fields.get("skill"));
  const agent = name === null ? assumed : team.find(({ id }) => id === name);
  if (agent) return agent;
  if (name === null) throw fault('whose query is this? Give it an "agent", or pass one --agent');
  throw fault(`there is no definition "${name}"${didYouMean(name, team.map(({ id }) => id))}`);
}
