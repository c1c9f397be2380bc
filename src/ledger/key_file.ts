import { causeOf, MusterError } from "../base/errors.ts";
import { formatSecretKey, KEY_BYTES, parseSecretKey } from "../crypto/keys.ts";
import { createFileOnce, readIfPresent } from "./safe_files.ts";

/** The seed in a key file, or null where there is no file. A file that cannot be used is an error. */
export function readKeyFile(path: string): Uint8Array | null {
  let content: Uint8Array | null;
  try {
    content = readIfPresent(path);
  } catch (error) {
    throw new MusterError(`Cannot read the signing key ${path}: ${causeOf(error)}`, { cause: error });
  }
  if (content === null) return null;
  const seed = parseSecretKey(content);
  if (seed !== null) return seed;
  throw new MusterError(
    `The signing key ${path} is damaged, and was left as it is. Restore it from a backup`,
  );
}

/** Makes a key that only its owner can read, unless there is one. False where there was. */
export function createKeyFile(path: string): boolean {
  try {
    return createFileOnce(path, formatSecretKey(crypto.getRandomValues(new Uint8Array(KEY_BYTES))));
  } catch (error) {
    throw new MusterError(`Cannot write the signing key ${path}: ${causeOf(error)}`, { cause: error });
  }
}
