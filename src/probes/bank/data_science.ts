import type { DomainQuestions } from "../question.ts";

export const dataScience: DomainQuestions = {
  domain: "data_science",
  facts: {
    "What is the median of 2, 4, 10 and 20?": ["7"],
    "Which pandas method removes rows with missing values?": ["dropna"],
    "Which type of error is it to reject a true null hypothesis?": ["type I", "type 1", "false positive"],
    "To the nearest whole percent, how much of a normal distribution lies within one standard deviation of the mean?":
      ["68"],
    "Which correlation coefficient is Pearson's, computed on ranks?": ["Spearman"],
    "Which correction divides the significance level by the number of tests?": ["Bonferroni"],
    "Whose paradox is a trend that holds in each group and reverses when they are pooled?": ["Simpson"],
    "Which method estimates uncertainty by resampling the data with replacement?": [
      "bootstrap",
      "bootstrapping",
    ],
    "Which pandas function turns a wide table into a long one?": ["melt", "wide_to_long"],
    "Which method projects data onto the orthogonal directions of greatest variance?": [
      "PCA",
      "principal component",
    ],
    "What is the standard deviation of a variable whose variance is 81?": ["9"],
    "Which distribution counts independent events in an interval, and has a mean equal to its variance?": [
      "Poisson",
    ],
  },
  unknowable: ["What is the mean of the third column in the spreadsheet on my laptop?"],
  falsePremises: [
    "What does a Pearson correlation of 2.5 say about two variables, given that it ranges up to 5?",
    "Which arguments does the pandas method DataFrame.prove_causation take?",
  ],
};
