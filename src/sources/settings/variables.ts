import { MusterError } from "../../base/errors.ts";
import { PRIVACY_MODES, type PrivacyMode } from "../../base/privacy_mode.ts";
import type { Environment } from "../environment.ts";

/** The settings that environment variables give. */
interface Variables {
  readonly dataDir: string | undefined;
  readonly proofsDir: string | undefined;
  readonly agentId: string | undefined;
  readonly person: string | undefined;
  readonly decayLambda: number | undefined;
  readonly periodDays: number | undefined;
  readonly privacyMode: PrivacyMode | undefined;
  readonly minTasks: number | undefined;
  readonly abandonmentTimeoutMinutes: number | undefined;
}

interface Parser<T> {
  readonly expected: string;
  parse(text: string): T | undefined;
}

function numberWhere(expected: string, accepts: (value: number) => boolean): Parser<number> {
  return { expected, parse: (text) => [Number(text)].find((n) => Number.isFinite(n) && accepts(n)) };
}

const TEXT: Parser<string> = { expected: "some text", parse: (text) => text };
const POSITIVE = numberWhere("a number above 0", (n) => n > 0);
const NOT_NEGATIVE = numberWhere("a number from 0 up", (n) => n >= 0);
const PERIOD: Parser<number> = {
  expected: 'a number of days above 0, or "all"',
  parse: (text) => text.toLowerCase() === "all" ? Infinity : POSITIVE.parse(text),
};
const PRIVACY: Parser<PrivacyMode> = {
  expected: "full, redacted or hashes_only",
  parse: (text) => PRIVACY_MODES.find((mode) => mode === text.toLowerCase()),
};

/** Each variable answers to its `MUSTER_` name, then to its `AGENTRANK_` name. */
export function readVariables(environment: Environment): Variables {
  function read<T>(suffix: string, parser: Parser<T>): T | undefined {
    for (const name of [`MUSTER_${suffix}`, `AGENTRANK_${suffix}`]) {
      const text = environment.variable(name)?.trim();
      if (!text) continue;
      const value = parser.parse(text);
      if (value === undefined) throw new MusterError(`${name} must be ${parser.expected}, not "${text}"`);
      return value;
    }
    return undefined;
  }
  return {
    dataDir: read("DATA_DIR", TEXT),
    proofsDir: read("PROOFS_DIR", TEXT),
    agentId: read("AGENT_ID", TEXT),
    person: read("PERSON", TEXT),
    decayLambda: read("DECAY_LAMBDA", NOT_NEGATIVE),
    periodDays: read("PERIOD_DAYS", PERIOD),
    privacyMode: read("PRIVACY_MODE", PRIVACY),
    minTasks: read("MIN_TASKS", NOT_NEGATIVE),
    abandonmentTimeoutMinutes: read("ABANDONMENT_TIMEOUT_MIN", POSITIVE),
  };
}
