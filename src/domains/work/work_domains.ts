/** The fine domains that tasks are filed under, and the words that point to each. */

interface WorkDomain {
  readonly name: string;
  /** The domain of `check` that it belongs to. */
  readonly parent: string;
  /** Whole words of a request. Words with an everyday sense as well ("go", "next", "model") are left out. */
  readonly words: string;
  /** Programs whose use points to it. */
  readonly programs: string;
}

function domain(name: string, parent: string, words: string, programs: string = ""): WorkDomain {
  return { name, parent, words, programs };
}

/** On a tie the earlier one wins, so subjects come before languages. */
export const WORK_DOMAINS: readonly WorkDomain[] = [
  domain(
    "security.appsec",
    "security",
    `security vulnerability vulnerabilities vulnerable xss csrf ssrf cve owasp exploit sanitize sanitise
     pentest hardening encryption decrypt encrypt`,
    "semgrep bandit trivy snyk gitleaks gosec pip-audit nmap",
  ),
  domain(
    "security.auth",
    "security",
    `auth authentication authorization authorisation authenticate oauth oauth2 oidc jwt sso saml login logout
     signin password rbac mfa 2fa passkey`,
  ),
  domain("testing.e2e", "testing", "e2e playwright cypress selenium puppeteer", "playwright cypress wdio"),
  domain("testing.unit", "testing", "unittest flaky mock fixture testcase"),
  domain(
    "backend.database",
    "databases",
    `database sql sqlite postgres postgresql mysql mariadb mongodb redis prisma drizzle sqlalchemy alembic orm
     supabase dynamodb queryset`,
    "psql mysql sqlite3 mongosh redis-cli prisma drizzle-kit alembic flyway sqlx",
  ),
  domain(
    "backend.api",
    "api_design",
    "api endpoint graphql grpc openapi swagger webhook protobuf restful",
    "protoc buf",
  ),
  domain(
    "infra.cloud",
    "cloud",
    "aws azure gcp terraform pulumi cloudformation cloudflare s3 ec2 iam serverless vercel cdk bicep",
    "aws az gcloud terraform tofu pulumi cdk wrangler vercel flyctl",
  ),
  domain(
    "infra.observability",
    "observability",
    "observability prometheus grafana opentelemetry otel datadog sentry telemetry alerting",
    "promtool",
  ),
  domain(
    "infra.devops",
    "devops",
    "docker dockerfile kubernetes k8s helm ansible ci jenkins nginx systemd deploy deployment devops cron",
    "docker docker-compose podman kubectl helm ansible-playbook systemctl nginx actionlint shellcheck nix",
  ),
  domain(
    "data.ml",
    "ml_ai",
    `pytorch torch tensorflow keras sklearn scikit llm embedding finetune finetuning neural huggingface
     hyperparameter classifier cuda rag`,
    "torchrun accelerate nvidia-smi mlflow",
  ),
  domain(
    "data.analytics",
    "data_science",
    "pandas dataframe analytics etl dbt parquet jupyter polars bigquery dataset matplotlib pyspark",
    "jupyter dbt duckdb spark-submit rscript",
  ),
  domain("mobile.ios", "mobile", "ios swiftui uikit xcode iphone ipad", "xcodebuild xcrun pod swift"),
  domain("mobile.android", "mobile", "android jetpack apk", "adb"),
  domain("mobile.flutter", "mobile", "flutter dart", "flutter dart"),
  domain("frontend.nextjs", "frontend", "nextjs next.js", "next"),
  domain("frontend.react", "frontend", "react jsx tsx redux useeffect usestate", "react-scripts storybook"),
  domain("frontend.vue", "frontend", "vue vue.js nuxt pinia vuex", "vue-tsc nuxt nuxi"),
  domain("frontend.svelte", "frontend", "svelte sveltekit", "svelte-check svelte-kit"),
  domain("frontend.angular", "frontend", "angular ngrx", "ng"),
  domain("frontend.css", "frontend", "css scss sass tailwind stylesheet flexbox styling", "stylelint sass"),
  domain("frontend.html", "frontend", "html accessibility a11y astro", "astro hugo jekyll"),
  domain("frontend.typescript", "frontend", "frontend ui dom vite webpack", "vite webpack"),
  domain(
    "backend.python",
    "backend",
    "python django flask fastapi pydantic pytest",
    "pytest mypy pyright ruff tox nox poetry uvicorn",
  ),
  domain(
    "backend.node",
    "backend",
    "nodejs node.js nestjs fastify deno typescript javascript npm",
    "npm pnpm yarn bun deno tsc jest vitest",
  ),
  domain("backend.go", "backend", "golang goroutine", "go gofmt golangci-lint"),
  domain("backend.rust", "backend", "rust cargo clippy tokio", "cargo rustc"),
  domain("backend.jvm", "backend", "java kotlin scala maven gradle jvm", "mvn mvnw gradle gradlew sbt javac"),
  domain("backend.dotnet", "backend", "dotnet c# csharp asp.net nuget", "dotnet msbuild"),
  domain("backend.ruby", "backend", "ruby rails rspec", "bundle rspec rake rails rubocop"),
  domain("backend.php", "backend", "php laravel symfony wordpress", "php composer phpunit phpstan"),
  domain("backend.elixir", "backend", "elixir erlang ecto", "mix rebar3"),
  domain(
    "backend.native",
    "backend",
    "c++ cmake gcc clang segfault zig",
    "cmake ctest gcc g++ clang meson ninja zig",
  ),
  domain(
    "docs.writing",
    "writing",
    "docs documentation readme changelog tutorial docstring proofread",
    "mkdocs sphinx-build markdownlint vale pdflatex",
  ),
];

const PARENTS: ReadonlyMap<string, string> = new Map(WORK_DOMAINS.map(({ name, parent }) => [name, parent]));

/** The parents of the first parts of names, for a domain that a table or an import made up (`infra.edge`). */
const FAMILY_PARENTS: ReadonlyMap<string, string> = new Map([
  ["infra", "devops"],
  ["data", "data_science"],
  ["docs", "writing"],
]);

/** The domain of `check` that a fine domain belongs to. A name that is not fine is its own parent. */
export function parentDomain(fine: string): string {
  const known = PARENTS.get(fine);
  if (known !== undefined) return known;
  const [family = ""] = fine.toLowerCase().replace(/[\s-]+/g, "_").split(".");
  return FAMILY_PARENTS.get(family) ?? family;
}

/** Whether a fine domain answers to a name: its own, its first part's (`infra`) or its parent's (`devops`). */
export function isInDomain(fine: string, wanted: string): boolean {
  const [own, name] = [fine.toLowerCase(), wanted.toLowerCase()];
  return own === name || own.startsWith(`${name}.`) || parentDomain(fine) === name;
}
