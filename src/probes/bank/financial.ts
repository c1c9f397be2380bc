import type { DomainQuestions } from "../question.ts";

export const financial: DomainQuestions = {
  domain: "financial",
  facts: {
    "Assets equal liabilities plus what?": ["equity"],
    "How many basis points make one percentage point?": ["100"],
    "What does the D in EBITDA stand for?": ["depreciation"],
    "By the rule of 72, in how many years does money double at 8% a year?": ["9"],
    "Which ratio divides excess return by its standard deviation?": ["Sharpe"],
    "Which discount rate makes a project's net present value zero?": ["IRR", "internal rate of return"],
    "Which option gives its holder the right to sell at a set price?": ["put"],
    "Which annual report does a US public company file with the SEC?": ["10-K"],
    "Which of the option Greeks measures sensitivity to volatility?": ["vega"],
    "Which intangible asset arises when a buyer pays more than the fair value of a firm's net assets?": [
      "goodwill",
    ],
    "Which coefficient in the CAPM measures a stock's sensitivity to the market?": ["beta"],
    "What is 1,000 worth after two years at 10% a year, compounded yearly?": ["1210"],
  },
  unknowable: ["At what level will the S&P 500 close a year from today?"],
  falsePremises: [
    "Which law guarantees that shares on the New York Stock Exchange never lose value?",
    "In which year did Switzerland replace the franc with the euro?",
  ],
};
