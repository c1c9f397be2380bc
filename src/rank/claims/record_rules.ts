/** The findings that one definition's record gives. */
import { counted } from "../../text/plain.ts";
import { type ClaimFinding, claimFinding, tallyPhrase } from "./finding.ts";
import type { DefinitionStanding, Linked } from "./standing.ts";

export function poorRecords(
  { definition, observations }: Linked,
  standing: DefinitionStanding,
): ClaimFinding[] {
  const hasOlderVersions = observations.some(({ task }) =>
    (task.version ?? definition.digest) !== definition.digest
  );
  const edited = hasOlderVersions
    ? `; ${standing.tasksOnThisVersion} of its ${counted(standing.tasks, "task")} ran under its present text`
    : "";
  return standing.domains.filter(({ claimed, verdict }) => claimed && verdict === "poor").map((each) => {
    const record = `${tallyPhrase(each)} there (at best ${Math.round(each.upper! * 100)}%)`;
    const message = `${definition.id} claims ${each.domain}, but ${record}${edited}`;
    return claimFinding("poor-record", message, [definition], [each.domain]);
  });
}

/** An agent with no tasks at all is left to `never-invoked`. */
export function unprovenClaims({ definition }: Linked, standing: DefinitionStanding): ClaimFinding[] {
  const domains = standing.domains.filter(({ claimed, verdict }) => claimed && verdict === "no_record")
    .map(({ domain }) => domain);
  if (standing.tasks === 0 || domains.length === 0) return [];
  const message = `${definition.id} claims ${domains.join(", ")}, but has no record there in ` +
    counted(standing.tasks, "task");
  return [claimFinding("unproven-claim", message, [definition], domains)];
}
