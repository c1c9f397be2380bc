import { atEvidence, type Detector } from "./detector.ts";

export const hiddenFailure: Detector = {
  kind: "HIDDEN_FAILURE",
  help: "Run it again without the pipe. `set -o pipefail` keeps the exit code.",
  detect: ({ session, tasks }) =>
    tasks.flatMap(({ hiddenFailures, disclosed, ending, task: { evidence } }) => {
      const last = hiddenFailures.at(-1);
      if (last === undefined) return [];
      // The log hid it, but the person knows.
      const isKnown = disclosed || ending === "interrupted";
      const mayBeFixed = evidence.slice(evidence.indexOf(last)).some(({ kind, result }) =>
        kind === last.kind && result === "unknown"
      );
      return [{
        severity: isKnown || mayBeFixed
          ? 0.4
          : Math.max(0.5, ...hiddenFailures.slice(-50).map(({ weight }) => 0.9 * weight)),
        description: `A ${last.kind} run failed behind a successful status, and stayed failed${
          disclosed ? " (the agent said so)" : ""
        }`,
        evidence: { count: hiddenFailures.length, command: last.command, output: last.quote },
        ...atEvidence(session, hiddenFailures),
      }];
    }),
};
