/** Which steps of a command line run a verification, and over what. */
import { getOrAdd, wordSet } from "../../base/collections.ts";
import { FAMILIES } from "../runners/families.ts";
import type { CustomRunner, Runner } from "../runners/runner.ts";
import { kindOfScript, mayVerify, TASK_RUNNERS, type TaskRunner } from "../runners/task_runners.ts";
import { fileName, joinPath } from "../shell/paths.ts";
import type { Step } from "../shell/step.ts";
import { programName, unwrap } from "../shell/wrappers.ts";
import { scopeOf } from "./scope.ts";
import { type Scope, TEST_FILE, type VerificationKind } from "./verification.ts";

export interface Invocation {
  readonly step: Step;
  readonly name: string;
  readonly kind: VerificationKind;
  readonly scope: Scope;
  /** Null for a project's script. */
  readonly runner: Runner | null;
  readonly custom?: CustomRunner;
  /** It verifies only if its output is that of a runner: a file named like a test, a commit's hooks, any script. */
  readonly isTentative?: boolean;
}

export const COMMIT_HOOK = "git pre-commit";

const RUNNERS = new Map<string, Runner[]>();
for (const runner of FAMILIES.flatMap(({ runners }) => runners)) {
  for (const spelling of runner.command.split("|")) getOrAdd(RUNNERS, spelling, () => []).push(runner);
}
const RUNNER_PROGRAMS = new Set(RUNNERS.keys().map((spelling) => spelling.split(" ")[0]));
const INTERPRETERS = wordSet("python php bash sh zsh node tsx ts-node");
const ONLY_INFORMS = /^(?:--version|-version|--help|-h|--dry-run=\w+|--watch(?:All)?|--ui)$/;
const SCRIPT_OPTIONS = {
  filters: "-t -k -run -g --grep --filter --testNamePattern --testPathPattern -tags",
  values: "--reporter -timeout -count",
};

export function invocationsOf(step: Step, custom: readonly CustomRunner[]): Invocation[] {
  const own = custom.find((runner) => startsWith(step, runner.command));
  if (own) {
    const scope = scopeOf(step.folder, step.args.slice(own.command.trim().split(/\s+/).length - 1), {});
    return [{ step, name: own.command, kind: own.kind, scope, runner: null, custom: own }];
  }
  if (step.args.some((arg) => ONLY_INFORMS.test(arg))) return [];
  const direct = directInvocation(step);
  if (direct !== undefined) return direct ? [direct] : [];
  const taskRunner = TASK_RUNNERS.get(step.program);
  if (taskRunner) return scriptInvocations(step, taskRunner, custom);
  const fileAt = INTERPRETERS.has(step.program) ? step.args.findIndex((arg) => !arg.startsWith("-")) : -1;
  if (fileAt !== -1 && !step.args.slice(0, fileAt).some((arg) => /^-[cen]$/.test(arg))) {
    return invocationsOf(asStep(step, step.args.slice(fileAt)), custom);
  }
  return fileInvocation(step);
}

/** A step that may run checks without saying so. Only its output can tell. */
export function possibleInvocation(step: Step): Invocation | null {
  const { program, args, folder } = step;
  const scope = scopeOf(folder, [], {});
  if (program === "git") {
    const hasHooks = args.some((arg) => arg === "commit" || arg === "push");
    return hasHooks
      ? { step, name: COMMIT_HOOK, kind: "lint", scope, runner: null, isTentative: true }
      : null;
  }
  const taskRunner = TASK_RUNNERS.get(program);
  const script = taskRunner && scriptInvocations(step, taskRunner, [], true)[0];
  if (script) return { ...script, isTentative: true };
  const file = INTERPRETERS.has(program) || taskRunner
    ? args.find((arg) => /^[\w./-]+\.\w+$/.test(arg))
    : step.path;
  return file !== undefined && /[./]/.test(file) ? testFile(step, file) : null;
}

function testFile(step: Step, path: string): Invocation {
  return {
    step,
    name: TEST_FILE,
    kind: "test",
    scope: scopeOf(step.folder, [path], {}),
    runner: null,
    isTentative: true,
  };
}

function asStep(step: Step, words: readonly string[]): Step {
  const [path = "", ...args] = unwrap(words);
  return { ...step, path, program: programName(path), args };
}

function startsWith(step: Step, command: string): boolean {
  const [program = "", ...args] = unwrap(command.trim().split(/\s+/));
  return programName(program) === step.program && args.every((arg, index) => step.args[index] === arg);
}

