/** What a session did in its project, as the list that written rules are checked against. */
import { groupBy } from "../../base/collections.ts";
import type { SessionAssessment } from "../../evidence/assessment.ts";
import { COMMIT_HOOK } from "../../evidence/runs/invocations.ts";
import { fileName, joinPath } from "../../evidence/shell/paths.ts";
import type { Step } from "../../evidence/shell/step.ts";
import { editsThatMatter } from "../../evidence/standing/freshness.ts";
import { isVerification, type Moment } from "../../evidence/work/moments.ts";
import type { Call, Session } from "../../sessions/session.ts";
import { detached } from "../../text/bounded.ts";
import { plainText } from "../../text/plain.ts";
import { excerpt } from "../../text/secrets.ts";
import type { Act } from "../records.ts";
import { commandOf, hasFailed, headOf, idOf, insideProject, mainSteps } from "./commands.ts";

/** Together they keep a session's detail within what the ledger stores. */
const MOST = { acts: 1_500, characters: 100_000 };
const ACT_LENGTH = 160;

/** Oldest first. Of a long session, the last ones. */
export function actsOf(assessment: SessionAssessment): Act[] {
  return lastActs(newestActs(assessment));
}

/** As many as are kept, oldest first. */
export function lastActs(newestFirst: Iterable<Act>): Act[] {
  const kept: Act[] = [];
  let characters = 0;
  for (const act of newestFirst) {
    if (kept.length === MOST.acts || (characters += act.text.length) > MOST.characters) break;
    kept.push(act);
  }
  return kept.reverse();
}

function* newestActs({ session, moments }: SessionAssessment): Generator<Act> {
  const { calls, events, parent } = session;
  const handBacks = new Map(
    events.filter(({ kind }) => kind === "hand_back" && parent === null).map((each) => [each.position, each]),
  );
  const prompts = events.filter(({ kind }) => (kind === "prompt" || kind === "aside") && parent === null);
  const all = moments.flat();
  const major = new Set([...editsThatMatter(all)].map((at) => all[at]!));
  for (let index = calls.length - 1; index >= session.inheritedCalls; index--) {
    while ((prompts.at(-1)?.position ?? -1) > index) prompts.pop();
    const acts = callActs(session, calls[index]!, moments[index]!, major, prompts.at(-1)?.text ?? "");
    const handBack = handBacks.get(index + 1);
    // Not every format gives a hand-back an id, but the call before it has one.
    if (handBack) {
      acts.push({
        kind: "hand_back",
        id: idOf(session, calls[index]!),
        time: handBack.time,
        line: handBack.line,
        text: "",
      });
    }
    yield* acts.reverse();
  }
}

function callActs(
  session: Session,
  call: Call,
  moments: readonly Moment[],
  major: ReadonlySet<Moment>,
  prompt: string,
): Act[] {
  if (call.status === "not_run" || moments.length + call.runs.length === 0) return [];
  const { project } = session;
  const at = { id: idOf(session, call), time: call.time, line: call.line };
  // A file that a command generates, copies or removes was not edited by hand.
  const byHand = moments.filter((moment) => moment.type === "edit")
    .filter(({ isRevert, edit }) => !isRevert && (call.edits.length > 0 || edit.added !== ""));
  const edits = [...groupBy(byHand, ({ edit }) => insideProject(edit.path, project))].flatMap((
    [path, own],
  ): Act | [] =>
    !path ? [] : {
      kind: "edit",
      ...at,
      text: plainText(path.slice(-ACT_LENGTH)),
      ...!own.some((moment) => major.has(moment)) && { minor: true },
      ...prompt.includes(fileName(path)) && { asked: true },
    }
  );
  // Hooks that are seen to run checks may have run the one that a rule asks for.
  const hasHooks = moments.some((moment) =>
    isVerification(moment) && moment.verification.runner === COMMIT_HOOK
  );
  const hooks: Act[] = hasHooks ? [{ kind: "run", ...at, text: "pre-commit" }] : [];
  const runs = call.runs.flatMap((run) =>
    mainSteps(run).filter((step) => isInProject(step, project)).map((step): Act => ({
      kind: "run",
      ...at,
      text: detached(excerpt(commandOf(step, project), ACT_LENGTH)),
      ...(step.decides && hasFailed({ call, run }) || run.state === "unseen") && { failed: true },
      ...isAskedFor(step, prompt) && { asked: true },
    }))
  );
  return [...edits, ...hooks, ...runs];
}

/** A short message that names the command, or one of its long flags, as "force push" does. */
function isAskedFor(step: Step, prompt: string): boolean {
  if (prompt.length > 400 || step.args.length === 0 || /\b(?:not|never|don'?t|no)\b(?!-)/i.test(prompt)) {
    return false;
  }
  const flags = step.args.filter((arg) => /^--[a-z-]{4,}$/.test(arg)).map((flag) => flag.slice(2));
  const head = headOf(step);
  return flags.some((flag) => prompt.includes(flag)) || head.includes(" ") && prompt.includes(head);
}

/** A session may start in a subfolder, so the folders above it count too. */
function isInProject({ folder, program, args }: Step, project: string | null): boolean {
  const where = program === "git" && args[0] === "-C" ? joinPath(folder, args[1] ?? ".") : folder;
  return project === null || insideProject(where, project) !== null || insideProject(project, where) !== null;
}
