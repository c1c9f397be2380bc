import { byText, count, sum, tally, unique } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import { compareSides, type Comparison } from "../compare.ts";
import { isDecided, type Observation } from "../observations.ts";
import { scoreOf } from "../score.ts";
import { tallyPhrase, type TeamFinding, teamFinding } from "./finding.ts";
import {
  byParentDomain,
  type DefinitionRecord,
  type Linked,
  linkRecords,
  recordOf,
  verdictOf,
} from "./records.ts";
import { linkName, type Roster, servesHost } from "./team.ts";

/** Claimed against proven, for one team. */
export interface TeamAssessment {
  /** How many tasks, and how many sessions that a person started, the claims were held against. */
  readonly tasks: number;
  readonly sessions: number;
  readonly definitions: readonly DefinitionRecord[];
  /** Warnings first. */
  readonly findings: readonly TeamFinding[];
}

/** `minimum` is how many tasks or sessions make an absence or a habit worth a finding. */
export function assessTeam(
  team: Roster,
  observations: readonly Observation[],
  sessions: readonly SessionSeen[],
  minimum: number,
): TeamAssessment {
  const agents = linkRecords(team, observations);
  const definitions = agents.map((agent) => recordOf(agent, team));
  const findings = [
    ...agents.flatMap((agent, index) => poorRecords(agent, definitions[index]!)),
    ...unownedWork(team, observations, minimum),
    ...overlapRecords(team, agents),
    ...neverInvoked(agents, sessions, minimum),
    ...agents.flatMap((agent, index) => unprovenClaims(agent, definitions[index]!)),
  ];
  return {
    tasks: observations.length,
    sessions: count(sessions, ({ parent }) => parent === null),
    definitions,
    findings: findings.sort((a, b) => Number(b.severity === "warning") - Number(a.severity === "warning")),
  };
}

function poorRecords(
  { definition, observations }: Linked,
  record: DefinitionRecord,
): TeamFinding[] {
  const hasOlderVersions = observations.some(({ task }) =>
    (task.version ?? definition.digest) !== definition.digest
  );
  const edited = hasOlderVersions
    ? `; ${record.tasksOnThisVersion} of its ${counted(record.tasks, "task")} ran under its present text`
    : "";
  return record.domains.filter(({ claimed, verdict }) => claimed && verdict === "poor").map((each) => {
    const record = `${tallyPhrase(each)} there (at best ${Math.round(each.upper! * 100)}%)`;
    const message = `${definition.id} claims ${each.domain}, but ${record}${edited}`;
    return teamFinding("poor-record", message, [definition], [each.domain]);
  });
}

/** An agent with no tasks at all is left to `never-invoked`. */
function unprovenClaims({ definition }: Linked, record: DefinitionRecord): TeamFinding[] {
  const domains = record.domains.filter(({ claimed, verdict }) => claimed && verdict === "no_record")
    .map(({ domain }) => domain);
  if (record.tasks === 0 || domains.length === 0) return [];
  const message = `${definition.id} claims ${domains.join(", ")}, but has no record there in ` +
    counted(record.tasks, "task");
  return [teamFinding("unproven-claim", message, [definition], domains)];
}

/** What these rules need to know of a session. */
interface SessionSeen {
  readonly parent: string | null;
  readonly agent: string;
  readonly host: string;
  /** The agents that it handed work to, whether or not their own logs were kept. */
  readonly delegatedTo?: readonly string[] | undefined;
}

function neverInvoked(
  agents: readonly Linked[],
  sessions: readonly SessionSeen[],
  minSessions: number,
): TeamFinding[] {
  const invoked = new Set(
    sessions.flatMap(({ agent, delegatedTo = [] }) => [agent, ...delegatedTo]).map(linkName),
  );
  const started = sessions.filter(({ parent, agent, host }) => parent === null && agent === host);
  const byHost = tally(started.map(({ host }) => host));
  return agents.flatMap(({ definition, observations }) => {
    if (observations.length > 0 || invoked.has(linkName(definition.name))) return [];
    const chances = sum(byHost, ([host, n]) => servesHost(definition, host) ? n : 0);
    const message = `${definition.id} was never invoked in ${counted(chances, "session")}`;
    return chances < Math.max(1, minSessions) ? [] : teamFinding("never-invoked", message, [definition]);
  });
}

function unownedWork(
  team: Roster,
  observations: readonly Observation[],
  minTasks: number,
): TeamFinding[] {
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
    const finding = teamFinding("unowned-work", message, [], [domain]);
    return verdictOf(score) === "poor" ? { ...finding, severity: "warning" } : finding;
  });
}

function overlapRecords(team: Roster, agents: readonly Linked[]): TeamFinding[] {
  const withRecord = agents.filter(({ observations }) => observations.some(isDecided));
  const byId = new Map(withRecord.map((each) => [each.definition.id, each]));
  return team.overlaps.flatMap(({ agents: ids }) => {
    const [a, b] = ids.map((id) => byId.get(id));
    // Namesakes share one record, because a log gives only the name.
    if (a === undefined || b === undefined || linkName(a.definition.name) === linkName(b.definition.name)) {
      return [];
    }
    const comparison = compareSides({ ...a, name: ids[0] }, { ...b, name: ids[1] });
    return teamFinding("overlap-record", overlapMessage(comparison), [a.definition, b.definition]);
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
