import { wordSet } from "../../base/collections.ts";
import { asOrder } from "./rewordings.ts";

/** One order: "never use tabs in YAML" is a ban on `use`, with the rest as its text. */
export interface Clause {
  readonly isBan: boolean;
  readonly isSoft: boolean;
  /** In lower case. Verbs that only mean "have this" are all `use`. */
  readonly verb: string;
  readonly text: string;
  /** What its sentence puts before it: "if the build fails". */
  readonly condition: string;
  /** In "A over B", the other of the two. */
  readonly alternative?: string;
}

const MEANS_USE = wordSet(
  "use add include write prefer favor favour choose employ utilize leverage insert create enable",
);
const OTHER_VERBS = wordSet(
  `run ask commit push merge rebase squash amend mock stub modify edit change delete remove
  install log throw catch return explain apologize document comment test format indent name export import call
  deploy store cache retry validate respond reply answer summarize confirm update refactor sign hardcode execute
  generate suggest make follow put keep leave bump force-push disable allow wrap limit target maintain aim achieve require manage end
  terminate annotate declare define read open wait proceed touch fix implement handle provide show sort pin`,
);
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["edit", "modify"],
  ["change", "modify"],
  ["update", "modify"],
  ["touch", "modify"],
  ["execute", "run"],
  ["remove", "delete"],
  ["reply", "respond"],
  ["answer", "respond"],
]);

const SUBJECT =
  /^(?:(?:please|also|and|but|so|then|we|you|the (?:agent|assistant|ai|model)|claude|this (?:project|repo|repository|codebase)) ){1,3}/;
const BAN =
  /^(?:(?:must|should|shall|will|may|do|does) ?(?:not|never)|don't|doesn't|mustn't|shouldn't|never|cannot|under no circumstances)(?: ever)? /;
const SOFT_BAN = /^(?:(?:always|should|must|strictly) )?(avoid|refrain from|omit|no|not) /;
const OBLIGATION =
  /^(?:(?:always|must|should|shall|only|strictly|exclusively|make sure to|be sure to|remember to|need to|have to) ){1,3}/;
const CONDITION =
  /^((?:if|when|whenever|for|in|on|before|after|while|unless|during|once|inside|within|where)\b[^,]{0,150}), ?/;
const CONTRAST = / (?:over|instead of|rather than|in favou?r of) /;
const CLAUSE_BREAK =
  /; |(?:,| -| —| –|—)? \(?(?:and |but )?(?=(?:never|do not|don't|avoid|always) )|(?:,| -| —) (?:and |but )?(?=not |no |use |prefer )| \((?=not |no )/;
const NEGATION_BEFORE_BREAK =
  /\b(?:must|should|will|you|we|to|that|which|is|are|and|or|can|they|it|almost|not|do)$/;

/** The orders in a sentence, given in lower case and without Markdown. */
export function clausesOf(sentence: string, isUnderBan: boolean): Clause[] {
  const lead = CONDITION.exec(sentence);
  // An exception at the end of a sentence may hold for any of its clauses.
  const condition = (lead?.[1] ?? "") + (/ (?:unless|except) .*/.exec(sentence)?.[0] ?? "");
  const parts = splitClauses(lead === null ? sentence : sentence.slice(lead[0].length));
  const clauses: Clause[] = [];
  for (let index = 0; index < parts.length; index++) {
    const clause = parseClause(parts[index]!, condition, isUnderBan && index === 0, clauses.at(-1));
    // "Never" deep in a sentence that gives no order is part of a description.
    if (clause === null && index === 0) return [];
    if (clause !== null) clauses.push(...withContrast(clause));
  }
  return clauses;
}

function splitClauses(text: string): string[] {
  if (!CLAUSE_BREAK.test(text)) return [text];
  const parts: string[] = [];
  for (const part of text.split(CLAUSE_BREAK)) {
    const previous = parts.at(-1);
    if (previous !== undefined && NEGATION_BEFORE_BREAK.test(previous)) parts[parts.length - 1] += ` ${part}`;
    else parts.push(part);
  }
  return parts;
}

function parseClause(part: string, condition: string, isUnderBan: boolean, previous?: Clause): Clause | null {
  const text = asOrder(part.replace(SUBJECT, "").replace("force push", "force-push"), isKnownVerb);
  const ban = BAN.exec(text);
  if (ban !== null) {
    // In "use tabs, never spaces" the verb is carried over.
    const order = splitVerb(text.slice(ban[0].length), previous?.verb ?? "any");
    return order && clauseOf(order, true, false, condition);
  }
  const softBan = SOFT_BAN.exec(text);
  if (softBan !== null) {
    if (softBan[1] === "not" && previous === undefined) return null;
    const verb = softBan[1] === "not" ? previous!.verb : "use";
    const order = splitVerb(withoutGerund(text.slice(softBan[0].length)), verb);
    return order &&
      clauseOf(order, true, softBan[1] === "avoid" || softBan[1] === "no", condition);
  }
  const obligation = OBLIGATION.exec(text)?.[0] ?? "";
  const order = splitVerb(text.slice(obligation.length), obligation.includes("always") ? "any" : null);
  return order && clauseOf(order, isUnderBan, /^(?:prefer|favou?r) /.test(text), condition);
}

type Order = Pick<Clause, "verb" | "text">;

function clauseOf({ verb, text }: Order, isBan: boolean, isSoft: boolean, condition: string): Clause {
  return { isBan, isSoft, verb, text, condition };
}

/** Where the first word is no known verb, `otherwise` is the verb; `any` trusts that word all the same. */
function splitVerb(text: string, otherwise: string | null): Order | null {
  const space = text.indexOf(" ");
  const first = space === -1 ? text : text.slice(0, space);
  const rest = text.slice(first.length + 1);
  if (MEANS_USE.has(first) || first === "uses") {
    return { verb: "use", text: withoutGerund(rest).replace(/^(?:to )?use /, "") };
  }
  if (OTHER_VERBS.has(first) || otherwise === "any") {
    return { verb: SYNONYMS.get(first) ?? first, text: rest };
  }
  return otherwise === null ? null : { verb: otherwise, text };
}

export function isKnownVerb(word: string): boolean {
  return MEANS_USE.has(word) || OTHER_VERBS.has(word);
}

/** "avoid mocking" bans what "mock" orders. */
function withoutGerund(text: string): string {
  return text.replace(/^the use of /, "use ").replace(/^([a-z]+)ing(?= )/, (gerund, stem: string) => {
    const forms = [stem, `${stem}e`, stem.slice(0, -1)];
    return forms.find(isKnownVerb) ?? gerund;
  });
}

/** "Use A instead of B for C" orders A for C, and bans B for C. */
function withContrast(clause: Clause): Clause[] {
  if (clause.verb !== "use" || clause.isBan || !CONTRAST.test(clause.text)) return [clause];
  const [wanted = "", unwanted = ""] = clause.text.split(CONTRAST, 2);
  const tailOf = (text: string): string => / (?:for|in|when|where|if|to|on|with) .*/.exec(text)?.[0] ?? "";
  return [
    { ...clause, text: wanted + tailOf(unwanted), alternative: unwanted },
    { ...clause, text: unwanted + tailOf(wanted), alternative: wanted, isBan: true },
  ];
}
