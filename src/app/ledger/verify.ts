/** Tells what a path holds, and verifies it. */
import { resolve } from "node:path";
import { causeOf, MusterError } from "../../base/errors.ts";
import type { PublicKey } from "../../crypto/keys.ts";
import type { Context } from "../../sources/context.ts";
import { readPart, tryStat } from "../../sources/files.ts";
import { givenKey } from "../../sources/ledger/keys.ts";
import type { StoreOptions } from "../../sources/ledger/location.ts";
import { isChainFolder } from "../../sources/logs/find_logs.ts";
import { importAt } from "../../sources/sync_inputs.ts";
import { decodeText } from "../../text/decode.ts";
import type { VerifyResult } from "./verification.ts";
import type { PinOptions } from "./verify_chain.ts";

interface VerifyOptions extends StoreOptions, PinOptions {
  /** The key that must have signed it, or a file that holds that key. */
  readonly key?: string | undefined;
  /** Definitions to compare with a snapshot's. */
  readonly definitions?: readonly string[] | undefined;
}

type Verifiable = "ledger" | "export" | "chain" | "snapshot";

/** Without a path, it verifies the ledger. */
export async function verify(
  given: string | undefined,
  context: Context,
  options: VerifyOptions,
): Promise<VerifyResult> {
  const key = givenKey(options.key, context);
  const path = resolve(context.environment.cwd, given ?? ".");
  const target = given === undefined ? "ledger" : targetAt(path, given);
  if (options.definitions !== undefined && target !== "snapshot") {
    throw new MusterError("--definitions is for a snapshot: give its file to verify");
  }
  if ((options.pin !== undefined || options.repin) && target !== "chain") {
    throw new MusterError("--pin and --repin are for a proof chain: give its folder to verify");
  }
  return await verifyTarget(target, path, key, context, options);
}

async function verifyTarget(
  target: Verifiable,
  path: string,
  key: PublicKey | null,
  context: Context,
  options: VerifyOptions,
): Promise<VerifyResult> {
  switch (target) {
    case "ledger":
      return (await import("./verify_ledger.ts")).verifyLedger(key, context, options);
    case "export":
      return (await import("./verify_ledger.ts")).verifyExport(path, key, context);
    case "chain":
      return (await import("./verify_chain.ts")).verifyFolder(path, key, context, options);
    case "snapshot":
      return (await import("../snapshot/verify.ts")).verifySnapshot(path, key, context, options.definitions);
  }
}

function targetAt(path: string, given: string): Verifiable {
  if (isChainFolder(path)) return "chain";
  const kind = importAt(path)?.kind;
  if (kind === "export") return kind;
  if (kind === "agentrank") {
    throw new MusterError(`${given} is agentrank's: muster import verifies each of its tasks`);
  }
  try {
    if (tryStat(path)?.isDirectory) throw new MusterError("it is a folder, and holds no proof chain");
    const start = decodeText(readPart(path, 2048));
    return start.includes('"prev_hash"') && start.includes('"chain_id"') ? "chain" : "snapshot";
  } catch (error) {
    throw new MusterError(`Cannot verify ${given}: ${causeOf(error)}`, { cause: error });
  }
}
