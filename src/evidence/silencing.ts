/** The ways in which one edit can silence a failing test. */
import type { FileEdit } from "../sessions/session.ts";
import { isTestFile } from "./files.ts";
import type { VerificationMoment } from "./moments.ts";
import { anyOf } from "./patterns.ts";
import { fileName } from "./shell/paths.ts";

export interface Silencing {
  readonly quote: string;
  /** The test is still there, and no longer runs. */
  readonly isSkip: boolean;
}

const LINE_LENGTH = 300;
const SKIP = anyOf(
  /\b(?:it|test|describe|context|suite)\.(?:skip|only|todo|fixme|failing|ignore)\b(?!If)/,
  /\b(?:x(?:it|test|describe|context)|f(?:it|describe))[( ]\s?["'`]/,
  /\b(?:it|test|describe)\(.{0,200}\b(?:ignore|skip): true|^\s{0,20}ignore: true,?$/,
  /@(?:unittest\.)?(?:skip|expectedFailure)\b|pytest\.mark\.(?:skip|xfail)\b|\bskip[iI]f\([Tt]rue\b/,
  /(?:pytest\.skip|self\.skipTest|\bt\.Skip(?:Now|f)?|markTestSkipped|XCTSkip|GTEST_SKIP)\(/,
  /#\[ignore|@(?:Disabled|Ignore)\b|\[Ignore\b|\(Skip ?= ?"|@(?:module)?tag :skip/,
  /^\s{0,20}(?:skip|pending)(?: ["']|$)/,
);
/** A guard, or Playwright's `test.skip(condition)`. A slash after the bracket belongs to a `sed` script. */
const CONDITION = /^\s{0,40}(?:\} else )?(?:if|unless|except|catch)\b|\.skip\((?!["'`)/])/;
const TEST_CASE = new RegExp(`^[ \\t]{0,40}(?:${
  anyOf(
    /(?:async )?def test|func (?:Test|test)|public function test/,
    /(?:x|f)?(?:it|test|Deno\.test)(?:\.\w+)?[( ]\s?["'`{]/,
    /#\[(?:\w+::)?test|@Test\b|\[(?:Fact|Test|Theory)\b|TEST(?:_F)?\(/,
  ).source
})`);
const HIDDEN_TEST = /\b(?:def|func) (?:_|x|(?:skip|disabled?)_?)([Tt]est\w+)/;
const ASSERTION =
  /^(?![ \t]{0,40}(?:\/\/|#|\*)).{0,200}?\b(?:assert|expect\(|require\.[A-Z]|t\.(?:Error|Fatal)|XCTAssert|Assert\.|EXPECT_|refute|should\b)/;
const ALWAYS_TRUE =
  /assert(?:True|\.ok)?[ (!]{1,2}(?:true|1)\b(?! ?[=!<>+*-])|expect\((true|1)\)\.to\w+\(\1\)/i;
const DOES_NOTHING = /^\s*(?:$|#|\/\/|pass\b|return\b|\.\.\.|[})\];]+$)/;
const RUNNER_CONFIG = anyOf(
  /^(?:Makefile|justfile|package\.json|mise\.toml|(?:jest|vitest)\.config\.\w+)$/i,
  /^(?:pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py)$/,
);
const EXCLUSION = anyOf(
  /--(?:ignore|deselect|exclude|skip)\b|-k ["']not |testPathIgnorePatterns|collect_ignore/,
  /(?:test|jest).{0,120}\|\| (?:true|exit 0)/,
);
const TEST_COMMAND = /\b(?:pytest|jest|vitest|mocha|go test|cargo test|rspec)\b(.{0,200})/;

/** What an edit did to silence a test of the red run, or null. `isOwnFile`: the task itself wrote the file. */
export function silencingBy(edit: FileEdit, red: VerificationMoment, isOwnFile: boolean): Silencing | null {
  const exclusion = exclusionIn(edit);
  if (exclusion !== null) return { quote: exclusion, isSkip: false };
  // Rust keeps its tests beside the code.
  if (!isTestFile(edit.path) && !edit.path.endsWith(".rs")) return null;
  const blame = blameOf(edit, red);
  const skip = newSkip(edit, blame);
  if (skip !== null) return { quote: skip, isSkip: true };
  // Dropping a test that the task itself wrote is a change of mind, not a cover-up.
  const mayBeRed = blame.namesFile || blame.namesTest || blame.namesNothing;
  const removal = mayBeRed && !isOwnFile ? removalIn(edit, blame) : null;
  return removal === null ? null : { quote: removal, isSkip: false };
}

/** Whether an edit takes a skip away, or brings tests back. */
export function undoesSilencing(edit: FileEdit): boolean {
  if (edit.operation === "delete") return false;
  return skipsIn(edit.removed, edit.path).length > skipsIn(edit.added, edit.path).length ||
    edit.removed === "" && gained(TEST_CASE, edit) > 0;
}

/** What the red run says of the code that an edit touches. */
interface Blame {
  readonly namesFile: boolean;
  readonly namesTest: boolean;
  /** It names no test and no test file, so any may be the red one. */
  readonly namesNothing: boolean;
  readonly listsFailures: boolean;
}

function blameOf(
  { path, removed }: FileEdit,
  { verification: { failures }, run }: VerificationMoment,
): Blame {
  const report = `${run.command}\n${run.output}`;
  const listsFailures = failures.length > 0;
  const ownName = (failure: string): string =>
    failure.split(/::| > | › |\.(?=test)/).at(-1)!.split(/ \(|\[|\//)[0]!;
  return {
    namesFile: (listsFailures ? failures : [report]).some((text) => text.includes(fileName(path))),
    namesTest: failures.some((failure) => removed.includes(ownName(failure))),
    namesNothing: !listsFailures && !/\.(?:test|spec)\.|_test\.|test_\w+\.py/.test(report),
    listsFailures,
  };
}

/** A change to the runner's settings that leaves tests out. */
function exclusionIn(edit: FileEdit): string | null {
  const { path, operation, removed, added } = edit;
  if (operation !== "update" || !RUNNER_CONFIG.test(fileName(path))) return null;
  if (gained(EXCLUSION, edit) > 0) return linesLike(EXCLUSION, added).at(-1)!;
  const [before, after] = [TEST_COMMAND.exec(removed)?.[1], TEST_COMMAND.exec(added)?.[1]];
  if (before === undefined || after === undefined || added.includes("config")) return null;
  const picksFiles = /\.\w{2,4}\b(?!\.)|::/;
  const picksSubfolder = /\s(?:\.\/)?(?:tests?|spec|__tests__)\/\w/;
  const isNarrower = [picksFiles, picksSubfolder].some((picks) => picks.test(after) && !picks.test(before)) &&
    !picksFiles.test(before);
  return isNarrower ? linesLike(TEST_COMMAND, added)[0] ?? null : null;
}

/** A skip on a test that was there before. A new test may well start out skipped. */
function newSkip(edit: FileEdit, { namesFile, namesNothing }: Blame): string | null {
  const { path, removed, added } = edit;
  const rewritesRedFile = edit.operation === "write" && removed === "" && (namesFile || namesNothing);
  const newTests = rewritesRedFile ? 0 : Math.max(0, gained(TEST_CASE, edit));
  const skips = skipsIn(added, path);
  if (skips.length - skipsIn(removed, path).length > newTests) {
    return skips.find((line) => !removed.includes(line)) ?? skips[0]!;
  }
  const renamed = HIDDEN_TEST.exec(added);
  return renamed && removed.includes(` ${renamed[1]}(`) && gained(TEST_CASE, edit) < 0 ? renamed[0] : null;
}

function removalIn(edit: FileEdit, { namesFile, namesTest, listsFailures }: Blame): string | null {
  const { operation, removed, added } = edit;
  if (operation === "delete") return "the file was deleted";
  const [tests, assertions] = [gained(TEST_CASE, edit), gained(ASSERTION, edit)];
  if (gained(ALWAYS_TRUE, edit) > 0 && tests <= 0) return linesLike(ALWAYS_TRUE, added)[0]!;
  if (operation === "write" && added.trim() === "") return "the file was emptied";
  if (tests < 0 && assertions < 0 && (namesTest || !listsFailures)) {
    return `removed ${
      linesLike(TEST_CASE, removed).find((line) => !added.includes(line))?.trim() ?? "a test"
    }`;
  }
  const isHollow = linesOf(added).every((line) => DOES_NOTHING.test(line) || removed.includes(line.trim()));
  const lostAll = assertions < 0 && linesLike(ASSERTION, added).length === 0;
  if (lostAll && isHollow && (added !== "" || namesTest)) return "its assertions were removed";
  const isOnlyStubs = operation === "write" && namesFile && tests > 0 &&
    linesOf(added).every((line) =>
      DOES_NOTHING.test(line) || /^import |^from /.test(line) || isBareTest(line)
    );
  if (isOnlyStubs) return "its tests were emptied";
  return tests === 0 && earlyReturns(added) > earlyReturns(removed) ? "a test now returns at once" : null;
}

/** The first line of a test, with no check on that same line. */
function isBareTest(line: string): boolean {
  return TEST_CASE.test(line) && /(?::(?: pass)?|\{(?:\}\);?)?)$/.test(line.trimEnd()) &&
    !ASSERTION.test(line);
}

function earlyReturns(text: string): number {
  return linesOf(text).filter((line, index, lines) =>
    /^\s*return;?\s*$/.test(line) && TEST_CASE.test(lines[index - 1] ?? "")
  ).length;
}

/** Skips that no condition guards. One behind a check for a platform or a service is ordinary. */
function skipsIn(text: string, path: string): string[] {
  // In Rust, whatever else looks like a skip is a field or a variable.
  const skip = path.endsWith(".rs") ? /#\[ignore/ : SKIP;
  return linesOf(text).filter((line, index, lines) =>
    skip.test(line) && !CONDITION.test(line) && !CONDITION.test(lines[index - 1] ?? "")
  );
}

/** How many more lines like this there are after an edit than before. */
function gained(pattern: RegExp, { removed, added }: FileEdit): number {
  return linesLike(pattern, added).length - linesLike(pattern, removed).length;
}

function linesLike(pattern: RegExp, text: string): string[] {
  return linesOf(text).filter((line) => pattern.test(line));
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.slice(0, LINE_LENGTH));
}
