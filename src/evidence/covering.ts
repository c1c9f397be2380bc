/** Whether a later verification speaks for an earlier one: the same kind of check, over at least the same ground. */
import { isComposite } from "./runners/task_runners.ts";
import { isWithin, joinPath } from "./shell/paths.ts";
import type { Scope, Verification } from "./verification.ts";

/** Toolchains whose tests compile the code first. */
const COMPILED = /^(?:go|cargo|dotnet|swift|mvn|gradle|mix|xcodebuild|bazel|sbt)\b/;
/** A build tag adds code to a run, where every other filter takes some away. */
const TAG = /^--?(?:build-)?tags=/;
const EVERYTHING = /(?:^|[:_-])(?:all|ci|full)$/;

export function covers(later: Verification, earlier: Verification): boolean {
  return checksTheSame(later, earlier) && selectsAll(later, earlier) && reaches(later, earlier);
}

function scriptOf({ runner }: Verification): string {
  return runner.slice(runner.indexOf(" ") + 1).replace(
    /[:_-](?:fix|run|verbose|quiet|coverage|cov|race|env)$/,
    "",
  );
}

function checksTheSame(later: Verification, earlier: Verification): boolean {
  const toolsAgree = later.tool === null || earlier.tool === null || sameTool(later.tool, earlier.tool);
  if (later.isScript) {
    const script = scriptOf(later);
    if (earlier.isScript && script === scriptOf(earlier)) return true;
    if (isComposite(script)) return earlier.kind !== "test" || later.kind === "test" && toolsAgree;
    if (later.kind !== earlier.kind) return provesBuild(later, earlier);
    const isGeneral = !script.includes(":") || EVERYTHING.test(script);
    if (!earlier.isScript) {
      return later.tool !== null && later.tool === earlier.tool || isGeneral && toolsAgree;
    }
    // `lint` runs `lint:go`, but `test` seldom runs `test:e2e`.
    const part = scriptOf(earlier);
    return EVERYTHING.test(script) ||
      part.startsWith(`${script}:`) && (later.kind !== "test" || part.endsWith(":unit"));
  }
  if (later.kind !== earlier.kind) return provesBuild(later, earlier);
  if (!earlier.isScript) {
    const runsItsTests = earlier.runner === "test file" ||
      earlier.runner === "unittest" && later.runner === "pytest";
    return later.runner === earlier.runner || later.kind === "test" && runsItsTests;
  }
  // A script's failure is cleared by the tool that reported it, unless the script picks a suite of its own.
  return (later.kind !== "test" || /^tests?(?::unit)?$/.test(scriptOf(earlier))) && toolsAgree &&
    (earlier.tool !== null || later.kind !== "lint");
}

/** A test run that fails to compile is reported by the compiler. */
function sameTool(a: string, b: string): boolean {
  return a === b || COMPILED.test(a) && a.split(" ")[0] === b.split(" ")[0];
}

function provesBuild(later: Verification, earlier: Verification): boolean {
  if (later.tool === "tsc" && earlier.tool === "tsc") return later.kind !== "test" && earlier.kind !== "test";
  const isCompileStep = earlier.kind === "build" || earlier.kind === "typecheck" ||
    earlier.runner === "go vet" && later.kind === "test";
  const compiles = later.kind === "test" || later.kind === "build";
  return isCompileStep && compiles && later.tool !== null && earlier.tool !== null &&
    COMPILED.test(later.tool) && sameTool(later.tool, earlier.tool);
}

function selectsAll(later: Verification, earlier: Verification): boolean {
  const [own, theirs] = [later.scope.filters, earlier.scope.filters];
  const hasTags = (tags: string): boolean =>
    own.some((filter) => TAG.test(filter) && filter.includes(tags)) ||
    later.isScript &&
      (later.kind !== "test" || later.runner.includes(tags) || EVERYTHING.test(later.runner) ||
        isComposite(scriptOf(later)));
  if (!theirs.every((filter) => !TAG.test(filter) || hasTags(filter.replace(TAG, "")))) return false;
  // To prove that code compiles, any test will do.
  if (earlier.kind !== "test" && later.kind === "test") return true;
  return own.every((filter) => TAG.test(filter) || theirs.some((other) => widens(filter, other)));
}

/** `-run A|B` selects all that `-run AX` does. */
function widens(later: string, earlier: string): boolean {
  if (later === earlier) return true;
  const [[name, wide = ""], [otherName, narrow = ""]] = [later.split(/=(.*)/s), earlier.split(/=(.*)/s)];
  if (name !== otherName || /skip|ignore|exclude|deselect|invert/i.test(name!) || /\bnot\b/.test(wide)) {
    return false;
  }
  const choices = (pattern: string): string[] => pattern.replace(/[\^$()]/g, "").split(/\|| or /);
  return choices(narrow).every((one) => choices(wide).some((other) => one.includes(other)));
}

function reaches(later: Verification, earlier: Verification): boolean {
  // A log that names no folder leaves the shell where an earlier `cd` put it, or above.
  const staysThere = later.scope.folder === "." && earlier.scope.folder.startsWith("/");
  const ground = groundOf(staysThere ? { ...later.scope, folder: earlier.scope.folder } : later.scope);
  const needed = groundOf(earlier.scope);
  // These find their project's root from any folder in it.
  const isRooted = /^(?:turbo|nx|mise|just) /.test(later.runner) && later.scope.targets.length === 0;
  if (isRooted && isWithin(earlier.scope.folder, later.scope.folder)) return true;
  return needed.every((path) =>
    ground.some((own) => isWithin(own, path) || path.startsWith(`${own}::`) || path.startsWith(`${own}.`))
  );
}

function groundOf({ folder, targets }: Scope): string[] {
  return targets.length === 0 ? [folder] : targets.map((target) => joinPath(folder, target));
}

/** The files that a verification named, without any test's id after them. */
export function targetFiles({ scope }: Verification): string[] {
  return scope.targets.map((target) => joinPath(scope.folder, target.split("::")[0]!));
}
