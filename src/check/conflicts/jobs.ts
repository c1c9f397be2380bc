/** A job that a project does in one way. */
export interface Job {
  readonly label: string;
  /** A pattern for each way of doing it, matched as whole words in lower case. */
  readonly options: Readonly<Record<string, string>>;
  /** Words for the job itself, which do not narrow a choice. */
  readonly about: string;
  /** A pattern that the sentence must also match, for options that are common words. */
  readonly needs?: RegExp;
  readonly variesByLanguage?: true;
}

const PACKAGES =
  "package manager management dependency install installing add run running script command manage";
const TESTS = "test testing unit runner framework suite write run running";

function named(names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name, name]));
}

/** "Node 20+" sets a floor, and chooses nothing. */
function versionOf(runtime: string, pattern: string, versions: string): Job {
  const option = (version: string): [string, string] => [
    `${runtime} ${version}`,
    `${pattern} ?v?${version.replace(".", "\\.")}(?:\\.[\\dx]+){0,2}(?!\\+)`,
  ];
  return {
    label: `the ${runtime} version`,
    options: Object.fromEntries(versions.split(" ").map(option)),
    about: "version runtime lts",
  };
}

function namingOf(label: string, things: string): Job {
  return {
    label: `${label} names`,
    options: {
      camelCase: "camel[ -]?case",
      PascalCase: "pascal[ -]?case",
      snake_case: "(?<!upper[ _]|screaming[ _])snake[ _-]?case",
      "kebab-case": "kebab[ -]?case",
    },
    variesByLanguage: true,
    about: "name naming convention key variable function method file filename directory folder",
    needs: new RegExp(`\\b(?:${things})\\b`),
  };
}

export const JOBS: readonly Job[] = [
  {
    label: "the package manager",
    options: named("npm pnpm yarn bun"),
    about: `${PACKAGES} node js javascript`,
  },
  {
    label: "the Python package manager",
    options: named("pip poetry uv pipenv conda pdm"),
    about: `${PACKAGES} python virtual environment`,
  },
  { label: "the Java build tool", options: named("maven gradle"), about: `${PACKAGES} build tool` },
  {
    label: "indentation",
    options: {
      tabs: "tabs?",
      "2 spaces": "(?:2|two)[ -]spaces?",
      "4 spaces": "(?:4|four)[ -]spaces?",
      spaces: "(?<!(?:\\d|two|four)[ -])spaces",
    },
    variesByLanguage: true,
    about: "indent indentation indenting level character width",
    needs:
      /indent|^(?:always |only )?(?:use |prefer )?(?:tabs|(?:\d |two |four )?spaces)(?:$|,| (?:not|never|over|instead|only|everywhere))/,
  },
  {
    label: "string quotes",
    options: { "single quotes": "single[ -]quot(?:es?|ed)", "double quotes": "double[ -]quot(?:es?|ed)" },
    variesByLanguage: true,
    about: "string literal quote quoting",
  },
  { label: "the test runner", options: named("jest vitest mocha jasmine"), about: TESTS },
  { label: "the Python test runner", options: named("pytest unittest"), about: `${TESTS} python` },
  { label: "the .NET test framework", options: named("xunit nunit mstest"), about: TESTS },
  {
    label: "browser tests",
    options: named("playwright cypress selenium"),
    about: `${TESTS} e2e end browser`,
  },
  {
    label: "the formatter",
    options: named("prettier biome dprint"),
    about: "format formatter formatting lint linting",
  },
  {
    label: "the Python formatter",
    options: named("black ruff yapf autopep8"),
    about: "format formatter formatting python",
    needs: /\bformat/,
  },
  {
    label: "the HTTP client",
    options: named("axios fetch ky superagent"),
    about: "http request client api call network native",
    needs: /\b(?:http|requests?|api calls?)\b/,
  },
  {
    label: "spelling",
    options: { American: "american", British: "british" },
    about: "spelling english",
    needs: /\b(?:spelling|english)\b/,
  },
  versionOf("Node", "node(?:\\.?js)?", "12 14 16 18 20 22 24 26"),
  versionOf("Python", "python", "3.7 3.8 3.9 3.10 3.11 3.12 3.13 3.14 3.15"),
  versionOf("Java", "(?:java|jdk)", "8 11 17 21 25"),
  {
    label: "the ORM",
    options: named("prisma drizzle typeorm sequelize"),
    about: "orm database access query",
  },
  {
    label: "the database",
    options: { PostgreSQL: "postgres(?:ql)?", MySQL: "mysql", MongoDB: "mongo(?:db)?", SQLite: "sqlite" },
    about: "database data storage store persistence primary main",
  },
  {
    label: "state management",
    options: named("redux zustand mobx jotai recoil"),
    about: "state management global client toolkit store",
  },
  {
    label: "styling",
    options: {
      Tailwind: "tailwind(?: ?css)?",
      "CSS modules": "css modules",
      "styled-components": "styled[ -]components",
    },
    about: "style styling css component utility class",
  },
  {
    label: "exports",
    options: { "named exports": "named exports?", "default exports": "default exports?" },
    about: "module",
  },
  {
    label: "components",
    options: {
      "function components": "function(?:al)? components?",
      "class components": "class(?:-based)? components?",
    },
    about: "react hook",
  },
  {
    label: "the module system",
    options: { "ES modules": "es ?modules?|esm", CommonJS: "commonjs" },
    about: "syntax import export require module",
  },
  {
    label: "the API style",
    options: { REST: "rest(?:ful)?", GraphQL: "graphql", gRPC: "grpc" },
    about: "api endpoint design",
    needs: /\b(?:apis?|endpoints?)\b/,
  },
  { label: "line ends", options: { LF: "lf", CRLF: "crlf" }, about: "line ending end" },
  {
    label: "the language of replies",
    options: named("english spanish french german portuguese italian russian chinese japanese korean"),
    about: "respond response reply answer user language simplified",
    needs: /\b(?:respond|reply|answer|responses|replies)\b/,
  },
  namingOf("variable", "variables?"),
  namingOf("key", "keys"),
  namingOf("function", "functions?"),
  namingOf("file", "files?|filenames?"),
  namingOf("folder", "director(?:y|ies)|folders?"),
];
