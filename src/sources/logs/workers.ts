/** Shares families among this thread and some workers. Each takes the next from one counter as it comes free. */
import { sum } from "../../base/collections.ts";
import { MB } from "../../base/limits.ts";
import { evaluateFamily, type EvaluationOptions, type FamilyEvaluation } from "./evaluate_family.ts";
import type { LogFile } from "./log_file.ts";

export interface WorkOrder {
  readonly families: LogFile[][];
  readonly options: EvaluationOptions;
  /** The index of the next family that nobody has taken. */
  readonly next: Int32Array;
}

type WorkResult = readonly [index: number, evaluation: FamilyEvaluation];

/** A worker takes about as long to start as this much log takes to read. */
const BYTES_PER_THREAD = 16 * MB;
/** Each thread has a heap of its own, and memory must stay bounded. */
const MOST_THREADS = 3;
const TOO_BIG_TO_SHARE = { family: 200 * MB, all: 1500 * MB };

/** A worker's whole job. */
export async function workOn(
  { families, options, next }: WorkOrder,
  send: (result: WorkResult) => void,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < families.length; index = Atomics.add(next, 0, 1)) {
    send([index, await evaluateFamily(families[index]!, options)]);
  }
}

/** The evaluations, in the order of the families. */
export async function* evaluateInParallel(
  families: LogFile[][],
  options: EvaluationOptions,
  stdin?: () => ReadableStream<Uint8Array>,
): AsyncGenerator<FamilyEvaluation> {
  const order: WorkOrder = { families, options, next: new Int32Array(new SharedArrayBuffer(4)) };
  const ready = new Map<number, FamilyEvaluation>();
  let [hasFailed, wake] = [false, (): void => {}];
  const workers = Array.from({ length: workersFor(families, options) }, () => {
    const worker = new Worker(options.workerEntry!, { type: "module" });
    worker.onmessage = ({ data: [index, evaluation] }: MessageEvent<WorkResult>): void => {
      ready.set(index, evaluation);
      wake();
    };
    // What a worker took and did not finish is then done here, where a real fault shows itself again.
    worker.onerror = (event): void => {
      event.preventDefault();
      hasFailed = true;
      wake();
    };
    worker.postMessage(order);
    return worker;
  });
  try {
    for (let due = 0; due < families.length;) {
      if (ready.has(due)) {
        yield ready.get(due)!;
        ready.delete(due++);
        continue;
      }
      const taken = Atomics.add(order.next, 0, 1);
      const index = taken < families.length ? taken : hasFailed ? due : null;
      if (index === null) await new Promise<void>((resolve) => wake = resolve);
      else {
        const evaluation = await evaluateFamily(families[index]!, options, stdin);
        // A copy, as a worker's is: its short strings are slices that would keep the logs' long ones piling up.
        const isSoonDropped = index === families.length - 1 || options.isForLedger;
        ready.set(index, isSoonDropped ? evaluation : structuredClone(evaluation));
      }
    }
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

function workersFor(families: LogFile[][], { workerEntry }: EvaluationOptions): number {
  const sizes = families.map((files) => sum(files, ({ size, bookmark }) => size - (bookmark?.gap.end ?? 0)));
  const total = sum(sizes, (size) => size);
  const isTooBig = total > TOO_BIG_TO_SHARE.all || sizes.some((size) => size > TOO_BIG_TO_SHARE.family);
  if (workerEntry === undefined || isTooBig || families.flat().some(({ path }) => path === "-")) return 0;
  const worthwhile = Math.floor(total / BYTES_PER_THREAD);
  return Math.max(0, Math.min(navigator.hardwareConcurrency, MOST_THREADS, families.length, worthwhile) - 1);
}
