import { run } from "./src/cli/program.ts";
import { systemEnvironment, systemTerminal } from "./src/cli/system.ts";

const terminal = systemTerminal();
Deno.exit(await run(Deno.args, systemEnvironment(terminal), terminal));
