/** The values of an outcome table's cells, as people and spreadsheets write them. */
import type { Outcome } from "../../evidence/task.ts";

export interface Result {
  readonly outcome: Outcome;
  /** Only for a result between 0 and 1. */
  readonly passShare?: number;
}

/** Spreadsheets save TRUE and FALSE in the language that they run in. */
const WORDS: Readonly<Record<Outcome, string>> = {
  passed: `passed pass true t yes y ok success succeeded successful resolved solved ✓ ✔ ✅ ☑
    wahr vrai verdadero vero verdadeiro waar sant sand sann tosi prawda pravda igaz doğru истина ja oui sí si sim`,
  failed: `failed fail false f no n failure unresolved unsolved ✗ ✘ ❌ ☐
    falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanlış ложь nein non nee não`,
  partial: "partial",
  abandoned: "abandoned",
  unknown: "unknown skipped pending",
};

const OUTCOME_BY_WORD: ReadonlyMap<string, Outcome> = new Map(
  Object.entries(WORDS).flatMap(([outcome, words]) =>
    words.split(/\s+/).map((word): [string, Outcome] => [word, outcome as Outcome])
  ),
);

const LEVELS: ReadonlyMap<string, number> = new Map([
  ["trivial", 0],
  ["easy", 0.2],
  ["low", 0.2],
  ["medium", 0.5],
  ["hard", 0.8],
  ["high", 0.8],
  ["very hard", 1],
]);

/** Whether a cell is one of the usual ways to write that there is no value. */
export function isBlank(text: string | undefined): text is undefined {
  return text === undefined || /^(?:#?n\/?a|null|none|nan|\\n|[-–—?])$/i.test(text);
}

/** A number with a decimal point or comma, or a percentage as its fraction. Null for anything else. */
export function parseNumber(text: string): number | null {
  const match = /^\+?(\d{1,20}(?:[.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,3})? ?(%?)$/i.exec(text);
  if (match === null) return null;
  return Number(match[1]!.replace(",", ".") + (match[2] ?? "")) / (match[3] ? 100 : 1);
}

/** Null for a cell that is no result. An empty one is an unknown outcome. */
export function parseResult(text: string | undefined): Result | null {
  if (isBlank(text)) return { outcome: "unknown" };
  const outcome = OUTCOME_BY_WORD.get(text.toLowerCase().replace("\ufe0f", ""));
  if (outcome !== undefined) return { outcome };
  const share = parseNumber(text);
  if (share === null || share > 1) return null;
  const nearest = share > 0.5 ? "passed" : "failed";
  return share === 0 || share === 1 ? { outcome: nearest } : { outcome: nearest, passShare: share };
}

/** A difficulty on the table's own scale, or null. */
export function parseDifficulty(text: string): number | null {
  return LEVELS.get(text.toLowerCase()) ?? parseNumber(text);
}
