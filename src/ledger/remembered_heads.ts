/** The heads last seen in a store, kept outside it. An older copy of a store is well signed, and only this shows it. */
import { causeOf, MusterError } from "../base/errors.ts";
import { asArray, asObject, tryParseJson } from "../base/json.ts";
import { LEDGER_VERSION, type Position } from "./page.ts";
import { readIfPresent, replaceFile } from "./safe_files.ts";

export function readRememberedHeads(path: string): Map<string, Position> {
  let bytes: Uint8Array | null;
  try {
    bytes = readIfPresent(path);
  } catch (error) {
    throw new MusterError(`Cannot read ${path}: ${causeOf(error)}`, { cause: error });
  }
  const heads = new Map<string, Position>();
  if (bytes === null) return heads;
  const content = asObject(tryParseJson(new TextDecoder().decode(bytes)));
  if (!Array.isArray(content.heads)) {
    throw new MusterError(`${path} is damaged. It holds only the heads last seen, and can be deleted`);
  }
  for (const { evaluator, sequence, hash } of asArray(content.heads).map(asObject)) {
    if (typeof evaluator === "string" && typeof sequence === "number" && typeof hash === "string") {
      heads.set(evaluator, { sequence, hash });
    }
  }
  return heads;
}

/** Notes the heads that are ahead of those in the file. Racing writers can leave an earlier head, never a false one. */
export function rememberHeads(path: string, seen: ReadonlyMap<string, Position>): void {
  const known = readRememberedHeads(path);
  const ahead = [...seen].filter(([evaluator, { sequence }]) =>
    sequence > (known.get(evaluator)?.sequence ?? 0)
  );
  if (ahead.length === 0) return;
  const heads = [...new Map([...known, ...ahead])].map(([evaluator, { sequence, hash }]) => (
    { evaluator, sequence, hash }
  ));
  replaceFile(path, JSON.stringify({ version: LEDGER_VERSION, heads }) + "\n");
}
