import type { Calibration } from "../../grade/calibrate.ts";
import { counted } from "../../text/plain.ts";

/** The calibration as a section of `muster.yaml`. */
export function calibrationYaml({ sessions, thresholds, tolerance }: Calibration): string[] {
  const entries = (values: object): string[] =>
    Object.entries(values).map(([name, value]) =>
      `    ${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}: ${value}`
    );
  return [
    `# From ${counted(sessions, "clean session")}. Add this to muster.yaml.`,
    "grade:",
    "  thresholds:",
    ...entries(thresholds),
    "  tolerance:",
    ...entries(tolerance),
  ];
}
