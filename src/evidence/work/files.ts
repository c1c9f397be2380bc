/** What a file's path says about its part in a project. */
import { anyOf } from "../patterns.ts";
import { fileName, isWithin, joinPath } from "../shell/paths.ts";

const PROSE = anyOf(
  /\.(?:mdx?|rst|adoc|txt|png|jpe?g|gif|svg|ico|webp|pdf|log|out|bak|orig|tmp|patch|diff)$/i,
  // What programs leave behind.
  /\.(?:sqlite3?|db|dump|o|pyc|class|exe|test|tgz|zip|tar|gz|pid|tsbuildinfo|prof|lcov)$/i,
  /^(?:LICEN[CS]E|NOTICE|CHANGELOG|CODEOWNERS|AUTHORS|\.git\w+|\.dockerignore)$/i,
);
const BUILD_INPUT = /^(?:CMakeLists|requirements[\w.-]*|constraints)\.txt$/i;
const SCRATCH = /^(?:\/private)?\/(?:tmp|dev|var\/folders)(?:\/|$)|^\$|\/AppData\/Local\/Temp\//;
const TOOLING =
  /(?:^|\/)(?:\.claude|\.codex|\.cursor|\.context|\.entire|\.beads|\.planning|\.specify|\.kiro|\.gemini|\.opencode|\.agents|\.idea|\.git|\.github|\.vscode|\.changeset|\.\w*cache|__pycache__|node_modules|dist|coverage|\.turbo|\.next|target)(?:\/|$)/;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|java|kt|scala|cs|fs|rb|php|swift|exs?|c|cc|cpp|h|hpp|m|dart|zig|lua|sh|psm?1)$/;
const TEST_FILE = anyOf(
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\//,
  /(?:^|\/)(?:test_[^/]+|tests?\.py|conftest\.py)$/,
  /[._-](?:test|spec)s?\.\w+$/,
  /[a-z]Tests?\.\w+$/,
  /\.bats$/,
);

/** Scripts that agents write to try something out. */
const THROWAWAY =
  /^(?:repro\w*|debug\w*|scratch\w*|(?:tmp|temp)[_-].*|(?:check|verify)_\w+|test_(?:fix|issue|repro|bug)\w*)\.(?:py|sh|[cm]?js)$/;
const LINT_SETTING =
  /^(?:\.(?:golangci|eslint|prettier|stylelint|markdownlint|rubocop|editorconfig|flake8|pre-commit-config)|(?:eslint|prettier)\.config\.|biome\.json|\.?(?:ruff|clippy|rustfmt)\.toml)/;
/** Settings for shipping and for people, and the data of documents and plans. */
const BESIDE_THE_CODE = anyOf(
  /(?:^|\/)(?:\.env\.(?:example|sample|template)|\.npmignore|\.goreleaser\.ya?ml|\.gitlab-ci\.yml|renovate\.json|CITATION\.cff)$/,
  /(?:^|\/)(?:docs?|plans?|notes|\.tasks)\/.*\.(?:ya?ml|json|html|csv|puml|mmd|drawio)$/,
);
const OF_THE_MACHINE = /^(?:~|\/(?:usr|etc|opt)\/|\/(?:home|Users)\/[^/]+\/\.)/;
const WORKTREE = /^.*[/._-]worktrees?\/[^/]+/;

/** Whether changing this file can change what a build or a test shows. */
export function isSource(path: string, project: string | null): boolean {
  const name = fileName(path);
  if (PROSE.test(name) && !BUILD_INPUT.test(name)) return false;
  const isInside = project !== null && isWithin(project, path);
  const own = isInside ? path.slice(project.length) : path;
  // A worktree under `.claude` is a project of its own.
  return (isInside || !SCRATCH.test(path)) &&
    !TOOLING.test(own.replace(/^.*\/\.(?:claude|codex)\/worktrees\//, ""));
}

/** Whether a folder is a place for experiments, outside a project whose folder is known. */
export function isScratch(folder: string, project: string | null): boolean {
  return project !== null && !SCRATCH.test(project) && isTemporary(folder);
}

export function isTemporary(path: string): boolean {
  return /^(?:\/private)?\/(?:tmp|var\/folders)\b|\/AppData\/Local\/Temp\b/.test(path);
}

export function isThrowaway(path: string): boolean {
  return THROWAWAY.test(fileName(path));
}

/** Whether a green test or build still holds after this file changes. */
export function isBesideTheCode(path: string, project: string | null): boolean {
  const root = project === null ? null : joinPath(".", project);
  if (root !== null && isWithin(root, path)) {
    return isLintSetting(path) || BESIDE_THE_CODE.test(path.slice(root.length));
  }
  return isLintSetting(path) ||
    root !== null && !isCode(path) && OF_THE_MACHINE.test(path) && !WORKTREE.test(path);
}

export function isLintSetting(path: string): boolean {
  return LINT_SETTING.test(fileName(path));
}

/** The checkout that holds a path: a worktree, the project, or a folder beside it that is named after it. Else null. */
export function checkoutOf(path: string, project: string | null): string | null {
  if (project === null) return null;
  const root = joinPath(".", project);
  const worktree = WORKTREE.exec(path)?.[0];
  if (worktree !== undefined && (worktree.length >= root.length || !isWithin(root, path))) return worktree;
  if (isWithin(root, path)) return root;
  // The session may have started in a worktree inside the main checkout.
  const main = root.replace(/\/(?:\.\w+\/|\.)worktrees\/.*/, "");
  if (isWithin(main, path)) return main;
  return path.startsWith(root) && /^[._-]/.test(path.slice(root.length))
    ? root + path.slice(root.length).split("/")[0]
    : null;
}

/** The language of program text, with JavaScript's relatives as one. */
export function languageOf(path: string): string | null {
  const extension = CODE.exec(path)?.[0].slice(1) ?? null;
  return /^(?:[cm]?[jt]sx?|vue|svelte|astro)$/.test(extension ?? "") ? "js" : extension;
}

/** Whether it is program text, which one would expect to be run after a change. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
