/** Which signs, together, show a defect in the work before a message. */
import type { DefectSign } from "./defect_signs.ts";

interface DefectRule {
  /** One sign from each list. */
  readonly needs: readonly (readonly DefectSign[])[];
  readonly unless?: readonly DefectSign[];
}

const REPORT: readonly DefectSign[] = ["complaint", "error", "persists", "failure"];
const CAUSE: readonly DefectSign[] = ["admits", "red", "diagnosis"];
const CONFIRMATION: readonly DefectSign[] = [...CAUSE, "repaired"];

/** The further a message is from the work, and the less it says, the closer the fix must tie it to the work. */
export const DEFECT_RULES: readonly DefectRule[] = [
  // The next message is enough.
  { needs: [["complaint", "since", "trace"]], unless: ["later"] },
  { needs: [["complaint"], ["since"]], unless: ["older"] },
  { needs: [["error"], ["unanswered", "sameFile"]], unless: ["later", "output"] },
  { needs: [["terse"]], unless: ["later", "otherFiles"] },
  { needs: [["error", "output"], ["namesFile"], ["changes"]], unless: ["later"] },
  // A check is red.
  { needs: [["check"], [...CONFIRMATION, "ci", "changes"]], unless: ["later"] },
  { needs: [["check"], ["red", "ci", "diagnosis", "since"], ["changes"]], unless: ["older"] },
  { needs: [["check"], ["admits"]], unless: ["older"] },
  { needs: [["ci"], ["red"], ["changes"]], unless: ["older"] },
  { needs: [["red"], ["sameFile"]], unless: ["later"] },
  // The person reports, and the agent bears it out.
  { needs: [[...REPORT, "output", "absence"], CONFIRMATION, ["rewrites"]] },
  { needs: [[...REPORT, "absence"], [...CONFIRMATION, "agrees"], ["sameFile"]], unless: ["later"] },
  { needs: [["persists", "since"], CAUSE], unless: ["later"] },
  { needs: [["failure", "error", "repeats", "finding"], ["rewrites"]], unless: ["later"] },
  { needs: [["namesCode"], [...CONFIRMATION, "agrees"], ["rewrites"]], unless: ["question"] },
  // Where the message shows nothing, the agent must: it agrees with wishes too, and finds "issues" in any code.
  { needs: [CAUSE, ["rewrites"]], unless: ["older", "review"] },
  { needs: [["admits", "diagnosis"], ["repaired"], ["rewrites"]], unless: ["older"] },
  { needs: [["agrees"], ["repaired"], ["rewrites"]], unless: ["older", "question"] },
];

/** Signs that speak against a defect, unless another outweighs them. */
const DOUBTS: readonly DefectRule[] = [
  { needs: [["wish"]] },
  { needs: [["noSource"], ["otherFiles"]], unless: ["complaint"] },
  { needs: [["finding", "namesCode"], ["tidyUp"]], unless: ["admits"] },
  { needs: [["excused", "separate"]], unless: ["rewrites"] },
  { needs: [["exposed"]], unless: ["admits", "complaint", "namesFile"] },
];

/** The signs of the first rule that holds, or null. */
export function defectIn(
  signs: ReadonlySet<DefectSign>,
  rules: readonly DefectRule[] = DEFECT_RULES,
): Set<DefectSign> | null {
  const has = (sign: DefectSign): boolean => signs.has(sign);
  const holds = ({ needs, unless }: DefectRule): boolean =>
    needs.every((some) => some.some(has)) && !unless?.some(has);
  const rule = DOUBTS.some(holds) ? undefined : rules.find(holds);
  return rule ? new Set(rule.needs.map((some) => some.find(has)!)) : null;
}
