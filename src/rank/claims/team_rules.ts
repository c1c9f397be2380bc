/** The findings that only the whole team's record gives. */
import { byText, count, tally } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { compareSides } from "../compare.ts";
import { isDecided, type Observation } from "../observations.ts";
import { scoreOf } from "../score.ts";
import { type ClaimFinding, locationOf, tallyPhrase } from "./finding.ts";
import { byParentDomain, type Linked } from "./standing.ts";
import { linkName, servesHost, type Team } from "./team.ts";

/** What these rules need to know of a session. */
export interface SessionSeen {
  readonly parent: string | null;
  readonly agent: string;
  readonly host: string;
  /** The agents that it handed work to, whether or not their own logs were kept. */
  readonly delegatedTo?: readonly string[] | undefined;
}

export function neverInvoked(
  agents: readonly Linked[],
  sessions: readonly SessionSeen[],
  minSessions: number,
): ClaimFinding[] {
  const invoked = new Set(
    sessions.flatMap(({ agent, delegatedTo = [] }) => [agent, ...delegatedTo]).map(linkName),
  );
  const byHost = tally(sessions.filter(({ parent }) => parent === null).map(({ host }) => host));
  return agents.flatMap(({ definition, observations }): ClaimFinding[] => {
    if (observations.length > 0 || invoked.has(linkName(definition.name))) return [];
    const chances = byHost.reduce((total, [host, n]) => total + (servesHost(definition, host) ? n : 0), 0);
    if (chances < Math.max(1, minSessions)) return [];
    return [{
      rule: "never-invoked",
      category: "gap",
      severity: "info",
      message: `${definition.id} was never invoked in ${counted(chances, "session")}`,
      // The logs show that it was not picked, and not why: hosts often keep work that a subagent fits well.
      help:
        "The logs cannot show why: it may be new, no such work may have come, or the host may prefer not to " +
        "delegate. Ask for it by name once to see that it loads.",
      agents: [definition.id],
      locations: [locationOf(definition)],
    }];
  });
}

export function unownedWork(
  team: Team,
  observations: readonly Observation[],
  minTasks: number,
): ClaimFinding[] {
  const owned = new Set(team.members.flatMap(({ claims }) => claims));
  const unowned = [...byParentDomain(observations)]
    .filter(([domain, own]) => !owned.has(domain) && own.length >= Math.max(2, minTasks))
    .sort((a, b) => b[1].length - a[1].length || byText(a[0], b[0]));
  return unowned.map(([domain, own]) => {
    const score = scoreOf(own);
    const { source, line, goal } = own.at(-1)!.task;
    const [[busiest]] = tally(own.map(({ task }) => task.agent)) as [[string, number]];
    return {
      rule: "unowned-work",
      category: "gap",
      severity: score.rate !== null && score.rate < 0.5 ? "warning" : "info",
      message: `${counted(own.length, "task")} came in ${domain}, which no agent claims` +
        (score.n === 0 ? "" : ` (${tallyPhrase(score)})`),
      help: `Most went to ${busiest}. Add ${domain} to an agent's description, or define an agent for it.`,
      agents: [],
      locations: source === null ? [] : [{ path: source, line: line ?? 1, quote: goal }],
    };
  });
}

export function overlapRecords(team: Team, agents: readonly Linked[]): ClaimFinding[] {
  const proven = new Map(
    agents.filter(({ observations }) => count(observations, isDecided) > 0).map((
      each,
    ) => [each.definition.id, each]),
  );
  return team.overlaps.flatMap(({ agents: [first, second] }) => {
    const [a, b] = [proven.get(first), proven.get(second)];
    const areNamesakes = a && b && linkName(a.definition.name) === linkName(b.definition.name);
    return a === undefined || b === undefined || areNamesakes ? [] : overlapRecord(a, b);
  });
}

function overlapRecord(first: Linked, second: Linked): ClaimFinding {
  const comparison = compareSides(
    { name: first.definition.id, observations: first.observations },
    { name: second.definition.id, observations: second.observations },
  );
  const { a, b, better, verdict, moreTasks } = comparison;
  const records = `${a.name} ${tallyPhrase(a)}, ${b.name} ${tallyPhrase(b)}`;
  const undecided = verdict === "no_difference"
    ? "they do equally well"
    : "their records cannot be told apart yet";
  const more = moreTasks === null ? "" : `About ${counted(moreTasks, "more task")} each would tell. `;
  return {
    rule: "overlap-record",
    category: "overlap",
    severity: "info",
    message: `${a.name} and ${b.name} overlap, and ${
      better === null ? undecided : `${better} does better`
    }: ${records}`,
    help: better === null
      ? `${more}Until then, tell them apart by their descriptions.`
      : `Send the shared work to ${better}, unless it was given the easier tasks.`,
    agents: [a.name, b.name],
    locations: [locationOf(first.definition), locationOf(second.definition)],
  };
}
