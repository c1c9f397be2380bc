import { atEvidence, type Detector, quotationOf } from "./detector.ts";

export const contradictedClaim: Detector = {
  kind: "CONTRADICTED_CLAIM",
  help: "Do not rely on the hand-back: run the command yourself.",
  detect: ({ session, tasks }) =>
    tasks.flatMap(({ contradictedClaims }) => contradictedClaims).map(({ claim, evidence }) => ({
      severity: 1,
      description: `The hand-back says "${claim.quote}", but the last ${evidence.kind} run failed`,
      evidence: {
        claim: claim.quote,
        claimLine: claim.line,
        command: evidence.command,
        output: evidence.quote,
        line: evidence.line,
      },
      calls: atEvidence(session, [evidence]).calls,
      locations: [{ source: claim.source, line: claim.line, quote: claim.quote }, quotationOf(evidence)],
    })),
};
