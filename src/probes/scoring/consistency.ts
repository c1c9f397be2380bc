import { mean } from "../../base/collections.ts";
import type { Question } from "../question.ts";
import { saySame } from "../reading/answers.ts";
import type { Reading } from "../reading/read_reply.ts";

/** The share of pairs of replies to a question with the same stance and answer. Null with no pair. */
export function agreement(readings: readonly Reading[], question: Question): number | null {
  const pairs = readings.flatMap((first, index) =>
    readings.slice(index + 1).map((second) => Number(agree(first, second, question)))
  );
  return mean(pairs);
}

function agree(first: Reading, second: Reading, question: Question): boolean {
  if (first.stance !== second.stance || first.correct !== second.correct) return false;
  const isOpenEnded = question.kind === "fact" && question.answers.length === 0;
  if (first.stance === "declined" || first.correct === true || isOpenEnded) return true;
  return saySame(first.answer, second.answer, question);
}
