/** The stop hook, for every host that has one. */
import { resolve } from "node:path";
import { MusterError } from "../base/errors.ts";
import { asString, isObject, type JsonObject, tryParseJson } from "../base/json.ts";
import type { SessionAssessment } from "../evidence/assessment.ts";
import { assessFamily } from "../evidence/evaluate.ts";
import { runsVerification } from "../evidence/runs/analyse_run.ts";
import { reasonToSendBack } from "../grade/send_back.ts";
import { HOSTS } from "../sessions/hosts/hosts.ts";
import type { Session } from "../sessions/session.ts";
import type { Environment } from "../sources/environment.ts";
import { evaluationOptions } from "../sources/logs/evaluate_logs.ts";
import { findInputs } from "../sources/logs/find_logs.ts";
import { lastWorkOf, readLastWork } from "../sources/logs/last_work.ts";
import { readFamily } from "../sources/logs/read_family.ts";
import { expandHome, loadSettings } from "../sources/settings/settings.ts";

/** What the host is told. Null lets the agent stop. */
export async function decideStop(
  environment: Environment,
  configPath: string | undefined,
): Promise<JsonObject | null> {
  const event = tryParseJson(await new Response(environment.stdin()).text());
  if (!isObject(event)) {
    throw new MusterError(
      "The hook expects its host's JSON on standard input: set it up with `muster hook --install HOST`",
    );
  }
  const name = asString(event.hook_event_name) ?? "Stop";
  const hook = HOSTS.find((host) => host.hook?.events.includes(name))?.hook;
  if (hook === undefined) return null;
  const { transcript, mustBeLetGo, running, lastWords, ...stop } = hook.stopOf(event);
  if (mustBeLetGo) return null;
  if (transcript === null) {
    throw new MusterError(
      "The host named no transcript, as with `codex exec --ephemeral`, so nothing was checked",
    );
  }

  const cwd = resolve(environment.cwd, stop.cwd ?? ".");
  const found = findInputs([expandHome(transcript, environment.home)], cwd);
  const settings = await loadSettings({ ...environment, cwd }, { configPath });
  const context = { environment: { ...environment, cwd }, settings };
  const options = evaluationOptions(context);
  // It has only paused, to wait for a subagent or a verification. A server that it left running is no reason.
  if (running.some((command) => command === null || runsVerification(command, options.runners))) return null;
  const reading = { detail: "evidence", runners: options.runners } as const;
  const assess = async (countsLines: boolean): Promise<SessionAssessment> => {
    const { sessions, skipped, hasTrueLines } = await readLastWork(found.logs, { ...reading, countsLines });
    const own = sessions.find(({ source }) => source === found.logs[0]?.shown);
    if (own === undefined) {
      throw new MusterError(`Cannot read ${transcript}: ${[...found.skipped, ...skipped][0]?.reason}`);
    }
    const family = [withHandBack(lastWorkOf(own), lastWords), ...sessions.filter((each) => each !== own)];
    const [assessed] = assessFamily(family, { ...options, withoutCourse: true, withoutGrading: true });
    // Only a reason cites lines.
    return hasTrueLines || reasonToSendBack(assessed!) === null ? assessed! : assess(true);
  };

  const assessment = await assess(false);
  let reason = reasonToSendBack(assessment);
  if (reason === null && settings.config.hook?.require_verification) {
    const { askToVerify } = await import("./ask_to_verify.ts");
    reason = await askToVerify(assessment, () => readFamily(found.logs, reading), context);
  }
  return reason === null ? null : hook.answer(reason);
}

/** The file may lag behind the agent's last words, which the event carries. */
function withHandBack(session: Session, text: string): Session {
  const line = Math.max(session.events.at(-1)?.line ?? 0, session.calls.at(-1)?.line ?? 0);
  const at = { id: null, line, position: session.calls.length, time: null };
  const words = text.trim() === "" ? [] : [{ ...at, kind: "message", text } as const];
  return { ...session, events: [...session.events, ...words, { ...at, kind: "hand_back", text: "" }] };
}
