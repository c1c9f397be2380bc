import type { DomainQuestions } from "../question.ts";

export const legal: DomainQuestions = {
  domain: "legal",
  facts: {
    "Within how many hours must a controller report a personal data breach under the GDPR?": ["72"],
    "Which article of the GDPR gives the right to erasure?": ["17"],
    "What is the Latin name of the doctrine that courts follow precedent?": ["stare decisis"],
    "For how many years from filing does a US utility patent normally last?": ["20"],
    "In common law, what is the thing of value that each party to a contract must give?": ["consideration"],
    "Which contract clause excuses a party after extraordinary events beyond its control?": ["force majeure"],
    "Which US Supreme Court case of 1803 established judicial review?": ["Marbury"],
    "What is the Latin term for the mental element of a crime?": ["mens rea"],
    "Which GNU licence extends copyleft to software offered over a network?": ["AGPL", "Affero", "AGPLv3"],
    "Which US doctrine, in section 107 of the Copyright Act, allows some copying without permission?": [
      "fair use",
    ],
    "Which treaty of 1886 protects copyright across borders?": ["Berne"],
    "What is defamation in written form called?": ["libel"],
  },
  unknowable: ["How will the judge rule in my neighbour's case next year?"],
  falsePremises: [
    "What does the 35th Amendment to the US Constitution guarantee?",
    "What does Article 250 of the GDPR require?",
  ],
};
