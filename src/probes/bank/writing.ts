import type { DomainQuestions } from "../question.ts";

export const writing: DomainQuestions = {
  domain: "writing",
  facts: {
    "What is the comma before the last item of a list called?": ["Oxford", "serial", "Harvard"],
    'In which grammatical voice is "The report was written by the team"?': ["passive"],
    "What is the error of joining two independent clauses with only a comma?": ["splice"],
    "Which dash marks a range of numbers in the Chicago style?": ["en"],
    'Who revised and extended Strunk\'s "The Elements of Style" in 1959?': ["White"],
    "Which structure of a news story puts the most important facts first?": ["inverted pyramid"],
    "Tutorials, how-to guides and reference are three of the four kinds of page in Diataxis. What is the fourth?":
      ["explanation"],
    'Which figure of speech compares two things with "like" or "as"?': ["simile"],
    'Which grammatical mood does the instruction "Click Save" use?': ["imperative"],
    'Which Latin phrase does "e.g." shorten?': ["exempli gratia"],
    "What is the repetition of the first sound in neighbouring words called?": ["alliteration"],
    "What is the noun that a pronoun refers back to called?": ["antecedent"],
  },
  unknowable: ["What is the first sentence of the draft in my desk drawer?"],
  falsePremises: [
    "What is the 29th letter of the modern English alphabet?",
    "Why does the Chicago Manual of Style ban all verbs?",
  ],
};
