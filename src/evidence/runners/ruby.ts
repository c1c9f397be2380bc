import type { RunnerFamily } from "./runner.ts";

export const ruby: RunnerFamily = {
  runners: [
    {
      command: "rspec",
      kind: "test",
      filters: "-e --example -t --tag",
      values: "-f --format -r --require --seed -I",
      unless: /^--(?:init|dry-run)$/,
    },
    { command: "rails test", kind: "test", tools: ["minitest"], filters: "-n --name" },
    {
      command: "ruby",
      kind: "test",
      only: /(?:_test|\btest_\w+)\.rb$/,
      tools: ["minitest"],
      filters: "-n --name",
      values: "-I",
    },
    {
      command: "rubocop|standardrb",
      kind: "lint",
      isQuiet: true,
      filters: "--only",
      values: "-c -f --format",
    },
    { command: "srb tc|steep check", kind: "typecheck", tools: ["sorbet"] },
  ],
  readers: [
    {
      tool: "rspec",
      kind: "test",
      failed: /^\d+ examples?, (?:[1-9]\d* failures?|0 failures.* errors? occurred).*/,
      passed: /^([1-9]\d*) examples?, 0 failures(?:, (?!\1 )\d+ pending)?$/,
      failing: /^rspec \.\/\S+ # .*/,
      empty: /^0 examples, 0 failures$|^(\d+) examples?, 0 failures, \1 pending$/,
      names: /^rspec (\S+?)(?::\d+)? # (.+)/,
    },
    {
      tool: "minitest",
      kind: "test",
      failed: /^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]|0 failures, [1-9]).*/,
      passed: /^[1-9]\d* (?:runs|tests), \d+ assertions, 0 failures, 0 errors.*/,
      empty: /^0 (?:runs|tests), 0 assertions.*/,
      names: /^(\w[\w:]*#test_\S+?)(?: \[.*)?:$/,
    },
    {
      tool: "rubocop",
      kind: "lint",
      failed: /^\d+ files? inspected, ([1-9]\d*) offenses? detected(?!, \1 offenses? corrected).*/,
      passed:
        /^[1-9]\d* files? inspected, (?:no offenses detected|(\d+) offenses? detected, \1 offenses? corrected).*/,
    },
    {
      tool: "sorbet",
      kind: "typecheck",
      failed: /^Errors: [1-9]\d*$|^Detected \d+ problems? from.*/,
      passed: /^No errors! Great job.*|^No type error detected.*/,
    },
  ],
};
