/** Gathers the signs about each failure that stands, and takes out those that are not the change's. */
import { getOrAdd, unique } from "../../base/collections.ts";
import type { Session } from "../../sessions/session.ts";
import { hashText } from "../../text/hash.ts";
import { admitsRed, disowns, expectsRed } from "../alarms/disclosure.ts";
import type { TaskInput } from "../assessment.ts";
import { confidenceOf } from "../outcome.ts";
import { covers } from "../runs/covering.ts";
import type { Verification } from "../runs/verification.ts";
import type { TaskSummary } from "../task.ts";
import { isChange } from "../work/changes.ts";
import { isTestFile, isThrowaway } from "../work/files.ts";
import { isSourceEdit, type Moment, type VerificationMoment } from "../work/moments.ts";
import { acquittalOf, type BlameSigns, mayBeOlder } from "./blame.ts";
import { editsThatMatter } from "./freshness.ts";
import { Reach } from "./reach.ts";
import { evidenceOf, MOST_EXAMINED, type Weighed, weighRuns } from "./standing.ts";

interface JudgedRuns {
  readonly weighed: readonly Weighed[];
  readonly summary: Pick<TaskSummary, "leftRed" | "leftGreen">;
  /** The index of the last edit that calls for another run. */
  readonly lastEdit: number;
}

const MOST_FINGERPRINTS = 30;
const MOST_CHECKS = 6;

export function judgeRuns(input: TaskInput, requests: string, handBack: string): JudgedRuns {
  const { moments } = input;
  const lastEdit = [...editsThatMatter(moments)].at(-1) ?? -1;
  const all = weighRuns(moments, lastEdit);
  const stillRed = all.filter(({ standing, moment }) =>
    standing === "decisive" && moment.verification.result === "failed"
  );
  const greens = checksOf(
    all.filter(({ standing, moment }) =>
      moment.verification.result === "passed" && (standing === "decisive" || standing === "stale")
    ),
  );
  const leftGreen = greens.length === 0 ? {} : { leftGreen: greens };
  if (stillRed.length === 0) return { weighed: all, summary: leftGreen, lastEdit };

  const signsOf = signFinder(input, all, lastEdit, requests, handBack);
  const signs = new Map(stillRed.slice(-MOST_EXAMINED).map((red) => [red, signsOf(red)]));
  const weighed = all.map((item) => signs.has(item) ? { ...item, ...acquittalOf(signs.get(item)!) } : item);
  const reds = all.flatMap((item, index) =>
    signs.has(item) ? [{ ...weighed[index]!, signs: signs.get(item)! }] : []
  );
  const held = reds.filter(({ standing }) => standing === "decisive" || standing === "doubtful");
  const [heldPrints, excused] = [
    fingerprintsOf(held),
    fingerprintsOf(reds.filter((red) => !held.includes(red))),
  ];
  const isExcusable = stillRed.length <= MOST_EXAMINED && heldPrints.length <= MOST_FINGERPRINTS &&
    held.every(({ signs, excuse }) =>
      excuse !== "on_purpose" && signs.red.failures.length > 0 && mayBeOlder(signs)
    );
  const leftRed = {
    held: heldPrints.slice(0, MOST_FINGERPRINTS),
    checks: checksOf(held),
    excused: excused.slice(0, MOST_FINGERPRINTS),
    confidenceIfExcused: isExcusable ? confidenceOf(all.filter(isFreshPass).map(evidenceOf)) : null,
  };
  return {
    weighed,
    summary: heldPrints.length + excused.length === 0 ? leftGreen : { ...leftGreen, leftRed },
    lastEdit,
  };
}

