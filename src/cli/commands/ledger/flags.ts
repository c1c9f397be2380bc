import { Option } from "@commander-js/extra-typings";

/** The flag of every command that reads or writes the ledger. */
export function storeOption(): Option<"--store <url>"> {
  return new Option("--store <url>", "a team's Deno KV, in place of the local ledger (or MUSTER_STORE)");
}
