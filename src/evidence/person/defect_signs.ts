/** For each message after a piece of work, the signs that it shows a defect in that work. */
import { getOrAdd } from "../../base/collections.ts";
import type { Session } from "../../sessions/session.ts";
import { terms } from "../../text/tokenize.ts";
import { fileName } from "../shell/paths.ts";
import type { Stretch } from "./boundaries.ts";
import * as words from "./defect_words.ts";
import { Footprint } from "./footprint.ts";
import { classifyPrompt, isCommand } from "./prompts.ts";
import { firstRedRuns, type Turn, wasHandedBack } from "./turns.ts";

/** Each sign, as a task's reason gives it. */
export const SIGNS = {
  complaint: "the person calls it wrong",
  failure: "the message reports a failure",
  check: "the message reports a red check",
  persists: "the problem is still there",
  terse: "the message only says that it is broken",
  since: "the person dates it from the change",
  error: "the message holds an error",
  trace: "the message holds a stack trace",
  output: "the message holds a program's output",
  finding: "the message is a review's finding",
  absence: "the message says that something does not happen",
  repeats: "the request comes again",
  unanswered: "the agent has not answered",
  red: "a check was red before anything else changed",
  ci: "the agent looked at CI",
  admits: "the agent admits the fault",
  agrees: "the agent agrees",
  diagnosis: "the agent names the cause",
  repaired: "the agent calls its next change a fix",
  rewrites: "the next change rewrites its lines",
  sameFile: "the next change is to the same file",
  namesFile: "the message names a file that it changed",
  namesCode: "the message names code that it wrote",
  changes: "the agent changed something",
  otherFiles: "the next change is only to other files",
  review: "the message asks for a review, or for one to be acted on",
  wish: "the message opens as a wish",
  separate: "the person turns to another matter",
  question: "the message asks a question",
  excused: "the fault is put down to something else",
  later: "other messages came between",
  exposed: "it only wrote tests, and the fix is in the code that they test",
  noSource: "it changed no source",
  tidyUp: "it only tidied or reviewed earlier work",
  older: "another task came between",
} as const;

export type DefectSign = keyof typeof SIGNS;

/** A message of the person's, held against the task that it is most likely about. */
export interface Reaction {
  readonly work: Stretch;
  /** The task that the message led to, if any. */
  readonly repair: Stretch | null;
  readonly turn: Turn;
  readonly signs: ReadonlySet<DefectSign>;
}

/** How many tasks a fix is traced through, and how many messages after a task can still fail it. */
export const REACH = { tasks: 6, messages: 3 };
/** The share of a fix that must lie in a task's lines. A fix of something else may brush a line or two. */
const REWRITE = 0.2;
const REPORTS: readonly DefectSign[] = ["complaint", "failure", "check", "persists", "error", "output"];
/** People say what is wrong first, and then paste. Agents give their verdict first, and then the details. */
const OPENING = { person: 150, agent: 600 };
/** A message this short has room for one remark. */
const TERSE = 60;
/** The share of their words that two copies of a request have in common. */
const SAME_REQUEST = 0.8;

interface Delivered {
  readonly stretch: Stretch;
  readonly footprint: Footprint;
  /** How many turns the session had when it ended. */
  readonly turns: number;
}

const NO_CHANGE = new Footprint([]);

