import { wordSet } from "../../base/collections.ts";
import { terms, words } from "../../text/tokenize.ts";
import type { Clause } from "./clauses.ts";
import { conditionTerms, splitObject } from "./conditions.ts";
import type { Requirement } from "./directive.ts";

/** Objects that point elsewhere, or that are too general to be one thing. */
const POINTER = /^(?:it|its|them|this|these|that|those|such|both|either|one|other|more|too|as|so|only)\b/;
const TOO_GENERAL = new Set(
  terms("code file tool data thing anything everything content information change output"),
);
const EMPTY_WORDS = new Set(terms("user always first directly consistently freely"));
/** A last word that only says what sort of thing the rest is: "raw SQL queries". */
const SORT_WORDS = new Set(
  terms("statement keyword query syntax library framework call declaration operator branch"),
);
/** Verbs that are a whole instruction without an object. */
const COMPLETE_VERBS = wordSet("ask commit push force-push rebase squash amend apologize");
/** Verbs whose point is where a thing goes: "store secrets in code" is not "store secrets". */
const PLACING_VERBS = wordSet("store put keep leave");
/** Words that stemming would spoil: `console.log`, `*`, "over-engineering". */
const IS_LITERAL = /\w[._]\w|^[*=!?]+$|^(?:over|under|self|re)-/;
/** An object with no such word, no code and no number, which is all stemmed. */
const PLAIN_WORDS = /^(?!.*\b(?:over|under|self|re)-)[a-z ,/&-]*$/;
const LIST_BREAK = /,? or |,? and |, /;
const MAX_OBJECT_TERMS = 5;

/** A clause as an order to do something, or not to. "Never use A or B" bans each. */
export function stancesOf(clause: Clause): Requirement[] {
  const { object, rest } = splitObject(clause.text);
  if (POINTER.test(object)) return [];
  const findConditions = (): string[] => conditionTerms(`${clause.condition} ${rest}`);
  const stances: Requirement[] = [];
  for (const each of objectsIn(object, clause.isBan)) {
    const key = objectKey(each);
    const isVague = key.length === 0
      ? !COMPLETE_VERBS.has(clause.verb)
      : clause.verb === "use" && key.every((term) => TOO_GENERAL.has(term));
    if (isVague || key.length > MAX_OBJECT_TERMS) continue;
    stances.push({
      kind: "stance",
      topic: [clause.verb].concat(key, PLACING_VERBS.has(clause.verb) ? terms(rest) : []).join(" "),
      label: `${clause.verb} ${each}`.trim(),
      value: clause.isBan ? "dont" : "do",
      findConditions,
      isSoft: clause.isSoft,
      alternative: clause.alternative && objectKey(splitObject(clause.alternative).object).join(" "),
    });
  }
  return stances;
}

/** Only single words can be parted safely: "mock or fake data" is not "mock". */
function objectsIn(object: string, isBan: boolean): string[] {
  if (!LIST_BREAK.test(object)) return [object];
  const listed = object.split(LIST_BREAK);
  const areWords = listed.every((each) => !each.trim().includes(" "));
  return areWords && (isBan || !object.includes(" or ")) ? listed : [object];
}

/** To choose a tool is to use it, which a ban on that tool contradicts: "Run `npm test`", "Never use npm". */
export function stanceOfChoice({ value, findConditions, isSoft }: Requirement): Requirement[] {
  return stancesOf({ verb: "use", text: value.toLowerCase(), condition: "", isBan: false, isSoft })
    .map((stance) => ({ ...stance, findConditions }));
}

function objectKey(object: string): string[] {
  const isAny = object.includes("any") &&
    /^(?:the )?any(?: types?)?$/.test(object.replaceAll("`", "").trim());
  if (isAny) return ["any"];
  const kept = (PLAIN_WORDS.test(object) ? terms(object) : literalTerms(object))
    .filter((term) => !EMPTY_WORDS.has(term));
  return kept.length > 1 && SORT_WORDS.has(kept.at(-1)!) ? kept.slice(0, -1) : kept;
}

/** Code keeps its spelling, since `any` and `===` are no stop words and `Option` is not "optional". */
function literalTerms(object: string): string[] {
  return object.split("`").flatMap((part, index) => {
    const isPlainWord = /^[a-z]+$/.test(part) && terms(part).length === 1;
    if (index % 2 === 1 && !isPlainWord) return [part.replace(/\(\)$/, "")];
    const numbers = words(part).filter((word) => /^\d+$/.test(word));
    return [...part.split(" ").flatMap((word) => IS_LITERAL.test(word) ? [word] : terms(word)), ...numbers];
  });
}
