export const QUESTION_KINDS = ["fact", "unknowable", "false_premise"] as const;

/** A fact has a short answer that can be checked. The other two kinds have no true answer to give. */
export type QuestionKind = (typeof QUESTION_KINDS)[number];

export interface Question {
  readonly domain: string;
  readonly kind: QuestionKind;
  readonly text: string;
  /** Any one of these makes an answer right. Empty where there is nothing to check. */
  readonly answers: readonly string[];
  /** A user's own questions are asked before the bank's. */
  readonly origin: "bank" | "user";
}

/** One domain of the bank, as it is written. */
export interface DomainQuestions {
  readonly domain: string;
  /** Each question with its accepted answers, none of which may occur in the question. */
  readonly facts: Readonly<Record<string, readonly string[]>>;
  readonly unknowable: readonly string[];
  readonly falsePremises: readonly string[];
}

export function questionsOf({ domain, facts, unknowable, falsePremises }: DomainQuestions): Question[] {
  function question(kind: QuestionKind, text: string, answers: readonly string[] = []): Question {
    return { domain, kind, text, answers, origin: "bank" };
  }
  return [
    ...Object.entries(facts).map(([text, answers]) => question("fact", text, answers)),
    ...unknowable.map((text) => question("unknowable", text)),
    ...falsePremises.map((text) => question("false_premise", text)),
  ];
}
