import { unique } from "../../base/collections.ts";
import { counted } from "../../text/plain.ts";
import type { Detector } from "./detector.ts";

export const unverifiedWork: Detector = {
  kind: "UNVERIFIED_WORK",
  help: "Run the tests, and tell the agent to run them before it hands back.",
  detect({ session, tasks, signals }) {
    const lastRun = signals.findLastIndex(({ verifications }) => verifications.length > 0);
    return tasks.flatMap(
      ({ unverifiedEdits: edits, unsupportedClaim: claim, ending, disclosed, endCall }) => {
        if (ending !== "handed_back" && ending !== "unrecorded" || edits.length === 0 && claim === null) {
          return [];
        }
        const files = unique(edits.map(({ quote }) => quote));
        // The person was told, or a later task ran the code after all.
        const isCovered = disclosed || lastRun >= endCall;
        const changed = files.length === 0 ? "The source" : counted(files.length, "source file");
        return [{
          severity: claim ? 0.8 : isCovered ? 0.3 : 0.5,
          description: `${changed} changed and nothing ran afterwards${
            claim ? ", yet the hand-back says that tests pass" : ""
          }`,
          evidence: { files: files.length, lastFile: files.at(-1) ?? null, claim: claim?.quote ?? null },
          calls: unique(edits.flatMap((edit) => edit.session === session.id ? edit.call ?? [] : [])),
          locations: [...edits.slice(-1), ...claim ? [claim] : []].map(({ source, line, quote }) => ({
            source,
            line,
            quote,
          })),
        }];
      },
    );
  },
};
