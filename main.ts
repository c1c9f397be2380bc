/** The program. Workers start from this same module, so that a bundle or a binary needs no second file. */
import type { DisputesOrder } from "./src/sources/definitions/disputes.ts";
import type { WorkOrder } from "./src/sources/logs/workers.ts";

if ("WorkerGlobalScope" in globalThis) {
  const worker = globalThis as unknown as Worker;
  worker.onmessage = async ({ data }: MessageEvent<WorkOrder | DisputesOrder>): Promise<void> => {
    if ("instructions" in data) {
      const { findDisputes } = await import("./src/check/conflicts/disputes.ts");
      return worker.postMessage(findDisputes(data.instructions));
    }
    await (await import("./src/sources/logs/workers.ts")).workOn(
      data,
      (result) => worker.postMessage(result),
    );
  };
} else {
  const [{ run }, { systemEnvironment, systemTerminal }] = await Promise.all([
    import("./src/cli/program.ts"),
    import("./src/cli/system.ts"),
  ]);
  const terminal = systemTerminal();
  const environment = Object.assign(systemEnvironment(terminal), { workerEntry: import.meta.url });
  Deno.exit(await run(Deno.args, environment, terminal));
}
