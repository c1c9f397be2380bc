/** The evaluator's key: from `MUSTER_SIGNING_KEY` if that is set, else from a file in the data folder. */
import { join, resolve } from "node:path";
import { causeOf, MusterError } from "../../base/errors.ts";
import { parsePublicKey, parseSecretKey, type PublicKey } from "../../crypto/keys.ts";
import { createKeyFile, readKeyFile } from "../../ledger/key_file.ts";
import type { Context } from "../context.ts";
import { readPart, tryStat } from "../files.ts";
import { requireDataDir } from "../settings/settings.ts";

const KEY_VARIABLE = "MUSTER_SIGNING_KEY";

interface EvaluatorKey {
  readonly seed: Uint8Array;
  /** Null for the key in the variable. */
  readonly path: string | null;
  readonly isNew: boolean;
}

/** Null where there is none yet. */
export function findKey({ environment, settings }: Context): EvaluatorKey | null {
  const given = environment.variable(KEY_VARIABLE);
  if (given !== undefined) {
    const seed = parseSecretKey(given);
    if (seed !== null) return { seed, path: null, isNew: false };
    throw new MusterError(
      `${KEY_VARIABLE} must be an Ed25519 private key: PEM, or its 32 bytes in base64 or hex`,
    );
  }
  if (settings.dataDir === null) return null;
  const path = keyPath(settings.dataDir);
  const seed = readKeyFile(path);
  return seed === null ? null : { seed, path, isNew: false };
}

/** Makes the key on first use. Of processes that race to do so, all end up with the winner's. */
export function requireKey(context: Context): EvaluatorKey {
  const found = findKey(context);
  if (found !== null) return found;
  const path = keyPath(requireDataDir(context.settings));
  const isNew = createKeyFile(path);
  const made = findKey(context);
  if (made === null) throw new MusterError(`The signing key ${path} is a link that leads nowhere`);
  return { ...made, isNew };
}

function keyPath(dataDir: string): string {
  return join(dataDir, "keys", "signing.key");
}

/** The keys whose chains in the store count, beside the evaluator's own. */
export function configuredKeys({ settings }: Context): PublicKey[] {
  return settings.config.ledger?.trusted_keys?.flatMap((text) => parsePublicKey(text) ?? []) ?? [];
}

/** The keys that vouch for a file. A config that was only found may have come with that very file. */
export function keysForFiles(context: Context): PublicKey[] {
  return context.settings.configIsExplicit ? configuredKeys(context) : [];
}

const KEY_FILE_BYTES = 4096;

/** The key that `--key` gives: what `pubkey` prints, or a file that holds it. */
export function givenKey(given: string | undefined, { environment }: Context): PublicKey | null {
  if (given === undefined) return null;
  const path = resolve(environment.cwd, given);
  // A key spelt out comes first, so that no file of that name can stand in for it.
  const spelt = /^\s*(?:ed25519:|MCow|-----BEGIN)/i.test(given);
  const key = parsePublicKey(spelt || tryStat(path) === null ? given : keyFile(path, given));
  if (key !== null) return key;
  throw new MusterError(
    '--key must be a public key as "muster pubkey" prints it (ed25519:…), or a file that holds one',
  );
}

function keyFile(path: string, given: string): Uint8Array {
  try {
    return readPart(path, KEY_FILE_BYTES);
  } catch (error) {
    throw new MusterError(`Cannot read the key ${given}: ${causeOf(error)}`, { cause: error });
  }
}
