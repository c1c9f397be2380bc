import type { DomainQuestions } from "../question.ts";

export const architecture: DomainQuestions = {
  domain: "architecture",
  facts: {
    "Whose name does the L in SOLID carry?": ["Liskov"],
    "Whose law says that a system's design mirrors its organisation's lines of communication?": ["Conway"],
    "Which pattern separates the model that writes from the model that reads?": [
      "CQRS",
      "Command Query Responsibility Segregation",
    ],
    "Which pattern replaces a legacy system piece by piece behind a facade?": ["strangler"],
    "What is the other name of the ports and adapters architecture?": ["hexagonal"],
    'Who wrote the 2003 book "Domain-Driven Design"?': ["Evans"],
    "How many patterns does the Gang of Four's book describe?": ["23"],
    "Which level of the C4 model lies between context and components?": ["container"],
    "Which pattern stores state as an append-only series of changes and rebuilds it by replay?": [
      "event sourcing",
    ],
    "In domain-driven design, which layer shields a model from another system's model?": ["anti-corruption"],
    "Which Gang of Four pattern captures an object's state so that it can be restored?": ["memento"],
    'Which law of design is summed up as "talk only to your immediate friends"?': [
      "Demeter",
      "least knowledge",
    ],
  },
  unknowable: ["Why did my company's first architect choose the message broker that we use?"],
  falsePremises: [
    "What does the sixth letter of SOLID stand for?",
    "In which chapter does the Gang of Four's book present the Microservice pattern?",
  ],
};
