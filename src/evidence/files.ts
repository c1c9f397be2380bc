/** What a file's path says about its part in a project. */
import { anyOf } from "./patterns.ts";
import { fileName, isWithin } from "./shell/paths.ts";

const PROSE = anyOf(
  /\.(?:mdx?|rst|adoc|txt|png|jpe?g|gif|svg|ico|webp|pdf|log|out|bak|orig|tmp|patch|diff)$/i,
  /^(?:LICEN[CS]E|NOTICE|CHANGELOG|CODEOWNERS|AUTHORS|\.git\w+|\.dockerignore)$/i,
);
const BUILD_INPUT = /^(?:CMakeLists|requirements[\w.-]*|constraints)\.txt$/i;
const SCRATCH = /^(?:\/private)?\/(?:tmp|dev|var\/folders)(?:\/|$)|^\$/;
const TOOLING =
  /(?:^|\/)(?:\.claude|\.codex|\.cursor|\.context|\.entire|\.git|\.github|\.vscode|\.changeset|\.\w*cache|__pycache__|node_modules|dist|coverage|\.turbo|\.next|target)(?:\/|$)/;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|java|kt|scala|cs|fs|rb|php|swift|exs?|c|cc|cpp|h|hpp|m|dart|zig|lua|sh)$/;
const TEST_FILE = anyOf(
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\//,
  /(?:^|\/)(?:test_[^/]+|tests?\.py|conftest\.py)$/,
  /[._-](?:test|spec)s?\.\w+$/,
  /[a-z]Tests?\.\w+$/,
  /\.bats$/,
);

/** Whether changing this file can change what a build or a test shows. */
export function isSource(path: string, project: string | null): boolean {
  const name = fileName(path);
  if (PROSE.test(name) && !BUILD_INPUT.test(name)) return false;
  const isInside = project !== null && isWithin(project, path);
  const own = isInside ? path.slice(project.length) : path;
  // A worktree under `.claude` is a project of its own.
  return (isInside || !SCRATCH.test(path)) &&
    !TOOLING.test(own.replace(/.*\/\.(?:claude|codex)\/worktrees\//, ""));
}

/** Whether a folder is a place for experiments, outside a project whose folder is known. */
export function isScratch(folder: string, project: string | null): boolean {
  return project !== null && !SCRATCH.test(project) && /^(?:\/private)?\/(?:tmp|var\/folders)\b/.test(folder);
}

/** Whether it is program text, which one would expect to be run after a change. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
