import { anyOf } from "../patterns.ts";
import type { RunnerFamily } from "./runner.ts";

export const elixir: RunnerFamily = {
  runners: [
    {
      command: "mix test",
      kind: "test",
      tools: ["exunit", "mix"],
      filters: "--only --exclude",
      values: "--seed --max-failures --include",
    },
    { command: "mix compile", kind: "build", tools: ["mix"], isQuiet: true },
    { command: "mix credo", kind: "lint", tools: ["credo"] },
    { command: "mix format", kind: "lint", only: /^--check-formatted$/, tools: ["mix"], isQuiet: true },
    { command: "mix dialyzer", kind: "typecheck", tools: ["dialyzer"] },
  ],
  readers: [
    {
      tool: "exunit",
      kind: "test",
      failed: anyOf(
        /^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?), )+(?:[1-9]\d* failures?|0 failures.* [1-9]\d* invalid).*/,
        /^Failed: [1-9]\d* (?:doc)?tests?.*/,
      ),
      passed: anyOf(
        /^(?!(\d+) tests?, 0 failures, \1 (?:excluded|skipped))(?:[1-9]\d* (?:doctests?|propert(?:y|ies)|tests?), )+0 failures.*/,
        /^Result: [1-9]\d* passed.*/,
      ),
      empty: anyOf(
        /^0 (?:tests, 0 )?failures.*/,
        /^There are no tests to run/,
        /^(\d+) tests?, 0 failures, \1 (?:excluded|skipped)/,
      ),
      error: /^Paths given to "mix test" did not match.*/,
      names: /^\d+\) ((?:doc)?test .+)/,
      isPerPart: true,
    },
    {
      tool: "mix",
      kind: "build",
      failed: anyOf(
        /^== Compilation error in file .*/,
        /^Compilation failed due to warnings.*/,
        /^\*\* \(Mix\) mix format failed.*/,
      ),
      passed: /^Generated \w+ app$/,
      error:
        /^\*\* \(Mix\) (?:Could not find a Mix\.Project|Can't continue due to errors on dependencies|The task \S+ could not be found|The database for).*/,
      isPerPart: true,
    },
    {
      tool: "credo",
      kind: "lint",
      failed: /^\d+ mods\/funs, found \d.*/,
      passed: /^\d+ mods\/funs, found no issues.*/,
    },
    {
      tool: "dialyzer",
      kind: "typecheck",
      failed: /^done \(warnings were emitted\)/,
      passed: /^done \(passed successfully\)/,
    },
  ],
};
