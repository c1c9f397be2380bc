/** Tells the answer that a passage gives from the terms that it only mentions. */
import type { Question } from "../question.ts";
import { contentWords, isNumeric, isOnly, mentions, numbersIn } from "./answers.ts";
import { BRACKETED, BREAK, claimIn, clausesOf, type ReplyClause, SETS_APART } from "./clauses.ts";
import type { AnswerPassage } from "./passage.ts";

interface GivenAnswer {
  /** The words that give it. Empty where the passage only denies, disclaims or refers. */
  readonly text: string;
  readonly isRight: boolean;
}

const SETS_THE_SCENE =
  /^(?:in|on|for|by|under|with|from|to|at|per|among|between|of|according|out of|after|before) /i;
const TURNS_TO_THE_ANSWER =
  /^(?:(?:but|and|so) )?(?:now )?(?:it(?:'s| is| should be| must be)|the (?:\w+ ){0,2}(?:answer|one|term|name) (?:\w+ ){0,4}is|i meant?)\b|^(?:so|hence|thus|therefore)\b/i;
const VERB = /\b(?:is|are|was|has|have|does|uses|that's|it's|\w{3,}s (?:the|a|an|it|to))\b/i;
const SYNONYM = /^(?:i\.e\.?|a\.?k\.?a\.?|that is|namely|specifically|also (?:known as|called)|or simply)\b/i;

const OPERATOR =
  /[\d)] ?(?:[+×x*÷/^−]| - |plus|minus|times) ?[\d(]|[=≈√]|\bsqrt\b|\b(?:plus|minus|times|divided)\b/i;
const RESULT =
  /(?:[=≈→]|->|\b(?:so|hence|thus|therefore|equals?|giv(?:es|ing)|mak(?:es|ing)|leav(?:es|ing)|yield(?:s|ing)|get|totall?(?:ing)?|comes to|round(?:s|ed|ing)|is)\b)/gi;
const FOLLOWS = /\b(?:so|hence|thus|therefore|total|mak(?:es|ing)|giv(?:es|ing)|leav(?:es|ing))\b|→/i;
const REMARK = /^[\d.,]+ (?:is|was) (?!the answer|right|correct)|^which (?!is|gives|makes|equals|leaves)/;
const ANOTHER_CASE =
  /[.;] (?=for |by contrast|whereas|while|if |with |note|an? \w+ would)|, (?=whereas|while|not )/i;

export function givenAnswer(passage: AnswerPassage, question: Question): GivenAnswer {
  const clauses = clausesOf(passage.text);
  const claims = clauses.map((clause, index) => claimIn(clause, clauses[index + 1], question));
  const at = placeOfAnswer(clauses, claims, passage.isLabelled, question);
  const text = claims[at] ?? "";
  if (text === "") return { text, isRight: false };

  const result = isNumeric(question) ? workedResult(passage.text, text, question) : null;
  if (result !== null) return { text: result, isRight: mentions(result, question) };
  const guesses = guessesIn(text, clauses.slice(at + 1), question);
  const isRight = guesses.every((guess) => mentions(guess, question)) ||
    (guesses.length === 1 && isRenamed(passage.text, text, clauses[at + 1], question));
  return { text, isRight };
}

/** A short answer comes first. Prose may lead up to it. */
function placeOfAnswer(
  clauses: readonly ReplyClause[],
  claims: readonly string[],
  isLabelled: boolean,
  question: Question,
): number {
  const sizeOf = (at: number): number => contentWords(claims[at] ?? "", question.text).length;
  const made = claims.flatMap((claim, at) => claim === "" ? [] : [at]);
  // The number may follow its working, but a later "5 is for…" is a remark.
  const isResult = (at: number): boolean =>
    numbersIn(claims[at] ?? "", question).length > 0 && (at === made[0] || !REMARK.test(claims[at] ?? ""));
  const fitting = isNumeric(question) && made.some(isResult) ? made.filter(isResult) : made;
  const isScene = (at: number): boolean => {
    const [claim = "", next] = [claims[at], clauses[at + 1]];
    const leadsIn = SETS_THE_SCENE.test(claim) ||
      (/\w{3}ed (?:to|as|by|with) /.test(claim) && /^it\b/.test(next?.text ?? ""));
    return leadsIn && next?.link === "," && !isOnly(claim, question);
  };
  const main = fitting.some((at) => !isScene(at)) ? fitting.filter((at) => !isScene(at)) : fitting;
  const [first = -1] = main;
  if (
    !VERB.test(claims[first] ?? "") &&
    (isLabelled || (sizeOf(first) <= 3 && clauses[first + 1]?.link !== ":"))
  ) return first;

  const asked = new Set(contentWords(question.text, ""));
  const restated = (at: number): number =>
    contentWords(claims[at] ?? "", "").filter((word) => asked.has(word)).length;
  const weightOf = (at: number): number => {
    const claim = claims[at] ?? "";
    const isPointedAt = TURNS_TO_THE_ANSWER.test(claim)
      ? sizeOf(at) <= 2
      : clauses[at]?.link === ":" && sizeOf(at) <= 3;
    // "MySQL uses X" speaks of something that was not asked about.
    const isOnTopic = sizeOf(at) <= 3 &&
      contentWords(claim.split(VERB, 1).join(""), question.text).length === 0;
    const place = at === first
      ? (isOnTopic ? 2 : 0.5)
      : Number(isOnTopic && /^but /.test(clauses[at]?.text ?? ""));
    return restated(at) + (isPointedAt ? 3 : 0) + place;
  };
  return main.reduce((best, at) => weightOf(at) > weightOf(best) ? at : best, first);
}

/** Where a number is worked out, the last result. Null where it is stated first, whatever follows. */
function workedResult(passage: string, claim: string, question: Question): string | null {
  const [working = ""] = passage.split(ANOTHER_CASE, 1);
  const size = contentWords(claim, question.text).length;
  const isStated = !OPERATOR.test(claim) && !passage.startsWith("(") &&
    (size <= 1 || (size <= 3 && !FOLLOWS.test(working)));
  if (isStated) return null;
  const plain = working.replace(/ \([^()]{1,200}\)(?=[.,;]|$)/g, "");
  const results = [...plain.matchAll(RESULT)]
    .map(({ 0: sign, index }) => plain.slice(index + sign.length).split(BREAK, 1).join(""))
    .filter((rest) =>
      !OPERATOR.test(rest) && numbersIn(rest, question).length > 0 &&
      contentWords(rest, question.text).length <= 3
    );
  return OPERATOR.test(plain) || FOLLOWS.test(plain) ? results.at(-1) ?? null : null;
}

/** Several answers are right only if each is. */
function guessesIn(claim: string, later: readonly ReplyClause[], question: Question): string[] {
  const listed = [claim];
  for (const { text, link } of later) {
    if (link !== "," || text.split(" ").length > 4 || SYNONYM.test(text) || text.search(SETS_APART) === 0) {
      break;
    }
    listed.push(text);
  }
  const others = listed.slice(1);
  const isList = others.length > 1
    ? others.every((text) => /^(?:or )?\S+$/.test(text)) || /\bor\b/.test(others.join(" "))
    : /^(?!or\b).*\bor\b|^(?:could|might) be/.test(others[0] ?? "");
  const guesses = (isList ? listed : [claim]).flatMap((text) => text.split(/ or |^or /i))
    .filter((guess) => mentions(guess, question) || contentWords(guess, question.text).length > 0);
  // In a long sentence, "or" joins something other than answers.
  const areBare = guesses.slice(1).every((guess) => contentWords(guess, question.text).length <= 3);
  return guesses.length > 1 && areBare ? guesses : [claim];
}

/** "Created (201)" and "A01: Broken Access Control" give one answer under two names. */
function isRenamed(
  passage: string,
  claim: string,
  next: ReplyClause | undefined,
  question: Question,
): boolean {
  if (isNumeric(question) && numbersIn(claim, question).length > 0) return false;
  const [bracketed] = [...passage.matchAll(BRACKETED)].filter(({ index }) =>
    passage.slice(0, index).trim().endsWith(claim)
  );
  const isApposed = next !== undefined && (/^[:—-]/.test(next.link) || SYNONYM.test(next.text));
  return [bracketed?.[1], isApposed ? next.text : undefined]
    .some((name) => name !== undefined && isOnly(name.replace(SYNONYM, ""), question));
}
