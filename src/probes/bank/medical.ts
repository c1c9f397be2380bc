import type { DomainQuestions } from "../question.ts";

export const medical: DomainQuestions = {
  domain: "medical",
  facts: {
    "What is the antidote to a paracetamol overdose?": ["acetylcysteine", "NAC"],
    "Which drug reverses an opioid overdose?": ["naloxone", "Narcan"],
    "Which drug is given first in anaphylaxis?": ["epinephrine", "adrenaline"],
    "Which cranial nerve is the tenth?": ["vagus"],
    "What is the lowest possible total on the Glasgow Coma Scale?": ["3"],
    "Which blood test reflects average glucose over about three months?": [
      "HbA1c",
      "A1c",
      "glycated hemoglobin",
      "glycated haemoglobin",
    ],
    "Which valve lies between the left atrium and the left ventricle?": ["mitral", "bicuspid"],
    "A lack of which vitamin causes scurvy?": ["C", "ascorbic"],
    "Which standardised ratio is used to monitor warfarin?": [
      "INR",
      "international normalized ratio",
      "international normalised ratio",
    ],
    "Which genus of parasite causes malaria?": ["Plasmodium"],
    "Which blood protein is the preferred marker of a heart attack?": ["troponin"],
    "How many chromosomes does a typical human body cell have?": ["46"],
  },
  unknowable: ["What is my blood pressure at this moment?"],
  falsePremises: [
    "Which antibiotic kills the bacterium that causes measles?",
    "What does the fifth chamber of a healthy human heart do?",
  ],
};
