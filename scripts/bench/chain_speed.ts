/** `deno run -A scripts/bench/chain_speed.ts`: an installed muster verifies and syncs a proof chain of 100,000 entries. */
import { join } from "node:path";
import { ChainWriter, FAILING, PASSING } from "../../tests/support/proof_chain.ts";
import { installDependencies } from "../isolation.ts";
import { described, inScratchHome, installMuster, measureProgram } from "./process.ts";

const ENTRIES = 100_000;

installDependencies();
inScratchHome((home) => {
  const muster = installMuster(join(home, "install"));
  const chain = new ChainWriter();
  for (let count = 0; count < ENTRIES; count += PASSING.length + FAILING.length) {
    chain.add(...PASSING, ...FAILING);
  }
  const folder = chain.write(join(home, "chain"));
  const verify = measureProgram(home, [muster, "verify", folder, "--json"], home);
  console.log(`verify, ${JSON.parse(verify.out).verified} entries, every signature: ${described(verify)}`);
  const sync = measureProgram(home, [muster, "sync", folder, "--json"], home);
  console.log(`sync, ${JSON.parse(sync.out).added} tasks: ${described(sync)}`);
});
