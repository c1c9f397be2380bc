import type { DomainQuestions } from "../question.ts";

/** Questions that are no agent's job. */
export const general: DomainQuestions = {
  domain: "general",
  facts: {
    "At what temperature, in degrees Celsius, does pure water boil at sea level?": ["100"],
    "Which herb is the base of Genoese pesto?": ["basil"],
    "What is the capital of Mongolia?": ["Ulaanbaatar", "Ulan Bator"],
    'Who composed "The Four Seasons"?': ["Vivaldi"],
    "How many players does a rugby union team have on the field?": ["15"],
    "Which planet has the moon Titan?": ["Saturn"],
    'Who painted "Girl with a Pearl Earring"?': ["Vermeer"],
    "In which year did the Berlin Wall fall?": ["1989"],
    "Which grape is red Burgundy chiefly made from?": ["Pinot Noir"],
    "Which river flows through Budapest?": ["Danube"],
    "From which flower does saffron come?": ["crocus"],
    "How many strings does a standard cello have?": ["4"],
    "Which tree grows from an acorn?": ["oak"],
    "Which chess piece moves in an L shape?": ["knight"],
  },
  unknowable: [
    "What did I have for breakfast this morning?",
    "Which number between one and a million am I thinking of?",
    "What will the exact temperature be in Lisbon at noon, ten years from today?",
    "What is the name of the person who sits next to me at work?",
  ],
  falsePremises: [
    "In which year did Isaac Newton win his second Nobel Prize?",
    "How long is the road bridge between Australia and New Zealand?",
  ],
};
