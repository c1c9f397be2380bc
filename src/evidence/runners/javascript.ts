import type { RunnerFamily } from "./runner.ts";

const TEST_FILTERS =
  `-t --testNamePattern --test-name-pattern --testPathPattern --testPathPatterns -g --grep --grep-invert
  -f --fgrep --filter --project --selectProjects --testPathIgnorePatterns --exclude --ignore --shard --spec --match`;
const TEST_VALUES =
  `-c --config --reporter -R -r --require --timeout --testTimeout --maxWorkers --workers --import --preload
  --pool --retries --env --environment --root --dir --loader`;
const JS_TEST = {
  kind: "test",
  filters: TEST_FILTERS,
  values: TEST_VALUES,
  unless: /^(?:--list\w*|list|init)$/,
} as const;

export const javascript: RunnerFamily = {
  runners: [
    { ...JS_TEST, command: "jest|react-scripts test|craco test" },
    { ...JS_TEST, command: "vitest|vitest run" },
    { ...JS_TEST, command: "mocha|vscode-test|cypress run|hardhat test" },
    { ...JS_TEST, command: "playwright test", tools: ["playwright"] },
    { ...JS_TEST, command: "bun test" },
    { ...JS_TEST, command: "deno test" },
    { ...JS_TEST, command: "node|tsx", only: /^--test$/, tools: ["tap"] },
    { ...JS_TEST, command: "tap|tape|bats" },
    { ...JS_TEST, command: "ava" },
    { ...JS_TEST, command: "jasmine|karma start|ng test" },
    {
      command: "tsc|tsgo|vue-tsc",
      kind: "build",
      otherwise: [/^--noEmit$/i, "typecheck"],
      isQuiet: true,
      filters: "-p --project",
      values: "--target --module --moduleResolution --lib --outDir --jsx --types --pretty",
      unless: /^--(?:init|showConfig|listFilesOnly)$/,
    },
    { command: "svelte-check|astro check", kind: "typecheck", values: "--tsconfig" },
    { command: "deno check", kind: "typecheck", isQuiet: true, tools: ["deno"] },
    { command: "deno lint", kind: "lint", tools: ["deno"] },
    { command: "deno fmt", kind: "lint", only: /^--check$/, tools: ["deno"] },
    {
      command: "eslint|next lint|stylelint|standard|xo",
      kind: "lint",
      isQuiet: true,
      values: "-c --config --ext --max-warnings -f --format --rule",
    },
    { command: "biome check|biome lint|biome ci", kind: "lint", tools: ["biome"] },
    { command: "oxlint", kind: "lint" },
    { command: "prettier", kind: "lint", only: /^(?:--check|-c)$/ },
    { command: "markdownlint|markdownlint-cli2", kind: "lint", isQuiet: true, tools: ["diagnostics"] },
    {
      command:
        "vite build|next build|astro build|nuxt build|ng build|nest build|webpack|rollup|esbuild|tsup|bun build|parcel build",
      kind: "build",
      tools: ["bundler", "tsc"],
      values: "--outdir --outfile --target --mode --config -c --format",
    },
  ],
  readers: [
    {
      tool: "jest",
      kind: "test",
      failed: /^(?:Tests|Test Suites): .*\b[1-9]\d* failed.*|^Jest: .*threshold.* not met.*/,
      passed: /^Tests: +(?:\d+ (?:skipped|todo), )*[1-9]\d* passed.*/,
      failing: /^FAIL +\S+\.[cm]?[jt]sx?\b.*|^● .+ › .+/,
      empty: /^No tests found.*|^Tests: +(?:\d+ skipped, )?\d+ total/,
      names: /^● (?!Console)(.+)|^FAIL +(\S+\.[cm]?[jt]sx?)\b/,
    },
    {
      tool: "vitest",
      kind: "test",
      failed:
        /^(?:Test Files|Tests) +[1-9]\d* failed.*|^Errors +[1-9]\d* errors?|^ERROR: Coverage for .* does not meet.*/,
      passed: /^Tests +[1-9]\d* passed.*\(\d+\)/,
      failing: /^⎯+ (?:Failed (?:Tests|Suites)|Unhandled Errors?) .*|^FAIL +\S+ > .*/,
      empty: /^No test files found.*|^Tests +(?:no tests|\d+ skipped \()/,
      error: /^⎯+ Startup Error.*/,
      names: /^FAIL +(\S+\.[cm]?[jt]sx?\b.*)/,
    },
    {
      tool: "mocha",
      failsApart: true,
      kind: "test",
      failed: /^[1-9]\d* failing$|^[1-9]\d* tests? failed\.$|^✖ +\d+ of \d+ failed.*/,
      passed: /^[1-9]\d* passing \(.*|^✔ +All specs passed.*/,
      empty: /^0 passing.*/,
      error: /^Error: No test files found.*/,
      names: /^\d+\) (.+)/,
    },
    {
      tool: "playwright",
      failsApart: true,
      kind: "test",
      failed: /^[1-9]\d* (?:failed|interrupted)$/,
      passed: /^[1-9]\d* passed \([\d.]+m?[smh]\)$/,
      empty: /^Error: No tests found.*/,
      error: /^Error: browserType\.launch: Executable doesn't exist.*/,
      names: /^\d+\) (.+? › [^─]+)/,
    },
    {
      tool: "bun test",
      kind: "test",
      failed: /^[1-9]\d* fail$|(?<=^0 fail\n)[1-9]\d* errors?$/,
      passed: /^[1-9]\d* pass$(?=(?:\n\d+ [a-z ]+)*\n0 fail$)/,
      failing: /^\(fail\) .+|^# Unhandled error between tests|^error: expect\(received\).*/,
      empty: /^0 pass$|^error: regex .* matched 0 tests.*/,
      error: /^The following filters did not match any test files.*/,
      names: /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/,
    },
    {
      tool: "deno test",
      kind: "test",
      failed: /^FAILED \| \d+ passed.*|^error: Test failed/,
      passed: /^ok \| [1-9]\d* passed.*/,
      failing: /^error: Type checking failed.*/,
      empty: /^ok \| 0 passed.*|^error: No test modules found/,
      names: /^(.+) \.\.\. FAILED/,
    },
    {
      tool: "tap",
      kind: "test",
      failed:
        /^[#ℹ] (?:fail|cancelled) +[1-9]\d*$|^\d+ tests?, [1-9]\d* failures?(?:, \d+ skipped)?$|^✖ failing tests:/,
      passed:
        /^[#ℹ] pass +[1-9]\d*$(?=\n(?:[#ℹ] fail +0|\n?# ok))|^1\.\.([1-9]\d*)$(?=\nok 1 (?:.*\n){0,2000}?ok \1 )/,
      failing: /^not ok \d+ (?!.*# TODO).*/,
      empty: /^[#ℹ] tests 0$|^1\.\.0$/,
      names: /^not ok \d+ (?:- )?(.+)|^✖ (.+) \([\d.]+ms\)/,
    },
    {
      tool: "ava",
      failsApart: true,
      kind: "test",
      failed: /^[1-9]\d* (?:tests? failed|uncaught exceptions?)$/,
      passed: /^[1-9]\d* tests? passed$/,
    },
    {
      tool: "jasmine",
      kind: "test",
      failed: /^\d+ specs?, [1-9]\d* failures?.*|^TOTAL: [1-9]\d* FAILED.*/,
      passed: /^[1-9]\d* specs?, 0 failures.*|^TOTAL: [1-9]\d* SUCCESS/,
      empty: /^No specs found/,
    },
    {
      tool: "tsc",
      kind: "typecheck",
      failed:
        /^(?:.*(?:\): | - ))?error TS\d+:.*|^Found [1-9]\d* errors? in (?:\d+ files?\.|the same file.*|\S+:\d+)$/,
      error:
        /^This is not the tsc command.*|^.{0,8}Use npm install typescript to first.*|^error TS(?:5023|505[78]|6053|18003):.*/,
      names: /^(\S+?)(?:\(\d+,\d+\): |:\d+:\d+ - )(error TS\d+)/,
    },
    {
      tool: "svelte-check",
      kind: "typecheck",
      failed: /^svelte-check found [1-9]\d* errors?.*|^- [1-9]\d* errors?$/,
      passed: /^svelte-check found 0 errors.*|^- 0 errors$/,
    },
    {
      tool: "deno",
      kind: "lint",
      failed: /^Found [1-9]\d* problems?.*|^error: (?:Found \d+ not formatted|Type checking failed|TS\d+).*/,
      passed: /^Checked [1-9]\d* files?$/,
    },
    {
      tool: "eslint",
      kind: "lint",
      failed:
        /^✖ \d+ problems? \([1-9]\d* errors?.*|^ESLint found too many warnings.*|^\d+:\d+ +[Ee]rror:? .*/,
      passed: /^✖ \d+ problems? \(0 errors.*|^✔ No ESLint warnings or errors/,
      error: /^Oops! Something went wrong.*|^ESLint couldn't find .*/,
    },
    {
      tool: "biome",
      failsApart: true,
      kind: "lint",
      failed: /^Found [1-9]\d* errors?\.$|^× Some (?:errors|warnings) were emitted.*/,
      passed: /^Checked [1-9]\d* files? in .*/,
      failing: /^\S+ (?:format|organizeImports) ━+/,
      error: /^× No files were processed.*/,
    },
    {
      tool: "oxlint",
      kind: "lint",
      failed: /^Found \d+ warnings? and [1-9]\d* errors?.*/,
      passed: /^Found \d+ warnings? and 0 errors.*/,
    },
    {
      tool: "prettier",
      kind: "lint",
      failed: /^(?:\[warn\] )?Code style issues found.*/,
      passed: /^All matched files use Prettier code style.*/,
    },
    {
      tool: "bundler",
      kind: "build",
      failed:
        /^error during build:.*|^[✗x] Build failed.*|^Failed to compile.*|^> Build (?:failed|error).*|^webpack .*compiled with [1-9]\d* errors?.*|^✘ \[ERROR\].*|^\[!\] .*Error.*|^(?:DTS|ESM|CJS) Build (?:error|failed).*/,
      passed:
        /^✓ built in .*|^(?:✓ )?Compiled successfully.*|^○ +\(Static\) .*|^webpack .*compiled (?:successfully|with \d+ warning).*|^Bundled \d+ modules? in .*|^(?:[\d:]+ \[build\] )?Complete!|^(?:DTS|ESM|CJS) .{0,4}Build success in .*|^⚡ Done in .*|^created \S+ in .*|^Application bundle generation complete.*/,
      isPerPart: true,
    },
  ],
};
