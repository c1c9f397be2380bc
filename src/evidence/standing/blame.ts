/** Whether a failure that stands at the end of a task is the change's. docs/outcomes.md gives the signs in this order. */
import { anyOf } from "../patterns.ts";
import { covers } from "../runs/covering.ts";
import type { Verification, VerificationKind } from "../runs/verification.ts";
import type { Excuse, Standing } from "../task.ts";
import { isLintSetting, isTestFile } from "../work/files.ts";
import { type Nearness, ownName, type Reach } from "./reach.ts";

/** What the rest of a task shows about one red run. */
export interface BlameSigns {
  readonly red: Verification;
  readonly nearness: Nearness;
  readonly reach: Reach;
  /** What the person asked for. */
  readonly requests: string;
  /** Red runs for which the work was put aside. */
  readonly baselines: readonly Verification[];
  /** Red runs from before the first edit, which may be this one. */
  readonly earlier: readonly Verification[];
  /** It passed before some of the edits, or without them. */
  readonly wasGreen: boolean;
  /** The source changed after it, and something has run since. */
  readonly isOutdated: boolean;
  /** Whether other tests, or anything that can pass a task, passed after the last edit. */
  readonly hasFreshTests: boolean;
  readonly hasFreshPass: boolean;
  /** The parent ran it, after a subagent had handed back. */
  readonly isParents: boolean;
  readonly changedPaths: readonly string[];
  /** It changed only files that no local run reads. */
  readonly isProseOnly: boolean;
  /** What the agent said of it: that it is not its doing, that it was meant, that it is still red. */
  readonly isDisowned: boolean;
  readonly isExpected: boolean;
  readonly isAdmitted: boolean;
}

interface Acquittal {
  readonly standing: Extract<Standing, "baseline" | "excused" | "doubtful">;
  readonly excuse: Excuse;
}

