/** The findings that one definition's record gives. */
import { counted } from "../../text/plain.ts";
import { type ClaimFinding, locationOf, tallyPhrase } from "./finding.ts";
import type { DefinitionStanding, Linked } from "./standing.ts";

export function poorRecords({ definition }: Linked, standing: DefinitionStanding): ClaimFinding[] {
  const older = standing.tasks - standing.tasksOnThisVersion;
  const edited = older > 0 && standing.tasksOnThisVersion > 0
    ? ` Its record spans several versions: try \`muster compare ${definition.name}@latest ${definition.name}@previous\`.`
    : "";
  return standing.domains.filter(({ claimed, verdict }) => claimed && verdict === "poor").map((each) => ({
    rule: "poor-record",
    category: "boundary",
    severity: "warning",
    message: `${definition.id} claims ${each.domain}, but ${tallyPhrase(each)} there ` +
      `(at most ${Math.round(each.upper! * 100)}%)`,
    help:
      `See why with \`muster failures ${definition.name} --domain ${each.domain}\`, then mend its prompt or ` +
      `narrow its description.${edited}`,
    agents: [definition.id],
    locations: [locationOf(definition)],
  }));
}

/** An agent with no tasks at all is left to `never-invoked`. */
export function unprovenClaims({ definition }: Linked, standing: DefinitionStanding): ClaimFinding[] {
  const unproven = standing.domains.filter(({ claimed, verdict }) => claimed && verdict === "no_record");
  if (standing.tasks === 0 || unproven.length === 0) return [];
  const wasTried = unproven.some(({ unknown }) => unknown > 0);
  return [{
    rule: "unproven-claim",
    category: "boundary",
    severity: "info",
    message: `${definition.id} claims ${unproven.map(({ domain }) => domain).join(", ")}, ` +
      `but has no record there in ${counted(standing.tasks, "task")}`,
    help: wasTried
      ? `Its work there was never verified: \`muster coverage ${definition.name}\` says why.`
      : "Give it such work, or take the claim out of its description.",
    agents: [definition.id],
    locations: [locationOf(definition)],
  }];
}
