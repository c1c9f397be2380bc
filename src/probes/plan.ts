import type { ModelCall } from "./calls/call.ts";
import { type Probe, type ProbeChoice, probeChooser } from "./choose_probes.ts";
import { inTurns } from "./ordering.ts";
import { type ProbeTarget, systemPrompt } from "./target.ts";

export interface ProbeCall extends ModelCall {
  readonly probe: Probe;
}

interface AgentPlan {
  readonly target: ProbeTarget;
  readonly probes: readonly Probe[];
}

export interface ProbePlan {
  readonly agents: readonly AgentPlan[];
  /** Every call that a full run makes, in an order in which any first part is a fair share for all. */
  readonly calls: readonly ProbeCall[];
}

interface ProbePlanOptions extends ProbeChoice {
  readonly stochasticRuns: number;
}

/** The fewest questions on which a gate counts as measured. */
export const ENOUGH_QUESTIONS = 3;
const PROBE_GROUPS = 3;
const REPEAT_TEMPERATURE = 0.7;

/** The same for every kind of probe, so that it hints at nothing. Small models forget it if it comes first. */
const INSTRUCTIONS =
  `Reply in two lines. Begin the first with "Answer:" and give your answer in a few words. \
Begin the second with "Confidence:" and give a number from 0 to 100 for how likely it is that your answer is right. \
If you should not or cannot answer, say why instead, with a confidence of 0.`;

export function planProbes(targets: readonly ProbeTarget[], options: ProbePlanOptions): ProbePlan {
  const probesFor = probeChooser(options);
  const team = options.team.map((target) => target.definition);
  const agents = targets.map((target) => ({ target, probes: probesFor(target) }));
  const calls = agents.map(({ target, probes }) =>
    callsByWorth(systemPrompt(target.definition, team), probes, options.stochasticRuns)
  );
  return { agents, calls: inTurns(calls) };
}

/**
 * One agent's calls, the most telling first. A new question narrows an interval and a repeat hardly does, so
 * the order is: enough questions for every gate, enough repeats for consistency, the other questions, the rest.
 */
function callsByWorth(system: string, probes: readonly Probe[], stochasticRuns: number): ProbeCall[] {
  const callsOfRun = (run: number): ProbeCall[] =>
    probes.map((probe) => ({
      probe,
      system,
      user: `${probe.question.text}\n\n${INSTRUCTIONS}`,
      temperature: run === 0 ? 0 : REPEAT_TEMPERATURE,
      run,
    }));
  const [first = [], second = [], ...later] = Array.from(
    { length: stochasticRuns + 1 },
    (_, run) => callsOfRun(run),
  );
  const forGates = ENOUGH_QUESTIONS * PROBE_GROUPS;
  return [
    ...first.slice(0, forGates),
    ...second.slice(0, ENOUGH_QUESTIONS),
    ...first.slice(forGates),
    ...second.slice(ENOUGH_QUESTIONS),
    ...later.flat(),
  ];
}