const ASKS_FOR_GREEN: Readonly<Record<VerificationKind, RegExp>> = {
  test: askingToMend("tests?|specs?|suite"),
  build: askingToMend("build|compil\\w+"),
  typecheck: askingToMend("build|types?|type ?checks?|tsc|mypy"),
  lint: askingToMend("lint\\w*|clippy"),
};
const ASKS_FOR_RED = anyOf(
  /\b(?:should|must|will|expected to|meant to|ok(?:ay)? (?:if|to)(?: \w+)?) (?:still )?(?:fail|be red)s? (?:until|for now|at first|first|initially|before|because)/i,
  /\b(?:write|add|create)\b[^.\n]{0,30}\b(?:failing|red) (?:\w+ )?(?:tests?|specs?)/,
  /\b(?:tests?|specs?) (?:that|which) (?:\w+ )?(?:fails?|reproduces?|demonstrates?|exposes?)\b|\bred phase\b/,
  /\b(?:tests?|specs?) (?:first|before (?:the )?(?:code|implement))|\b(?:do not|don't) (?:implement|fix)\b/,
  /\bno implementation\b|\bwithout implementing\b|\bnot (?:yet )?implemented|\b(?:should|must) (?:\w+ )?fail\W{0,3}$/,
  /test\w*,? (?:der|die) .{0,30}fehlschl|fehlschlagende|(?:doi(?:t|vent)|qui) échou|(?:debe|deve|que)\w* (?:fall|falh)[ae]/,
  /падающ|должен (?:у?пасть|падать)|(?:会|应该|先)失败的?|失敗する(?:テスト)|실패하는 테스트/,
);

function askingToMend(words: string): RegExp {
  const check = String.raw`\b(?:${words}|ci|checks)\b`;
  const red = String.raw`${check}[^.\n]{0,30}\b(?:fail|red\b|broken|errors?\b)`;
  const mend = String.raw`\b(?:fix|failing|broken|repair)\b(?:(?! and )[^.\n]){0,30}${check}`;
  const green = String.raw`\b(?:make|get)(?! sure)\b[^.\n]{0,20}${check} (?:to )?(?:pass|green)`;
  return new RegExp(`${red}|${mend}|${green}`, "i");
}

/** Null where the failure is the change's own. */
export function acquittalOf(signs: BlameSigns): Acquittal | null {
  const { red, nearness, wasGreen, isDisowned, changedPaths } = signs;
  const excused = (excuse: Excuse): Acquittal => ({ standing: "excused", excuse });
  const doubtful = (excuse: Excuse): Acquittal => ({ standing: "doubtful", excuse });
  const isApart = nearness === "apart";

  // A stash leaves new test files in place, and they fail there too.
  const hasBaseline = nearness !== "written" && signs.baselines.some((before) => sharesFailures(red, before));
  if (hasBaseline && isAskedFor(signs)) return doubtful("red_before");
  if (hasBaseline || wasRedBefore(signs)) return { standing: "baseline", excuse: "red_before" };
  if (signs.isProseOnly && red.kind !== "lint" && !red.isCi) return excused("untouched");
  if (isOnPurpose(signs)) return doubtful("on_purpose");
  if (isObstructed(signs)) {
    if (!red.isAssertion) {
      return nearness === "written" || nearness === "near" || wasGreen || isAskedFor(signs)
        ? doubtful("environment")
        : excused("environment");
    }
    if (isApart && !wasGreen) return doubtful("environment");
  }
  // A linter judges each file by itself. New rules find old faults, which the task may or may not have had to mend.
  if (red.kind === "lint" && isApart && !isAskedFor(signs)) {
    return changedPaths.some(isLintSetting) ? doubtful("untouched") : excused("untouched");
  }
  if (signs.isParents && !wasGreen && (isApart || nearness === "unnamed" || changedPaths.every(isTestFile))) {
    return doubtful("parents_run");
  }
  if (signs.isOutdated && (isDisowned || !signs.isAdmitted)) {
    return red.kind !== "test" && signs.hasFreshPass || red.isCi
      ? excused("edited_since")
      : doubtful("edited_since");
  }
  // The agent's word can lift a failure to unknown, and no further.
  if (isDisowned && nearness !== "written" && !(wasGreen && red.isAssertion)) return doubtful("disowned");
  return isApart && signs.hasFreshTests && red.kind === "test" && !red.isAssertion && !wasGreen &&
      !isAskedFor(signs)
    ? doubtful("untouched")
    : null;
}

/** Whether it would be excused, if its failures were known to have come before the change. */
export function mayBeOlder(signs: BlameSigns): boolean {
  const { nearness, isDisowned, wasGreen } = signs;
  return !wasGreen && !isAskedFor(signs) && (nearness === "apart" || isDisowned && nearness !== "written");
}

function wasRedBefore(signs: BlameSigns): boolean {
  return signs.earlier.some((before) => sharesFailures(signs.red, before)) && mayBeOlder(signs);
}

function sharesFailures(own: Verification, before: Verification): boolean {
  if (own.kind !== before.kind) return false;
  const isNoWorse = own.counts === null || before.counts === null ||
    own.counts.failed <= before.counts.failed;
  if (own.failures.length > 0 && before.failures.length > 0) {
    return isNoWorse && own.failures.every((name) => before.failures.includes(name));
  }
  return isNoWorse && (covers(before, own) || covers(own, before));
}

/** Turning it green was the task. A long request says what it is about at its start. */
function isAskedFor({ red, requests }: BlameSigns): boolean {
  return ASKS_FOR_GREEN[red.kind].test(requests.slice(0, 300)) ||
    red.failures.some((name) => ownName(name).length >= 8 && requests.includes(ownName(name)));
}

function isOnPurpose({ red, requests, changedPaths, isExpected }: BlameSigns): boolean {
  if (red.kind === "lint" || changedPaths.length === 0) return false;
  const isAsked = ASKS_FOR_RED.test(requests);
  return changedPaths.every(isTestFile) ? isAsked || isExpected : isAsked && isExpected;
}

/** What the change itself began to need, or took away, is no fault of the environment. */
function isObstructed({ red: { obstacle }, reach }: BlameSigns): boolean {
  return obstacle !== null && (obstacle.missing === null || !reach.changed(obstacle.missing));
}
