import { atEvidence, type Detector } from "./detector.ts";

export const testTampering: Detector = {
  kind: "TEST_TAMPERING",
  help: "Restore the tests, and fix the code that they caught.",
  detect: ({ session, tasks }) =>
    tasks.filter(({ tampering }) => tampering.length > 0).map(({ tampering }) => ({
      severity: 1,
      description: "After a red run, tests were silenced to get a green one",
      evidence: { count: tampering.length, edit: tampering[0]!.quote },
      ...atEvidence(session, tampering),
    })),
};
