import type { Category, Location, Severity } from "../../check/finding.ts";
import { headOf, type Rule } from "../../check/rule.ts";
import type { Definition } from "../../definitions/definition.ts";
import { oneLine } from "../../text/plain.ts";
import type { Score } from "../score.ts";

/** The rules of `check --evidence`, in the order that their findings are shown. */
export const CLAIM_RULES = {
  "poor-record": {
    category: "boundary",
    severity: "warning",
    summary: "An agent fails more often than not in a domain that it claims.",
    help:
      "See why with `muster failures AGENT --domain DOMAIN`, then mend its prompt or narrow its description.",
  },
  "unowned-work": {
    category: "gap",
    severity: "info",
    summary: "Work keeps arriving in a domain that no definition claims.",
    help: "Add the domain to an agent's description, or define an agent for it.",
  },
  "overlap-record": {
    category: "overlap",
    severity: "info",
    summary: "What the records of two overlapping agents say about which to keep.",
    help: "`muster compare A B` gives the interval. Mind that one may have been given the easier tasks.",
  },
  "never-invoked": {
    category: "boundary",
    severity: "info",
    summary: "An agent was not picked in any of many sessions.",
    // The logs show that it was not picked, and not why: hosts often keep work that a subagent fits well.
    help:
      "The logs cannot show why: it may be new, no such work may have come, or the host may prefer not to " +
      "delegate. Ask for it by name once to see that it loads.",
  },
  "unproven-claim": {
    category: "boundary",
    severity: "info",
    summary: "An agent at work has no known outcome in a domain that it claims.",
    help: "Give it such work and have it run the tests. `muster coverage AGENT` shows what went unverified.",
  },
} as const satisfies Record<string, Omit<Rule, "id" | "find">>;

type RecordRule = keyof typeof CLAIM_RULES;

/** Where a record and a claim part ways, with the JSON keys of a finding of `check`. */
export interface TeamFinding {
  readonly rule: RecordRule;
  readonly category: Category;
  readonly severity: Severity;
  readonly message: string;
  readonly help: string;
  readonly agents: readonly string[];
  readonly domains: readonly string[];
  readonly locations: readonly Location[];
}

const QUOTE_LENGTH = 160;

export function teamFinding(
  rule: RecordRule,
  message: string,
  definitions: readonly Definition[],
  domains: readonly string[] = [],
): TeamFinding {
  const { category, severity, help } = CLAIM_RULES[rule];
  const locations = definitions.map(headOf).map((head) => ({
    ...head,
    quote: oneLine(head.quote, QUOTE_LENGTH),
  }));
  return {
    rule,
    category,
    severity,
    message,
    help,
    agents: definitions.map(({ id }) => id),
    domains,
    locations,
  };
}

/** Such as "2 of 9 passed". */
export function tallyPhrase({ passed, n }: Pick<Score, "passed" | "n">): string {
  return `${Number(passed.toFixed(2))} of ${n} passed`;
}
