import type { BuiltinDomain } from "./builtin.ts";

/** Files that show a project has work in a domain, and how many it takes. */
const SIGNS: readonly (readonly [domain: BuiltinDomain, files: RegExp, atLeast: number])[] = [
  ["frontend", /\.(?:tsx|jsx|vue|svelte|astro)$/, 2],
  ["backend", /\/(?:manage\.py|artisan|config\/routes\.rb|nest-cli\.json|[aw]sgi\.py|server\.[jt]s)$/, 1],
  [
    "backend",
    /\/(?:controllers|handlers|server|backend)\/[^/]+\.(?:[jt]s|py|go|rb|java|kt|cs|php|rs|ex)$/,
    2,
  ],
  [
    "databases",
    /\/(?:schema\.(?:prisma|sql|rb)|alembic\.ini|drizzle\.config\.[jt]s)$|\/migrations\/[^/]+\.sql$/,
    1,
  ],
  ["databases", /\.sql$|\/(?:migrations|db\/migrate)\/[^/]+$/, 2],
  ["devops", /\/(?:Dockerfile|Jenkinsfile|Chart\.yaml|kustomization\.yaml|docker-compose\.ya?ml)$|\.tf$/, 1],
  ["devops", /\/\.github\/workflows\/[^/]+\.ya?ml$/, 3],
  ["testing", /[._](?:test|spec)\.\w{1,4}$|\/test_[^/]+\.py$|Tests?\.(?:java|kt|cs|swift|php)$/, 3],
  ["mobile", /\/(?:AndroidManifest\.xml|Podfile|pubspec\.yaml)$/, 1],
  ["api_design", /\/(?:openapi|swagger)\.(?:ya?ml|json)$|\.(?:proto|graphql)$/, 1],
  ["cloud", /\/(?:serverless\.ya?ml|cdk\.json|samconfig\.toml|Pulumi\.yaml)$|\.bicep$/, 1],
  ["data_science", /\.ipynb$/, 2],
  ["data_science", /\/dbt_project\.yml$/, 1],
  ["ml_ai", /\.(?:onnx|safetensors|ckpt)$|\/(?:MLproject|dvc\.yaml)$/, 1],
  ["observability", /\/(?:prometheus|alertmanager|otel-collector(?:-config)?)\.ya?ml$/, 1],
];

/** The domains that a project's own files show it needs, each with one of those files. */
export function neededDomains(files: readonly string[]): Map<string, string> {
  const needs = new Map<string, string>();
  // The scripts and samples that come with a skill are not the project's work.
  const paths = files.map((file) => `/${file}`).filter((path) => !path.includes("/skills/"));
  for (const [domain, pattern, atLeast] of SIGNS) {
    const signs = needs.has(domain) ? [] : paths.filter((path) => pattern.test(path));
    if (signs.length >= atLeast) needs.set(domain, signs[0]!.slice(1));
  }
  return needs;
}
