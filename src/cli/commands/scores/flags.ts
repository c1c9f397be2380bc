import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import type { TaskQuery } from "../../../app/rank/query.ts";
import { type Grouping, GROUPINGS } from "../../../rank/scoring.ts";
import type { GitFlags } from "../../../sources/settings/settings.ts";
import { gitOptions, repeated, type SharedFlags } from "../../options.ts";
import { storeOption } from "../ledger/flags.ts";

/** The flags of every command that reads tasks. */
export type TaskFlags = {
  readonly from?: string[];
  readonly period?: number;
  readonly asOf?: string;
  readonly project?: string;
  readonly domain?: string;
  readonly store?: string;
};

/** The flags of every command that scores them. */
export type ScoreFlags = {
  readonly by?: Grouping;
  readonly unweighted?: true;
  readonly decay?: number;
};

type EvidenceFlags = Pick<TaskFlags, "from" | "period" | "asOf" | "store"> & {
  readonly evidence?: true;
};

type Flags = Record<string, unknown>;

function parsePeriod(text: string): number {
  if (text.toLowerCase() === "all") return Infinity;
  const days = Number(text.replace(/(?<=\d)d$/i, ""));
  if (days > 0 && Number.isFinite(days)) return days;
  throw new InvalidArgumentError('It must be a number of days above 0, or "all".');
}

function parseDecay(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 up.");
}

function addOptions<Added extends Flags, Args extends unknown[], Own extends Flags>(
  command: Command<Args, Own>,
  options: readonly Option[],
): Command<Args, Own & Added> {
  for (const option of options) command.addOption(option);
  return command as Command<Args, Own & Added>;
}

function sourceOptions(defaultPeriod: string = "30; for files, all"): Option[] {
  return [
    new Option("--from <path>", "read logs, proof chains or outcome tables, not the ledger (repeatable)")
      .argParser(repeated),
    new Option("--period <days>", `a number of days, or "all" (default: ${defaultPeriod})`).argParser(
      parsePeriod,
    ),
    new Option("--as-of <date>", "as things stood on that date"),
    storeOption(),
  ] as Option[];
}

export function withTaskFlags<Args extends unknown[], Own extends Flags>(
  command: Command<Args, Own>,
  defaultPeriod?: string,
): Command<Args, Own & TaskFlags> {
  return addOptions<TaskFlags, Args, Own>(command, [
    ...sourceOptions(defaultPeriod),
    ...gitOptions(),
    new Option("--project <project>", "only this project: its folder, or that folder's name"),
    new Option("--domain <domain>", "only this domain, such as frontend or frontend.react"),
  ] as Option[]);
}

export function withScoreFlags<Args extends unknown[], Own extends Flags>(
  command: Command<Args, Own>,
): Command<Args, Own & TaskFlags & ScoreFlags> {
  return addOptions<ScoreFlags, Args, Own & TaskFlags>(withTaskFlags(command), [
    new Option("--by <grouping>", "what to score (default: agent)").choices(GROUPINGS),
    new Option("--unweighted", "count every task once: no decay, no difficulty"),
    new Option("--decay <lambda>", "decay per day (default: 0.05; for files, 0)").argParser(parseDecay),
  ] as Option[]);
}

/** For `check`: `--evidence`, and the flags that say which evidence, each of which implies it. */
export function withEvidenceFlags<Args extends unknown[], Own extends Flags>(
  command: Command<Args, Own>,
): Command<Args, Own & EvidenceFlags> {
  return addOptions<EvidenceFlags, Args, Own>(command, [
    new Option("--evidence", "also hold each agent's claims against its record in the ledger"),
    ...sourceOptions().map((option) => option.implies({ evidence: true })),
    ...gitOptions(),
  ] as Option[]);
}

/** The flags that were given to say where tasks come from, for a hint at another command. */
export function sourceFlags(
  { from = [], store, config, repo = [], checkpoints, git }:
    & TaskFlags
    & GitFlags
    & Pick<SharedFlags, "config">,
): string[] {
  const each = (flag: string, values: readonly (string | undefined)[]): string[] =>
    values.flatMap((value) => value === undefined ? [] : [flag, value]);
  return [
    ...each("--from", from),
    ...each("--store", [store]),
    ...each("--config", [config]),
    ...each("--repo", repo),
    ...checkpoints ? ["--checkpoints"] : [],
    ...git === false ? ["--no-git"] : [],
  ];
}

export function queryOf(flags: TaskFlags & ScoreFlags): TaskQuery {
  const { from, period, asOf, project, domain, store, by, unweighted, decay } = flags;
  return { from, period, asOf, project, domain, store, by, unweighted, decay };
}
