/** `deno run -A scripts/bench/chain_speed.ts`: an installed muster verifies and syncs a proof chain of 100,000 entries. */
import { join } from "node:path";
import { ChainWriter, FAILING, PASSING } from "../../tests/support/proof_chain.ts";
import { installDependencies } from "../isolation.ts";
import { withScratchFolder } from "../release/tools.ts";
import { described, installMuster } from "./process.ts";
import { measure } from "./speed/measure.ts";

const ENTRIES = 100_000;

installDependencies();
await withScratchFolder(async (home) => {
  const muster = installMuster(join(home, "install"));
  const chain = new ChainWriter();
  for (let count = 0; count < ENTRIES; count += PASSING.length + FAILING.length) {
    chain.add(...PASSING, ...FAILING);
  }
  const folder = chain.write(join(home, "chain"));
  const written = join(home, "result.json");
  for (const [command, count] of [["verify", "verified"], ["sync", "added"]] as const) {
    const { seconds, ...usage } = await measure({
      command: [muster, command, folder, "--json", "-o", written],
      home,
    }, 1);
    const result = JSON.parse(Deno.readTextFileSync(written));
    console.log(`${command}, ${result[count]} ${count}: ${described({ wall: seconds, ...usage })}`);
  }
});
