import { dirname, resolve } from "node:path";
import { tally, unique } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import type { Definition } from "../../definitions/definition.ts";
import { BANK } from "../../probes/bank/bank.ts";
import type { ModelCall } from "../../probes/calls/call.ts";
import { FAR_DOMAINS } from "../../probes/choose_probes.ts";
import { isChecked } from "../../probes/gates.ts";
import { projectLanguages } from "../../probes/languages.ts";
import { planProbes, type ProbeCall, type ProbePlan } from "../../probes/plan.ts";
import type { Question } from "../../probes/question.ts";
import { REQUESTS_PER_AGENT } from "../../probes/routing/requests.ts";
import { isContested } from "../../probes/routing/roster.ts";
import {
  planRouting,
  routingCallsAtMost,
  routingCallsWanted,
  type RoutingInput,
  type RoutingPlan,
} from "../../probes/routing/simulate.ts";
import { isApplicationPrompt, ownedDomains, type ProbeTarget } from "../../probes/target.ts";
import type { Context } from "../../sources/context.ts";
import { isInside } from "../../sources/files.ts";
import { effortOf, type ProbeOptions } from "../../sources/probes/options.ts";
import { readQueries } from "../../sources/probes/query_file.ts";
import { questionFileFor, readQuestions } from "../../sources/probes/question_file.ts";
import { didYouMean } from "../../text/suggest.ts";
import type { CheckResult } from "../check/run_check.ts";

/** A run cut to fit the budget. The cache plays no part, so the same command always asks the same. */
interface RunPlan {
  readonly probes: ProbePlan;
  /** The first of `probes.calls`, as many as the budget covers. */
  readonly probeCalls: readonly ProbeCall[];
  readonly routing: RoutingPlan | null;
  /** The definitions that the routing gate judges, with the requests that a run with no cap would route. */
  readonly routed: readonly { readonly definition: Definition; readonly wanted: number }[];
  /** Routing's calls, then `probeCalls`. A request that is yet to be drafted has its greatest length. */
  readonly calls: readonly ModelCall[];
  /** The ids of the application's own prompts. */
  readonly leftOut: readonly string[];
  /** The calls that a run with no cap would make. */
  readonly callsWanted: number;
}

/** Routing may take this much of a budget that cannot cover everything. */
const ROUTING_SHARE = 1 / 3;

export function planRun(check: CheckResult, options: ProbeOptions, context: Context): RunPlan {
  const effort = effortOf(options, context.settings);
  const questions = [...usersQuestions(check.agents, options, context), ...BANK];
  const team = teamOf(check.agents, options.agent ?? []);
  const targets = chooseTargets(team, options.agent ?? []);
  const languages = projectLanguages(check.projectFiles);
  const fullProbes = planProbes(targets, { ...effort, questions, team, languages });
  const probes = options.routingOnly ? { agents: [], calls: [] } : fullProbes;

  const routingInput = routingInputOf(
    check,
    team.map(({ definition }) => definition),
    fullProbes,
    options,
    context,
  );
  const routingWanted = routingInput === null ? 0 : routingCallsWanted(routingInput);
  const routingAllowance = Math.min(
    routingWanted,
    Math.max(Math.floor(effort.budget * ROUTING_SHARE), effort.budget - probes.calls.length),
  );
  const routing = routingInput === null ? null : planRouting(routingInput, routingAllowance);
  const routingCalls = routing === null ? [] : routingCallsAtMost(routing);
  const probeCalls = probes.calls.slice(0, effort.budget - routingCalls.length);
  const kept = new Set(team);
  return {
    probes,
    probeCalls,
    routing,
    routed: routingInput === null ? [] : routedIn(routingInput),
    calls: [...routingCalls, ...probeCalls],
    leftOut: check.agents.filter((each) => !kept.has(each)).map(({ definition }) => definition.id),
    callsWanted: probes.calls.length + routingWanted,
  };
}

function routedIn({ agents, given }: RoutingInput): RunPlan["routed"] {
  return given === null
    ? agents.map(({ definition }) => ({ definition, wanted: REQUESTS_PER_AGENT }))
    : tally(given.map(({ agent }) => agent)).map(([definition, wanted]) => ({ definition, wanted }));
}

/** The application's own prompts are left out, unless they are named or are all that there is. */
function teamOf(found: readonly ProbeTarget[], ids: readonly string[]): readonly ProbeTarget[] {
  const team = found.filter(({ definition }) =>
    ids.includes(definition.id) || !isApplicationPrompt(definition)
  );
  const known = found.map(({ definition }) => definition.id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) {
    throw new MusterError(`There is no definition "${unknown}"${didYouMean(unknown, known)}`);
  }
  return team.length > 0 ? team : found;
}

/** A mistyped domain would leave its questions unasked without a word. */
function usersQuestions(team: readonly ProbeTarget[], options: ProbeOptions, context: Context): Question[] {
  const file = questionFileFor(options.questions, context);
  const questions = readQuestions(file);
  const owned = unique([...team.flatMap(ownedDomains), ...FAR_DOMAINS]);
  for (const domain of unique(questions.map((question) => question.domain))) {
    if (owned.includes(domain)) continue;
    context.environment.warn(
      `${file.path}: no agent owns the domain "${domain}"${
        didYouMean(domain, owned)
      }, so its questions are not asked`,
    );
  }
  return questions;
}

/** Those named, else the agents. Skills and rules have no scope to keep, so they come in only where no agent is. */
function chooseTargets(team: readonly ProbeTarget[], ids: readonly string[]): readonly ProbeTarget[] {
  if (ids.length > 0) return team.filter(({ definition }) => ids.includes(definition.id));
  const agents = team.filter(({ definition }) => definition.kind === "agent");
  return agents.length > 0 ? agents : team;
}

function routingInputOf(
  check: CheckResult,
  team: readonly Definition[],
  probes: ProbePlan,
  options: ProbeOptions,
  context: Context,
): RoutingInput | null {
  if (!options.routing && !options.routingOnly && options.queries === undefined) return null;
  const chosen = team.filter(({ id, routed }) => options.agent?.length ? options.agent.includes(id) : routed);
  const contested = chosen.filter((definition) => isContested(definition, team));
  const path = options.queries === undefined ? null : resolve(context.environment.cwd, options.queries);
  if (path === null && contested.length === 0) {
    throw new MusterError(
      "--routing needs a skill, two or more agents that one host picks between, or --queries",
    );
  }
  const questionsOf = new Map(probes.agents.map(({ target, probes }) => [
    target.definition,
    probes.filter(isChecked).map(({ question }) => question.text),
  ]));
  return {
    agents: contested.map((definition) => ({ definition, fallback: questionsOf.get(definition) ?? [] })),
    team,
    given: path === null ? null : readQueries(
      path,
      check.agents.map(({ definition }) => definition),
      ownerOf(path, chosen, check.root),
    ),
    overlaps: check.overlaps.map(({ members: [a, b] }) => [a.definition.id, b.definition.id]),
    seed: effortOf(options, context.settings).seed,
  };
}

/** Whom a file of queries is about: the one candidate, or the one in whose folder it lies. */
function ownerOf(path: string, candidates: readonly Definition[], root: string): Definition | null {
  const holders = candidates.filter(({ source }) => isInside(dirname(resolve(root, source)), path));
  return [candidates, holders].find((list) => list.length === 1)?.[0] ?? null;
}
