import { posix } from "node:path";
import type { CheckResult } from "../../app/check/run_check.ts";
import { VERSION } from "../../base/version.ts";
import type { Finding, Location } from "../../check/finding.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

/** The most that GitHub's code scanning takes. */
const MAX_RESULTS = 25_000;
const MAX_RELATED = 100;

/** The findings as a SARIF 2.1.0 log, with paths from the repository's root. */
export function checkSarif(result: CheckResult): object {
  const rules = result.rules.map((rule) => ({
    id: rule.id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: `${rule.summary} ${rule.help}` },
    help: { text: rule.help },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: { tags: [rule.category] },
  }));
  const results = result.findings.slice(0, MAX_RESULTS).map((finding) => sarifResult(finding, result));
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "muster", version: VERSION, rules } }, results }],
  };
}

function sarifResult(finding: Finding, result: CheckResult): object {
  // Code scanning drops a result with no place, so a gap stands on the config that asks for it.
  const fallback = {
    path: result.configPath ?? result.agents[0]?.definition.source ?? ".",
    line: 1,
    quote: "",
  };
  const [first = fallback, ...others] = finding.locations;
  const physicalLocation = ({ path, line, quote }: Location): object => ({
    artifactLocation: {
      uri: posix.join(result.rootInRepository, path).split("/").map(encodeSegment).join("/"),
    },
    region: {
      startLine: line,
      startColumn: 1,
      endLine: line,
      endColumn: quote.length + 1,
      ...quote === "" ? {} : { snippet: { text: quote } },
    },
  });
  return {
    ruleId: finding.rule,
    ruleIndex: result.rules.findIndex((rule) => rule.id === finding.rule),
    level: LEVELS[finding.severity],
    message: { text: plainMessage(finding.message) },
    locations: [{ physicalLocation: physicalLocation(first) }],
    relatedLocations: others.slice(0, MAX_RELATED).map((location, index) => ({
      id: index + 1,
      physicalLocation: physicalLocation(location),
      message: { text: plainMessage(location.quote || location.path) },
    })),
    partialFingerprints: { "muster/v1": finding.fingerprints[0] ?? finding.rule },
  };
}

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment.toWellFormed());
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function plainMessage(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
