/** What a file's path says about the work done on it. */

/** Rows of a domain and the words that point to it, as a map from each word. */
export function domainsByWord(rows: Iterable<readonly [string, string]>): ReadonlyMap<string, string> {
  const domains = new Map<string, string>();
  for (const [domain, words] of rows) {
    for (const word of words.split(/\s+/)) if (word !== "") domains.set(word, domain);
  }
  return domains;
}

const BY_EXTENSION = domainsByWord([
  ["frontend.react", "jsx tsx"],
  ["frontend.vue", "vue"],
  ["frontend.svelte", "svelte"],
  ["frontend.css", "css scss sass less styl"],
  ["frontend.html", "html htm astro hbs ejs njk"],
  ["backend.node", "js mjs cjs ts mts cts"],
  ["backend.python", "py pyi pyx"],
  ["backend.go", "go"],
  ["backend.rust", "rs"],
  ["backend.jvm", "java kt kts scala groovy clj gradle"],
  ["backend.dotnet", "cs fs csproj razor"],
  ["backend.ruby", "rb erb rake"],
  ["backend.php", "php"],
  ["backend.elixir", "ex exs heex erl"],
  ["backend.native", "c h cc cpp cxx hpp zig cmake"],
  ["backend.database", "sql prisma"],
  ["backend.api", "proto graphql gql"],
  ["infra.cloud", "tf tfvars hcl bicep"],
  ["infra.devops", "sh bash zsh ps1 nix dockerfile service"],
  ["data.analytics", "ipynb r rmd jl"],
  ["data.ml", "cu"],
  ["mobile.ios", "swift xib storyboard"],
  ["mobile.flutter", "dart"],
  ["docs.writing", "md mdx rst adoc tex"],
]);

/** Files whose name says more than their extension. */
const BY_NAME: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:dockerfile|containerfile|jenkinsfile|(?:docker-)?compose\.|\.gitlab-ci\.|nginx\.conf)/,
    "infra.devops",
  ],
  [/^(?:serverless\.y|wrangler\.|cdk\.json|pulumi\.|vercel\.json|fly\.toml)/, "infra.cloud"],
  [/^(?:openapi|swagger)\./, "backend.api"],
  [/^(?:prometheus|alertmanager)\./, "infra.observability"],
  [/^next\.config\./, "frontend.nextjs"],
  [/^(?:tailwind|postcss)\.config\./, "frontend.css"],
  [/\.component\.(?:ts|html)$|^angular\.json$/, "frontend.angular"],
  [/^androidmanifest\.xml$|(?:activity|fragment|viewmodel)\.kt$/, "mobile.android"],
];

/** Words of a path that name what the code is about, whatever its language. */
const BY_SUBJECT = domainsByWord([
  ["security.auth", "auth oauth jwt login signin authentication authorization sso rbac"],
  ["security.appsec", "security csrf xss sanitize sanitizer"],
  ["backend.database", "db database migrations migration migrate sql orm alembic prisma"],
  ["backend.api", "api routes routers endpoints controllers controller graphql grpc resolvers"],
  ["infra.observability", "telemetry observability monitoring tracing otel"],
  ["infra.cloud", "terraform cdk cloudformation"],
  ["data.ml", "ml train training inference embeddings llm sklearn torch"],
  ["data.analytics", "analytics etl dbt notebooks"],
]);

const DEPLOYMENT_FOLDER = /(?:^|\/)(?:workflows|\.circleci|k8s|kubernetes|helm|charts|ansible|deploy)\//;
const BROWSER_FOLDER = /(?:^|\/)(?:frontend|client|web|ui|components|hooks|composables|static|public)\//;
const NEXT_FILE = /(?:^|\/)app\/(?:.*\/)?(?:page|layout|loading|not-found)\.[jt]sx$|(?:^|\/)pages\/_app\./;
/** An agent's own plans and memory, which it writes whatever the work is. */
const HOST_NOTES = /(?:^|\/)\.(?:claude|cursor|opencode|codex)\/plans\/|(?:^|\/)memory\/[^/]*\.md$/;
const END_TO_END = /(?:^|[/._-])(?:e2e|cypress|playwright)[/._-]|\.cy\./;
const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|spec)\/|(?:^|\/)(?:test_|conftest\.)|[._-](?:test|spec)s?\.\w+$/;

/** How much of a path is read. An absolute path starts with folders that say nothing about the work. */
const TRAILING_PARTS = 4;
const MAX_PATH_LENGTH = 300;

export interface FileVote {
  /** Its language or format. */
  readonly stack: string | null;
  /** What it is about, which outranks its language. */
  readonly subject: string | null;
  /** Tests and docs come along with all kinds of work, so they count for little beside other files. */
  readonly isAccompanying: boolean;
}

export function voteOfFile(file: string): FileVote {
  const parts = file.slice(-MAX_PATH_LENGTH).toLowerCase().split(/[\\/]/).slice(-TRAILING_PARTS);
  const path = parts.join("/");
  if (HOST_NOTES.test(path)) return { stack: null, subject: null, isAccompanying: true };
  const stack = stackOf(path, parts.at(-1) ?? "");
  if (stack === "docs.writing") return { stack, subject: null, isAccompanying: true };
  if (END_TO_END.test(path)) return { stack, subject: "testing.e2e", isAccompanying: true };
  if (TEST_FILE.test(path)) return { stack, subject: "testing.unit", isAccompanying: true };
  // A login page is still a page, so only server code takes its subject from its path.
  const subject = stack?.startsWith("backend.") ? subjectOf(parts) : null;
  return { stack, subject, isAccompanying: false };
}

function stackOf(path: string, name: string): string | null {
  const named = BY_NAME.find(([pattern]) => pattern.test(name));
  if (named !== undefined) return named[1];
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";
  if (extension === "yml" || extension === "yaml") {
    return DEPLOYMENT_FOLDER.test(path) ? "infra.devops" : null;
  }
  const stack = BY_EXTENSION.get(extension) ?? null;
  if (stack === "frontend.react" && NEXT_FILE.test(path)) return "frontend.nextjs";
  return stack === "backend.node" && BROWSER_FOLDER.test(path) ? "frontend.typescript" : stack;
}

/** The subject named nearest to the file. A folder counts only by its whole name: `api-server` is a project. */
function subjectOf(parts: readonly string[]): string | null {
  const words = [...parts.slice(0, -1), ...(parts.at(-1) ?? "").split(/[._-]/).slice(0, -1)];
  const word = words.findLast((each) => BY_SUBJECT.has(each));
  return word === undefined ? null : BY_SUBJECT.get(word)!;
}
