import { wordSet } from "../base/collections.ts";

/** Each language, with the file extensions, frameworks and tools that imply it. */
const LANGUAGES: Readonly<Record<string, string>> = {
  javascript:
    `javascript typescript js ts jsx tsx mjs cjs node nodejs deno react nextjs vue nuxt angular angularjs
    svelte sveltekit astro solidjs qwik remix nestjs expressjs fastify electron expo jquery jest vitest cypress`,
  python: "python py ipynb django flask fastapi pandas pytorch pytest pydantic pep",
  go: "golang gofmt",
  rust: "rust rs cargo",
  java: "java spring springboot quarkus junit maven",
  kotlin: "kotlin kt kts ktor",
  csharp: "c# csharp cs dotnet blazor razor maui winforms wpf xunit nunit mstest unity csproj",
  cpp: "c++ cpp hpp cmake",
  ruby: "ruby rb rails rspec",
  php: "php laravel symfony wordpress drupal",
  swift: "swift swiftui",
  dart: "dart flutter",
  elixir: "elixir phoenix exs",
  scala: "scala",
  clojure: "clojure clj",
  haskell: "haskell",
  lua: "lua",
  solidity: "solidity sol",
  shell: "bash sh zsh",
  powershell: "powershell ps1 psm1",
  sql: "sql",
  terraform: "terraform tf hcl",
  bicep: "bicep",
  css: "css scss sass",
  html: "html",
  yaml: "yaml yml ansible",
  json: "json",
  markdown: "markdown md mdx",
  make: "makefile makefiles",
};

const LANGUAGE_BY_WORD: ReadonlyMap<string, string> = new Map(
  Object.entries(LANGUAGES).flatMap(([language, names]) =>
    [...wordSet(names)].map((name) => [name, language] as const)
  ),
);

/** Products of which a project or an agent usually has one. */
const PRODUCTS = wordSet(
  `react vue nuxt angular angularjs svelte sveltekit astro solidjs qwik remix nextjs nestjs
  fastify electron expo jquery htmx django flask fastapi spring quarkus rails laravel symfony wordpress drupal blazor
  maui winforms wpf unity unreal godot roblox flutter aws azure gcp postgres postgresql mysql sqlite mongodb oracle
  redis cassandra dynamodb kafka rabbitmq jest vitest mocha cypress playwright selenium puppeteer xunit nunit mstest
  tunit junit pytest jenkins gitlab circleci ansible pulumi ios android windows linux macos`,
);

/** The languages that some words imply. "Go" is too common a word, and counts only with `trustsGo`. */
export function languagesIn(words: Iterable<string>, trustsGo: boolean = false): Set<string> {
  const found = new Set<string>();
  for (const word of words) {
    const language = word === "go" && trustsGo ? "go" : LANGUAGE_BY_WORD.get(word);
    if (language !== undefined) found.add(language);
  }
  return found;
}

export function isProduct(word: string): boolean {
  return PRODUCTS.has(word);
}

export function isTechnology(word: string): boolean {
  return PRODUCTS.has(word) || LANGUAGE_BY_WORD.has(word);
}
