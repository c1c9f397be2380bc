import type { KeyPath, Tree } from "./fields.ts";
import { refuseDeepNesting } from "./syntax_fault.ts";

const PAIR = /^([A-Za-z][\w-]{0,99}): +(\S.*)$/;
/** Tabs, control characters and unusual spaces, each of which has rules of its own. */
const UNUSUAL =
  /[^\n -~\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\ufffd]/;
const SPECIAL_WORD = /^(?:true|false|null)$/i;
/** What YAML and JSON read alike. */
const DOUBLE_QUOTED = /^"[^"\\]*(?:\\["\\nt][^"\\]*)*"$/;
const SINGLE_QUOTED = /^'[^']*'$/;
const STARTS_AS_TEXT = /^[A-Za-z\u00c0-\uffff]/;
const ENDS_PLAIN_TEXT = /: | #|:$/;
const MAX_LENGTH = 20_000;

/**
 * Most frontmatter is a text for each key, each on one line, which this reads many times faster than the library.
 * Null for anything else. `firstLine` is the line of the file on which the text starts.
 */
export function parseFlatYaml(text: string, firstLine: number): Tree | null {
  if (text.length > MAX_LENGTH || UNUSUAL.test(text)) return null;
  refuseDeepNesting(text);
  const value: Record<string, string> = {};
  const lineOf = new Map<unknown, number>();
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    if (lines[at] === "") continue;
    const pair = PAIR.exec(lines[at]!);
    const scalar = pair && scalarOf(pair[2]!.trimEnd());
    if (scalar === null || SPECIAL_WORD.test(pair![1]!)) return null;
    value[pair![1]!] = scalar;
    lineOf.set(pair![1], firstLine + at);
  }
  function locate(keys: KeyPath): ReturnType<Tree["locate"]> {
    const line = lineOf.get(keys[0]) ?? firstLine;
    return { keyLine: line, line, keepsLines: false };
  }
  return lineOf.size === 0 ? null : { value, locate };
}

function scalarOf(written: string): string | null {
  if (DOUBLE_QUOTED.test(written)) return JSON.parse(written);
  if (SINGLE_QUOTED.test(written)) return written.slice(1, -1);
  const isText = STARTS_AS_TEXT.test(written) && !ENDS_PLAIN_TEXT.test(written) &&
    !SPECIAL_WORD.test(written);
  return isText ? written : null;
}
