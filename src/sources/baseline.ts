/** The file of findings that a project has accepted. */
import { byText } from "../base/collections.ts";
import { causeOf, MusterError } from "../base/errors.ts";
import { asArray, asObject, tryParseJson } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { Finding } from "../check/finding.ts";
import { readNamedText, tryStat } from "./files.ts";
import { writeText } from "./write_files.ts";

export const BASELINE_NAME = "muster-baseline.json";
const FORMAT = "muster-baseline";
const VERSION = 1;

/** The fingerprints of the findings that a baseline file accepts. */
export function readBaseline(path: string): Set<string> {
  const file = asObject(tryParseJson(readNamedText(path, LIMITS.jsonDocumentBytes, "the baseline")));
  if (file.format !== FORMAT || !Array.isArray(file.findings)) {
    throw new MusterError(`${path} is not a baseline: write one with muster check --update-baseline`);
  }
  if (file.version !== VERSION) {
    throw new MusterError(
      `${path} is a baseline of version ${file.version}, and this muster reads ${VERSION}`,
    );
  }
  const fingerprints = file.findings.flatMap((entry) => asArray(asObject(entry).fingerprints));
  return new Set(fingerprints.filter((each) => typeof each === "string"));
}

/** Accepts some findings. The messages are there for whoever reviews the file, and are never read back. */
export function writeBaseline(path: string, findings: readonly Finding[]): void {
  const entries = findings.map(({ rule, message, fingerprints }) => ({ rule, message, fingerprints }))
    .sort((a, b) => byText(a.rule, b.rule) || byText(a.message, b.message));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, findings: entries }, null, 2) + "\n";
  // The config of a stranger's project can name any path.
  if (
    tryStat(path)?.size &&
    !readNamedText(path, LIMITS.jsonDocumentBytes, "the baseline").includes(`"${FORMAT}"`)
  ) {
    throw new MusterError(`${path} is not a baseline, so it was not overwritten`);
  }
  try {
    writeText(path, text);
  } catch (error) {
    throw new MusterError(`Cannot write the baseline ${path}: ${causeOf(error)}`, { cause: error });
  }
}
