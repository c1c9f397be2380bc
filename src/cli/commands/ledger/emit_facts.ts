import type { Facts } from "../../../report/ledger/facts.ts";
import type { Cli } from "../../cli.ts";
import type { SharedFlags } from "../../options.ts";
import { emit } from "../../output.ts";

export async function emitFacts(cli: Cli, flags: SharedFlags, facts: Facts, json: object): Promise<void> {
  const { factRenderings } = await import("../../../report/ledger/facts.ts");
  await emit(cli, flags, factRenderings(facts, json));
}
