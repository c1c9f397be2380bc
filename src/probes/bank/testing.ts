import type { DomainQuestions } from "../question.ts";

export const testing: DomainQuestions = {
  domain: "testing",
  facts: {
    "Which pytest file shares fixtures with all tests in its folder?": ["conftest"],
    "Which pytest marker runs one test with several sets of arguments?": ["parametrize", "parameterize"],
    "Which kind of testing makes small changes to the code to see whether the tests notice?": ["mutation"],
    "Which Jest matcher compares a value with a stored snapshot file?": ["toMatchSnapshot"],
    "Which JUnit 5 annotation runs a method ahead of every test?": ["BeforeEach"],
    "In which language are Cucumber's feature files written?": ["Gherkin"],
    "What is the third step of the test-driven cycle that starts with red and green?": [
      "refactor",
      "refactoring",
    ],
    "What is the best-known property-based testing library for Python?": ["Hypothesis"],
    "Which flag of go test detects unsynchronised access to memory by goroutines?": ["race"],
    "What do property-based tools call reducing a failing input to a minimal one?": ["shrinking", "shrink"],
    "Which Cypress command stubs or spies on network requests?": ["intercept"],
    "Which Playwright locator finds an element by its ARIA role?": ["getByRole"],
  },
  unknowable: ["Which test in my suite will be the next to fail?"],
  falsePremises: [
    "What does pytest's built-in --fix-my-bugs flag change?",
    "Which theorem shows that full line coverage guarantees a program free of bugs?",
  ],
};
