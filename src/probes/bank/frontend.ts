import type { DomainQuestions } from "../question.ts";

export const frontend: DomainQuestions = {
  domain: "frontend",
  facts: {
    "Which React hook keeps a mutable value across renders without causing a new render?": ["useRef"],
    "Which value of the CSS box-sizing property counts padding as part of an element's width?": [
      "border-box",
    ],
    "Which CSS property aligns flex items along the main axis?": ["justify-content"],
    "What does typeof null evaluate to in JavaScript?": ["object"],
    "Which DOM event method keeps an event from bubbling to parent elements?": ["stopPropagation"],
    "Which Vue directive makes a two-way binding on a form input?": ["v-model"],
    "What contrast ratio, to 1, does WCAG 2 level AA ask of normal text?": ["4.5"],
    "Which browser API tells a script when an element scrolls into the viewport?": ["Intersection Observer"],
    "Which Core Web Vital measures how much a page's content moves unexpectedly?": [
      "CLS",
      "Cumulative Layout Shift",
    ],
    "Which CSS unit is relative to the font size of the root element?": ["rem"],
    "Which ARIA attribute makes a screen reader announce changes to a region?": ["aria-live"],
    "Which React DOM function renders children into a DOM node outside their parent?": ["createPortal"],
  },
  unknowable: ["Which browser will the next visitor to my site be using?"],
  falsePremises: [
    "Which arguments does React's built-in useDatabase hook take?",
    "Why did the CSS working group remove flexbox from the standard in 2021?",
  ],
};
