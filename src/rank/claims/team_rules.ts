/** The findings that only the whole team's record gives. */
import { byText, sum, tally, unique } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { compareSides, type Comparison } from "../compare.ts";
import { isDecided, type Observation } from "../observations.ts";
import { scoreOf } from "../score.ts";
import { type ClaimFinding, claimFinding, tallyPhrase } from "./finding.ts";
import { byParentDomain, type Linked, verdictOf } from "./standing.ts";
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
  const started = sessions.filter(({ parent, agent, host }) => parent === null && agent === host);
  const byHost = tally(started.map(({ host }) => host));
  return agents.flatMap(({ definition, observations }) => {
    if (observations.length > 0 || invoked.has(linkName(definition.name))) return [];
    const chances = sum(byHost, ([host, n]) => servesHost(definition, host) ? n : 0);
    const message = `${definition.id} was never invoked in ${counted(chances, "session")}`;
    return chances < Math.max(1, minSessions) ? [] : claimFinding("never-invoked", message, [definition]);
  });
}

export function unownedWork(
  team: Team,
  observations: readonly Observation[],
  minTasks: number,
): ClaimFinding[] {
  const owned = unique(team.members.flatMap(({ claims }) => claims));
  // Work that was handed on shows in the parent's task too, but it arrived once.
  const handedOn = new Set(
    observations.map(({ task }) => task.parentTask && `${task.parentTask} ${task.domain}`),
  );
  const arrived = observations.filter(({ task }) => !handedOn.has(`${task.id} ${task.domain}`));
  const unowned = [...byParentDomain(arrived, owned)]
    .filter(([domain, own]) => !owned.includes(domain) && own.length >= Math.max(2, minTasks))
    .sort((a, b) => b[1].length - a[1].length || byText(a[0], b[0]));
  return unowned.map(([domain, own]) => {
    const score = scoreOf(own);
    const [busiest] = tally(own.map(({ task }) => task.agent))[0]!;
    const message =
      `${counted(own.length, "task")} came in ${domain}, which no definition claims; most went to ` +
      `${busiest}${score.n === 0 ? "" : `, and ${tallyPhrase(score)}`}`;
    const finding = claimFinding("unowned-work", message, [], [domain]);
    return verdictOf(score) === "poor" ? { ...finding, severity: "warning" } : finding;
  });
}

export function overlapRecords(team: Team, agents: readonly Linked[]): ClaimFinding[] {
  const withRecord = agents.filter(({ observations }) => observations.some(isDecided));
  const byId = new Map(withRecord.map((each) => [each.definition.id, each]));
  return team.overlaps.flatMap(({ agents: ids }) => {
    const [a, b] = ids.map((id) => byId.get(id));
    // Namesakes share one record, because a log gives only the name.
    if (a === undefined || b === undefined || linkName(a.definition.name) === linkName(b.definition.name)) {
      return [];
    }
    const comparison = compareSides({ ...a, name: ids[0] }, { ...b, name: ids[1] });
    return claimFinding("overlap-record", overlapMessage(comparison), [a.definition, b.definition]);
  });
}

function overlapMessage({ a, b, better, verdict, moreTasks }: Comparison): string {
  const more = moreTasks === null ? "" : ` (about ${counted(moreTasks, "more task")} each would tell)`;
  const undecided = verdict === "no_difference"
    ? "they do equally well"
    : `neither is shown to do better yet${more}`;
  return `${a.name} and ${b.name} overlap, and ${better === null ? undecided : `${better} does better`}: ` +
    `${tallyPhrase(a)} against ${tallyPhrase(b)}`;
}