/** Null: a known runner that verifies nothing here. Undefined: no known runner. */
function directInvocation(step: Step): Invocation | null | undefined {
  if (!RUNNER_PROGRAMS.has(step.program)) return undefined;
  const words = step.args.filter((arg, index) => index > 0 || !/^\+\w/.test(arg));
  for (const length of [2, 1, 0]) {
    const runners = words.length < length
      ? undefined
      : RUNNERS.get([step.program, ...words.slice(0, length)].join(" "));
    if (runners === undefined) continue;
    const args = words.slice(length);
    const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
    const runner = runners.find(({ only, unless }) => (!only || has(only)) && !(unless && has(unless)));
    if (runner === undefined) return INTERPRETERS.has(step.program) ? undefined : null;
    const kind = runner.otherwise && has(runner.otherwise[0]) ? runner.otherwise[1] : runner.kind;
    return {
      step,
      name: runner.command.split("|")[0]!,
      kind,
      scope: scopeOf(step.folder, args, runner),
      runner,
    };
  }
  return undefined;
}

function scriptInvocations(
  step: Step,
  runner: TaskRunner,
  custom: readonly CustomRunner[],
  takesAny = false,
): Invocation[] {
  const takes = (options: string | undefined, name: string): boolean =>
    options?.split(" ").includes(name) ?? false;
  const [scripts, selected, rest]: [string[], string[], string[]] = [[], [], []];
  let folder = step.folder;
  for (let at = 0; at < step.args.length; at++) {
    const arg = step.args[at]!;
    const [name = "", attached] = arg.split(/=(.*)/s);
    if (arg === "--") {
      rest.push(...step.args.slice(at + 1));
      break;
    } else if (takes(runner.folders, name)) folder = joinPath(folder, attached ?? step.args[++at] ?? ".");
    else if (takes(runner.filters, name)) selected.push(`--filter=${attached ?? step.args[++at]}`);
    else if (takes(runner.values, arg)) at++;
    else if (scripts.length > 0 && !runner.runsMany) rest.push(arg);
    else if (attached !== undefined && /^[A-Z_]*(?:TEST|FILE|ARGS|PKG|FILTER)/.test(name)) selected.push(arg);
    else if (!takes(runner.verbs, arg) && attached === undefined && !/^-|^\d+$/.test(arg)) scripts.push(arg);
  }
  if (step.args.some((arg) => runner.unless?.test(arg))) return [];
  // `pnpm vitest` and `yarn exec tsc` run a program, not a script.
  const inner = asStep({ ...step, folder }, [...scripts.filter((script) => script !== "exec"), ...rest]);
  const isKnownProgram = RUNNERS.has(inner.program) || RUNNERS.has(`${inner.program} ${inner.args[0]}`) ||
    inner.program === "turbo";
  if (runner.runsPrograms && isKnownProgram) {
    return invocationsOf(inner, custom).map((found) => ({
      ...found,
      scope: withFilters(found.scope, selected),
    }));
  }
  return (scripts.length === 0 && runner.fallback ? [runner.fallback] : scripts).flatMap((script) => {
    const kind = /\.[cm]?[jt]sx?$/.test(script)
      ? null
      : kindOfScript(script, `${step.program}·${step.args[0]}`) ??
        (takesAny && mayVerify(script) ? "lint" : null);
    const scope = withFilters(scopeOf(folder, rest, SCRIPT_OPTIONS), selected);
    return kind === null
      ? []
      : [{ step, name: `${step.program} ${script === "t" ? "test" : script}`, kind, scope, runner: null }];
  });
}

function withFilters(scope: Scope, filters: readonly string[]): Scope {
  return {
    ...scope,
    filters: [...scope.filters, ...filters.filter((filter) => filter !== "--filter=*")].sort(),
  };
}

/** `./scripts/test.sh`, `bin/lint`, or a test file that is run by itself. */
function fileInvocation(step: Step): Invocation[] {
  if (!/[./]/.test(step.path)) return [];
  const [stem = "", extension = ""] = fileName(step.path).split(/\.(?=\w+$)/);
  const kind = kindOfScript(stem);
  if (kind === null) return [];
  const isWrapper = /^(?:sh|bash|ps1|)$/.test(extension) &&
    /^(?:run[_-]?)?(?:all[_-])?(?:(?:unit|e2e|integration)[_-])?(?:tests?|lint|build|checks?|ci|verify|validate|typecheck)(?:[_-]all)?$/
      .test(stem);
  if (isWrapper) {
    return [{
      step,
      name: `./${fileName(step.path)} ${stem}`,
      kind,
      scope: scopeOf(step.folder, step.args, SCRIPT_OPTIONS),
      runner: null,
    }];
  }
  return kind === "test" ? [testFile(step, step.path)] : [];
}