export function* reactionsIn(session: Session, stretches: readonly Stretch[]): Generator<Reaction> {
  const recent: Delivered[] = [];
  const messages = new Messages();
  let turns = 0;
  function* react(turn: Turn, repair: Stretch | null, fix: Footprint): Generator<Reaction> {
    const latest = recent.findLast(({ footprint }) => !footprint.isProse || fix.isProse) ?? recent.at(-1);
    const isInReach = (work: Delivered): boolean => turns - work.turns < REACH.messages;
    if (latest === undefined || turn.prompt === null || !isInReach(recent.at(-1)!)) return;
    const work = messages.isSecondReport(turn, latest.stretch) ? latest : authorOf(fix, latest, recent);
    if (!isInReach(work)) return;
    const signs = new Set([
      ...messages.signsIn(turn),
      ...signsInReply(turn, session),
      ...present({ repeats: messages.isRepeat(turn, work.stretch) }),
      ...tiesTo(work, turn.prompt.text, fix),
      ...present({ later: turns > work.turns, older: work !== latest }),
    ]);
    if (isDelivered(work.stretch) || signs.has("complaint")) {
      yield { work: work.stretch, repair, turn, signs };
    }
  }
  function* hear(turn: Turn, repair: Stretch | null, fix: Footprint): Generator<Reaction> {
    for (const each of [turn, ...complaintsIn(turn)]) yield* react(each, repair, fix);
    // "Run the tests" leaves the talk on the work.
    if (turn.kind !== "check") turns++;
  }
  for (const stretch of stretches) {
    const { own, isTask } = stretch;
    const footprint = isTask ? new Footprint(own.flatMap(({ changes }) => changes)) : NO_CHANGE;
    const first = own.findIndex(({ changes }) => changes.length > 0);
    for (const turn of first === -1 ? own : own.slice(0, first + 1)) {
      yield* hear(turn, isTask ? stretch : null, footprint);
    }
    if (first !== -1) {
      recent.push({ stretch, footprint, turns });
      if (recent.length > REACH.tasks) recent.shift();
      const last = own.findLastIndex(({ changes }) => changes.length > 0);
      for (const aside of own.slice(last + 1).flatMap(complaintsIn)) yield* react(aside, null, NO_CHANGE);
    }
    for (const turn of stretch.turns.slice(own.length)) yield* hear(turn, null, NO_CHANGE);
  }
}

/** Complaints typed while the agent was busy, before the turn had changes of its own to be complained of. */
function complaintsIn(turn: Turn): Turn[] {
  const [first] = turn.changes;
  const until = first === undefined ? Infinity : first.session.parent === null ? first.call : -1;
  return turn.events.filter(({ kind, position, text }) =>
    kind === "aside" && position <= until && classifyPrompt(text) === "complaint"
  ).slice(0, 1).map((prompt) => ({ ...turn, prompt, kind: "complaint" }));
}

function isDelivered({ own }: Stretch): boolean {
  return own.slice(own.findLastIndex(({ changes }) => changes.length > 0)).some(wasHandedBack);
}

/** A tidy-up touches many files, so an earlier task answers for a fix that is far more in its lines. */
function authorOf(fix: Footprint, latest: Delivered, recent: readonly Delivered[]): Delivered {
  const share = ({ footprint }: Delivered): number => fix.shareRewritten(footprint);
  return recent.reduceRight((most, each) => share(each) > 2 * share(most) ? each : most, latest);
}

/** What the person's messages say. Each is read once, though it is held against several others. */
class Messages {
  readonly #signs = new Map<Turn, DefectSign[]>();
  readonly #terms = new Map<Turn, Set<string>>();