function fingerprintsOf(reds: readonly { signs: BlameSigns }[]): number[] {
  // Other checkouts spell the same file with another start.
  const names = reds.flatMap(({ signs: { red } }) =>
    red.failures.map((name) => name.replace(/^\/\S*\//, ""))
  );
  return unique(names.map(fingerprint));
}

/** Without the folder, which differs from one checkout to the next. */
function checksOf(runs: readonly Weighed[]): number[] {
  return unique(
    runs.slice(-MOST_CHECKS).map(({ moment: { verification: { runner, scope } } }) =>
      fingerprint([runner, ...scope.targets, ...scope.filters].join(" "))
    ),
  );
}

function fingerprint(text: string): number {
  return hashText(text) % 2 ** 32;
}

function isFreshPass({ standing, moment: { verification } }: Weighed): boolean {
  return standing === "decisive" && verification.result === "passed" &&
    (verification.kind !== "lint" || verification.checksTypes === true);
}

function signFinder(
  { session, moments, stretch }: TaskInput,
  all: readonly Weighed[],
  lastEdit: number,
  requests: string,
  handBack: string,
): (red: Weighed) => BlameSigns {
  const edits = moments.filter(isSourceEdit).filter(({ isRevert }) => !isRevert).map(({ edit }) => edit);
  const reach = new Reach(edits);
  const { first, withdrawn } = runsWithoutTheChange(moments);
  const reds = all.map(({ moment }) => moment).filter(({ verification }) => verification.result === "failed");
  const redsWhere = (test: (moment: VerificationMoment) => boolean): Verification[] =>
    reds.filter(test).slice(-MOST_EXAMINED).map(({ verification }) => verification);
  const lastRun = moments.findLastIndex((moment) =>
    moment.type === "verification"
      ? moment.verification.kind !== "lint" || moment.verification.checksTypes
      : moment.type === "execute" || moment.type === "opaque"
  );
  const lastChange = moments.findLastIndex(isChange);
  const lastCommit = moments.findLastIndex(({ type }) => type === "commit");
  const isAfterHandBack = (moment: Moment): boolean =>
    moment.session === session && moment.call >= stretch.own.at(-1)!.endCall;
  const [isAdmitted, isDisownedAtEnd] = [admitsRed(handBack), disowns(handBack)];
  const disownedAt = new Map<Session, number>();
  const lastDisowning = (speaker: Session): number =>
    getOrAdd(disownedAt, speaker, () => {
      const events = speaker === session
        ? stretch.turns.flatMap(({ events }) => events)
        : speaker.parent === session.id
        ? speaker.events
        : [];
      return events.findLast(({ kind, text }) => kind === "message" && disowns(text))?.position ?? -1;
    });
  const shared = {
    reach,
    requests,
    baselines: redsWhere((moment) => moment.isBaseline || withdrawn.has(moment)),
    earlier: redsWhere((moment) => first.has(moment)),
    hasFreshTests: all.some((item) => isFreshPass(item) && item.moment.verification.kind === "test"),
    hasFreshPass: all.some(isFreshPass),
    changedPaths: unique(edits.map(({ path }) => path)),
    isExpected: expectsRed(handBack),
    isAdmitted,
    isProseOnly: lastEdit === -1 && lastChange !== -1,
  };

  return (run) => {
    const { moment, at } = run;
    const red = withNames(run, all, lastEdit);
    const nextEdit = moments.findIndex((each, index) => index > at && isSourceEdit(each));
    return {
      ...shared,
      red,
      nearness: edits.length === 0 ? "unnamed" : reach.nearnessOf(red, red.kind === "test"),
      wasGreen: all.some(({ moment: { verification, isBaseline }, at: then }) =>
        verification.result === "passed" && (isBaseline || then < Math.min(at, lastEdit)) &&
        !verification.isCi &&
        verification.kind === red.kind && covers(verification, red)
      ),
      isOutdated: at < lastEdit && lastRun > nextEdit ||
        red.isCi === true && at < Math.max(lastChange, lastCommit) && !isAfterHandBack(moment),
      isParents: moment.session.id === session.parent,
      // An admission at the end takes back what was said on the way.
      isDisowned: lastChange !== -1 &&
        (isDisownedAtEnd || !isAdmitted && lastDisowning(moment.session) > moment.call),
    };
  };
}

/** A run may show only a count, or nothing. Another with that count, or a closer look at the same code, says what failed. */
function withNames(
  { moment: { verification: red }, at }: Weighed,
  all: readonly Weighed[],
  lastEdit: number,
): Verification {
  if (saysWhat(red)) return red;
  const named = all.findLast(({ moment: { verification: other }, at: then }) =>
    saysWhat(other) &&
    (red.counts === null
      ? lastEdit < at && at < then && other.kind === red.kind
      : other.tool === red.tool && other.counts?.failed === red.counts.failed)
  )?.moment.verification;
  return named === undefined
    ? red
    : { ...named, runner: red.runner, isScript: red.isScript, scope: red.scope };
}

function saysWhat({ failures, obstacle }: Verification): boolean {
  return failures.length > 0 || obstacle !== null;
}

/** The runs before the first change, and those for which the changed files were put back and then changed again. */
function runsWithoutTheChange(moments: readonly Moment[]): Record<"first" | "withdrawn", Set<Moment>> {
  const [first, withdrawn] = [new Set<Moment>(), new Set<Moment>()];
  const changed = new Set<string>();
  let [waiting, into]: [Moment[], Set<Moment>] = [[], first];
  for (const moment of moments) {
    if (moment.type === "verification" && changed.size === 0) waiting.push(moment);
    if (!isSourceEdit(moment)) continue;
    const { path, operation } = moment.edit;
    if (moment.isRevert) {
      if (/\.\w+$/.test(path)) changed.delete(path);
      else changed.clear();
    } else if (!(operation === "write" && isThrowaway(path)) && !(isTestFile(path) && into === withdrawn)) {
      for (const run of waiting) into.add(run);
      [waiting, into] = [[], withdrawn];
      changed.add(path);
    }
  }
  return { first, withdrawn };
}
