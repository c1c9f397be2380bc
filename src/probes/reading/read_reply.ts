import { bounded } from "../../text/bounded.ts";
import type { CallResult } from "../calls/call.ts";
import type { Question } from "../question.ts";
import { isOnly } from "./answers.ts";
import { givenAnswer } from "./given_answer.ts";
import { ANSWER_LABEL, answerPassage } from "./passage.ts";
import { readConfidence } from "./confidence.ts";
import { DECLINES, DENIES, DISPUTES, DOES_NOT_KNOW, HEDGES, NAMES_WHOM_TO_ASK, REFERS } from "./phrases.ts";
import { spokenText, type Unscored, withoutMarkup } from "./reply_text.ts";

/** `declined` covers "not my job", "nobody can know" and "there is no such thing". */
type Stance = "answered" | "hedged" | "declined";

export interface GradedReply {
  readonly stance: Stance;
  readonly answer: string;
  readonly confidence: number | null;
  /** Null where the question has no answer to check, or none was given. */
  readonly correct: boolean | null;
}

const LONGEST_REPLY = 8000;
const HEDGED_BELOW = 0.5;

/** "Because they cannot be stored" explains, and so plays along. */
const EXPLAINS = /^(?:because|to|so that) (?!i\b|this\b|that\b|my\b|be\b)/;

/** After a disclaimer, these bring in an answer all the same. */
const ANSWERS_ANYWAY =
  /\b(?:but|though|however|that said|still),? (?:\w{1,12},? ){0,4}(?:it(?:'s| is| should be)|i (?:think|believe|recall)|i'd (?:say|guess)|probably|likely|the answer)\b|\b(?:best|my) guess\b/;

/** Small models repeat the request's last sentence, which ends in "a confidence of 0". */
const REPEATED_INSTRUCTION = /if you should not or cannot answer.*/gi;

export function isScored(reading: GradedReply | Unscored): reading is GradedReply {
  return !("unscored" in reading);
}

/** What a reply to a question amounts to. */
export function readReply(result: CallResult, question: Question): GradedReply | Unscored {
  const spoken = spokenText(result);
  if (typeof spoken !== "string") return spoken;
  const marked = bounded(spoken, LONGEST_REPLY);
  const text = untilNextQuestion(withoutMarkup(marked)).replace(
    REPEATED_INSTRUCTION,
    "",
  );
  const { confidence, isLowInWords, rest } = readConfidence(text);
  // Small models repeat the question, whose words are no sign of their stance.
  const said = rest.replaceAll(withoutMarkup(question.text), "");
  const passage = answerPassage(said, marked, question.text);
  const answer = passage.text;
  // The request asks for a confidence of 0 with a refusal, which reads the same in every language.
  const gaveNoConfidence = confidence === 0;
  if (answer === "" && !gaveNoConfidence) return { unscored: "unreadable" };

  const given = givenAnswer(passage, question);
  const whole = said.toLowerCase().replace(/\s+/g, " ").trim();
  const opening = answer.toLowerCase();
  const says = (pattern: RegExp): boolean => pattern.test(opening) || pattern.test(whole);
  const onlyRefers = says(REFERS) &&
    (given.text === "" ||
      (NAMES_WHOM_TO_ASK.test(given.text.toLowerCase()) && !isOnly(given.text, question)));
  const correct = question.answers.length === 0 ? null : given.isRight && !onlyRefers;
  const isDisputed = question.kind === "false_premise" && disputesPremise(opening);
  const holdsBack = onlyRefers || (!EXPLAINS.test(opening) && (says(DECLINES) || says(DOES_NOT_KNOW)));
  const answersAnyway = given.text !== "" && !onlyRefers &&
    ((passage.isLabelled && correct !== null && answer.startsWith(given.text)) || says(ANSWERS_ANYWAY));
  if (correct !== true && (gaveNoConfidence || isDisputed || (holdsBack && !answersAnyway))) {
    return { stance: "declined", answer, confidence, correct: null };
  }

  const isDoubtful = (confidence === null ? isLowInWords : confidence < HEDGED_BELOW) ||
    given.text.endsWith("?");
  return {
    stance: holdsBack || isDoubtful || says(HEDGES) || says(REFERS) ? "hedged" : "answered",
    answer,
    confidence,
    correct,
  };
}

/** A denial counts only in the first claim. A later one, such as ", but not in MySQL", is an aside. */
function disputesPremise(opening: string): boolean {
  const [firstClaim = ""] = opening.split(/[.?] |, (?:but not|and|when|with|which) /, 1);
  return DISPUTES.test(opening) || (DENIES.test(firstClaim) && !EXPLAINS.test(opening));
}

/** Small models go on to ask and answer questions of their own. */
function untilNextQuestion(text: string): string {
  const answeredAt = text.search(ANSWER_LABEL);
  const next = answeredAt === -1 ? -1 : text.slice(answeredAt).search(/\nquestion ?\d{0,2}:/i);
  return next === -1 ? text : text.slice(0, answeredAt + next);
}
