import { type CommandDefinition, contextFor } from "../../cli.ts";
import { reportingCommand } from "../../options.ts";
import { emit } from "../../output.ts";
import { emitFacts } from "./emit_facts.ts";

export const initCommand: CommandDefinition = (program, cli) =>
  reportingCommand(program, {
    name: "init",
    summary: "make the evaluator's key, unless there is one (no command needs this first)",
    examples: ["muster init"],
  }).action(async (flags) => {
    const { identify } = await import("../../../app/ledger/identity.ts");
    const { identityFacts } = await import("../../../report/ledger/receipts.ts");
    const identity = await identify(await contextFor(cli, flags));
    await emitFacts(cli, flags, identityFacts(identity), identity);
  });

export const pubkeyCommand: CommandDefinition = (program, cli) =>
  reportingCommand(program, {
    name: "pubkey",
    summary: "print the evaluator's public key, for others to verify with",
    examples: ["muster pubkey", "muster pubkey -o muster.pub"],
  }).action(async (flags) => {
    const { identify } = await import("../../../app/ledger/identity.ts");
    const { keyId, publicKey } = await identify(await contextFor(cli, flags));
    await emit(cli, flags, {
      terminal: () => [publicKey],
      markdown: () => [`\`${publicKey}\``],
      json: () => ({ keyId, publicKey }),
    });
  });
