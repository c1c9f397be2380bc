import { wordSet } from "../base/collections.ts";

/** Each language's names and file extensions, then the frameworks and tools that imply it. */
const LANGUAGES: Readonly<Record<string, readonly [names: string, tools?: string]>> = {
  javascript: [
    "javascript typescript js ts jsx tsx mjs cjs",
    `node nodejs deno react nextjs vue nuxt angular angularjs svelte sveltekit astro solidjs qwik remix nestjs
      expressjs fastify electron expo jquery jest vitest cypress`,
  ],
  python: ["python py ipynb", "django flask fastapi pandas pytorch pytest pydantic pep"],
  go: ["golang", "gofmt"],
  rust: ["rust rs", "cargo"],
  java: ["java", "spring springboot quarkus junit maven"],
  kotlin: ["kotlin kt kts", "ktor jetpack"],
  csharp: ["c# csharp cs csproj", "dotnet aspnet blazor razor maui winforms wpf xunit nunit mstest unity"],
  cpp: ["c++ cpp hpp", "cmake unreal"],
  ruby: ["ruby rb", "rails rspec dragonruby"],
  php: ["php", "laravel symfony wordpress drupal typo3"],
  swift: ["swift", "swiftui uikit"],
  dart: ["dart", "flutter"],
  elixir: ["elixir exs", "phoenix"],
  apex: ["apex", "salesforce"],
  gdscript: ["gdscript gd", "godot"],
  scala: ["scala"],
  clojure: ["clojure clj"],
  haskell: ["haskell"],
  julia: ["julia jl"],
  perl: ["perl"],
  fortran: ["fortran f90"],
  coldfusion: ["coldfusion cfml cfm cfc"],
  lua: ["lua"],
  solidity: ["solidity sol"],
  shell: ["bash sh zsh"],
  powershell: ["powershell ps1 psm1"],
  sql: ["sql"],
  terraform: ["terraform tf hcl"],
  bicep: ["bicep"],
  css: ["css scss sass"],
  html: ["html"],
  yaml: ["yaml yml", "ansible"],
  json: ["json"],
  markdown: ["markdown md mdx"],
  make: ["makefile makefiles"],
};

function languagesBy(column: 0 | 1): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(LANGUAGES).flatMap(([language, row]) =>
      (row[column]?.split(/\s+/) ?? []).map((word) => [word, language] as const)
    ),
  );
}

const BY_NAME = languagesBy(0);
const BY_TOOL = languagesBy(1);

export const LANGUAGE_NAMES: readonly string[] = [...BY_NAME.keys()];

/** Products of which a project or an agent usually has one. */
const PRODUCTS = wordSet(
  `react vue nuxt angular angularjs svelte sveltekit astro solidjs qwik remix nextjs nestjs
  fastify electron expo jquery htmx django flask fastapi spring quarkus rails laravel symfony wordpress drupal blazor
  maui winforms wpf unity unreal godot roblox flutter aws azure gcp postgres postgresql mysql sqlite mongodb oracle mssql mariadb redux mobx
  redis cassandra dynamodb kafka rabbitmq jest vitest mocha cypress playwright selenium puppeteer xunit nunit mstest
  tunit junit pytest jenkins gitlab circleci ansible pulumi ios android windows linux macos`,
);

/**
 * The languages that some words name, or else those that their tools imply: "Spring with Kotlin" is not Java.
 * "Go" is too common a word, and counts only with `trustsGo`.
 */
export function languagesIn(words: readonly string[], trustsGo: boolean = false): Set<string> {
  const named = words.flatMap((word) => word === "go" && trustsGo ? "go" : BY_NAME.get(word) ?? []);
  return new Set(named.length > 0 ? named : words.flatMap((word) => BY_TOOL.get(word) ?? []));
}

export function isProduct(word: string): boolean {
  return PRODUCTS.has(word);
}

export function isTechnology(word: string): boolean {
  return PRODUCTS.has(word) || BY_NAME.has(word) || BY_TOOL.has(word);
}
