/** Finds a large team's disputes on another thread, while this one compares its members. */
import { sum } from "../../base/collections.ts";
import { MB } from "../../base/limits.ts";
import { type Disputes, findDisputes } from "../../check/conflicts/disputes.ts";
import { type Definition, instructionsOf, type Passage } from "../../definitions/definition.ts";
import type { Environment } from "../environment.ts";

export interface DisputesOrder {
  readonly instructions: readonly (readonly Passage[])[];
}

/** A worker takes about as long to start as the least takes to read, and needs its own copy of the text. */
const WORTH_A_THREAD = { least: MB, most: 30 * MB };

export function disputesOf(
  definitions: readonly Definition[],
  { workerEntry }: Environment,
): Promise<Disputes> {
  const instructions = definitions.map(instructionsOf);
  const length = sum(instructions.flat(), ({ text }) => text.length);
  const isWorthIt = length >= WORTH_A_THREAD.least && length <= WORTH_A_THREAD.most;
  if (workerEntry === undefined || navigator.hardwareConcurrency < 2 || !isWorthIt) {
    return Promise.resolve(findDisputes(instructions));
  }
  const worker = new Worker(workerEntry, { type: "module" });
  return new Promise<Disputes | null>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Disputes>): void => resolve(data);
    worker.onerror = (event): void => {
      event.preventDefault();
      resolve(null);
    };
    worker.postMessage({ instructions } satisfies DisputesOrder);
  }).then((found) => {
    worker.terminate();
    // What a worker did not finish is done here, where a real fault shows itself again.
    return found ?? findDisputes(instructions);
  });
}