  signsIn(turn: Turn): DefectSign[] {
    return getOrAdd(this.#signs, turn, () => signsInMessage(turn));
  }

  /** A repair that is met with another report did not work, whoever wrote the lines. */
  isSecondReport(turn: Turn, repair: Stretch): boolean {
    const isReport = (each: Turn): boolean => this.signsIn(each).some((sign) => REPORTS.includes(sign));
    return this.isRepeat(turn, repair) || isReport(turn) && isReport(repair.own[0]!);
  }

  isRepeat(turn: Turn, { own }: Stretch): boolean {
    const termsOf = (each: Turn): Set<string> =>
      getOrAdd(this.#terms, each, () => new Set(terms(each.prompt?.text.slice(0, 4 * OPENING.person) ?? "")));
    const [now, before] = [termsOf(turn), termsOf(own[0]!)];
    const shared = now.intersection(before).size;
    return !isCommand(turn.prompt!.text) &&
      shared >= Math.max(3, SAME_REQUEST * (now.size + before.size - shared));
  }
}

function tiesTo({ stretch, footprint }: Delivered, text: string, fix: Footprint): DefectSign[] {
  const share = fix.shareRewritten(footprint);
  return present({
    namesFile: footprint.files.values().some((path) => text.includes(fileName(path))),
    namesCode: share > 0 && footprint.isCitedIn(text),
    changes: fix !== NO_CHANGE,
    sameFile: fix.sharesFile(footprint),
    otherFiles: fix !== NO_CHANGE && !fix.sharesFile(footprint),
    rewrites: share >= REWRITE,
    tidyUp: words.TIDY_UP.test(stretch.own[0]!.prompt?.text.slice(0, OPENING.person) ?? ""),
    noSource: !footprint.hasSource,
    exposed: footprint.isTests && !footprint.isProse && !fix.isTests,
  });
}

function signsInMessage({ prompt, kind }: Turn): DefectSign[] {
  const text = prompt?.text.replaceAll("’", "'") ?? "";
  const [opening, lead] = [text.slice(0, OPENING.person), text.slice(0, 2 * OPENING.person)];
  const isFinding = words.FINDING.test(lead);
  // A review tells of ways in which code could fail, and reports none that did.
  const told = isFinding || kind === "review" ? "" : opening.replace(words.NO_REPORT, "");
  const isOrder = words.ORDER.test(opening);
  const question = /[?？]/.test(lead);
  const [failure, absence] = [
    words.FAILURE.test(told),
    !question && words.ABSENCE.test(isFinding ? opening : told),
  ];
  return present({
    complaint: kind === "complaint",
    failure,
    check: words.RED_OUTPUT.test(opening) ||
      words.CHECK.test(opening) && (failure || words.MEND.test(opening)) && !isFinding,
    persists: (failure || !isOrder && !question) &&
      words.PERSISTENCE.test(question ? told.replace(words.QUESTION, "") : told),
    terse: failure && !question && text.length < TERSE && !isOrder,
    since: (failure || absence) && words.SINCE.test(told),
    error: words.ERROR_OUTPUT.test(text),
    trace: words.STACK_TRACE.test(text),
    output: words.TERMINAL.test(text),
    absence,
    finding: isFinding,
    review: kind === "review" || isCommand(text) || words.FEEDBACK.test(opening),
    wish: words.WISH.test(opening),
    separate: words.SEPARATE.test(opening),
    question,
    excused: words.EXCUSE.test(opening),
  });
}

/** What the agent says and runs once it has made changes of its own is about those, but for its closing words. */
function signsInReply(turn: Turn, session: Session): DefectSign[] {
  const { events, changes, closing, firstCall, endCall } = turn;
  const firstChange = changes.find((each) => each.session === session)?.call ?? endCall;
  const said = [
    ...events.filter(({ kind, position }) => kind === "message" && position <= firstChange),
    ...closing ? [closing] : [],
  ].map(({ text }) => text.slice(0, OPENING.agent)).join("\n").replaceAll("’", "'");
  return present({
    unanswered: closing === null && changes.length === 0 && turn.ending === "mid_work",
    red: firstRedRuns(turn).length > 0,
    ci: session.calls.slice(firstCall, firstChange).some(({ runs }) =>
      runs.some(({ command }) => /\bgh (?:pr checks|run )/.test(command))
    ),
    admits: words.ADMISSION.test(said),
    agrees: words.AGREEMENT.test(said),
    diagnosis: words.DIAGNOSIS.test(said),
    repaired: words.REPAIR.test(closing?.text.slice(0, OPENING.agent / 2) ?? ""),
    excused: words.EXCUSE.test(said),
  });
}

function present(signs: Partial<Record<DefectSign, boolean>>): DefectSign[] {
  return (Object.keys(signs) as DefectSign[]).filter((sign) => signs[sign]);
}
