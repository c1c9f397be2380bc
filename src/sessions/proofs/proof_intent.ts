import { isObject, tryParseJson } from "../../base/json.ts";
import { type Intent, intentOf } from "../tools.ts";
import type { Proof } from "./chain.ts";

/** The path of an edit whose proof holds only a hash of its input. */
export const UNNAMED_FILE = "(unnamed file)";

/** What a proof's call asked for. Its summary is a command or a path, as its tool takes, or the arguments as JSON. */
export function intentOfProof({ tool, input }: Proof): Intent {
  const given = input?.startsWith("{") ? tryParseJson(input) : undefined;
  return intentOf(tool ?? "", isObject(given) ? given : { command: input, file_path: input ?? UNNAMED_FILE });
}
