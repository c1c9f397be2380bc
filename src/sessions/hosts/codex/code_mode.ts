/** In code mode one call is a script, which may run several commands and patches. This reads what its text shows. */
import { asArray, asObject, type JsonObject, tryParseJson } from "../../../base/json.ts";
import type { RunResult } from "../../builder.ts";
import { editsInPatch } from "../../edits.ts";
import { outputInFields, runInFields } from "../../shell_replies.ts";
import type { Intent } from "../../tools.ts";
import { idOf, objectsIn } from "../../values.ts";

/** A command that a script starts, or a process that it polls. */
type ScriptStep =
  | { readonly command: string; readonly cwd: string | null }
  | { readonly process: string; readonly interrupts: boolean };

export interface Script {
  readonly intent: Intent;
  readonly steps: readonly ScriptStep[];
  /** A script that was done sooner than this saw all of its processes end. */
  readonly yieldMs: number;
  /** It prints a process's id when the process goes on, so silence means that it ended. */
  readonly tellsOfRunning: boolean;
}

interface ScriptResult extends RunResult {
  readonly process: string | null;
}

const MOST_STEPS = 200;
const STEP = /(?=tools\.(?:exec_command|shell_command|write_stdin)\()/;
const COMMAND = /[{,]\s{0,40}["']?(cmd|command)["']?\s{0,8}(?::\s{0,40}(?:(?=["'`])|(\w+)\s{0,40}[,}])|[,}])/;
const FOLDER = /\bworkdir["']?\s{0,8}:\s{0,8}(?=["'`])/;
const POLLED = /session_id["']?\s{0,8}:\s{0,8}(\d+)/;
const YIELD = /yield_time_ms["']?\s{0,8}:\s{0,8}(\d+)/;
/** Codex's own default and longest waits. */
const YIELD_MS = { command: 10_000, poll: 250, most: 30_000 };
const STRING_LIST = /\[\s{0,40}(?=["'`])/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };
const PRINTED_PROCESS = /^\W{0,4}(?:session|process|sid|running)[\w ]{0,12}?[=: ]\s?(\d{3,})\W{0,4}$/im;
const PRINTED_CODE = /^\W{0,4}exit(?:[_ ]?code)?\s?[=: ]\s?(\d+)\W{0,4}$/im;
const LABEL = /^\s{0,2}(?:---|===|#+ ).{0,80}\s{0,2}$/;

export function readScript(script: string): Script {
  const calls = script.split(STEP, MOST_STEPS).filter((part) => part.startsWith("tools."));
  const steps = calls.flatMap((call) => stepsOf(call, script)).slice(0, MOST_STEPS);
  const commands = steps.filter((step) => "command" in step);
  const patches = script.includes("apply_patch") ? script.split(/(?=["'`]\*\*\* Begin Patch)/).slice(1) : [];
  const edits = patches.flatMap((patch) => editsInPatch(literalAt(patch, 0).value));
  const starts = calls.some((call) => !isPoll(call));
  const role = !starts && edits.length > 0 ? "edit" : !starts && calls.length > 0 ? "poll" : "shell";
  const waits = calls.map((call) =>
    Number(YIELD.exec(call)?.[1] ?? YIELD_MS[isPoll(call) ? "poll" : "command"])
  );
  return {
    intent: { role, commands, edits },
    steps,
    yieldMs: Math.min(YIELD_MS.most, ...waits),
    tellsOfRunning: /\.session_id\b/.test(script),
  };
}

function isPoll(call: string): boolean {
  return call.startsWith("tools.write_stdin");
}

function stepsOf(call: string, script: string): ScriptStep[] {
  if (isPoll(call)) {
    const process = POLLED.exec(call)?.[1];
    return process === undefined ? [] : [{ process, interrupts: /\\(?:u0003|x03)/.test(call) }];
  }
  const match = COMMAND.exec(call);
  if (match === null) return [];
  const folder = FOLDER.exec(call);
  const cwd = folder && literalAt(call, folder.index + folder[0].length).value;
  const isLiteral = !/[,}]$/.test(match[0]);
  const commands = isLiteral
    ? [literalAt(call, match.index + match[0].length).value]
    : valuesOf(match[2] ?? match[1]!, script.slice(0, script.indexOf(call)));
  return commands.map((command) => ({ command, cwd }));
}

/** What a variable stands for: the string that it was set to, or each string of the list that it runs over. */
function valuesOf(name: string, before: string): string[] {
  const set = new RegExp(`\\b${name}\\s{0,8}=\\s{0,40}(?=["'\`])`).exec(before);
  if (set !== null) return [literalAt(before, set.index + set[0].length).value];
  const isLoop = new RegExp(`\\.map\\((?:async)?[\\s(]{0,8}${name}\\b|\\b${name} of `).test(before);
  const list = isLoop ? [...before.matchAll(STRING_LIST)].at(-1) : undefined;
  const values: string[] = [];
  for (let at = list ? list.index + list[0].length : before.length; /["'`]/.test(before[at] ?? "");) {
    const { value, end } = literalAt(before, at);
    values.push(value);
    at = end + /^[\s,]*/.exec(before.slice(end, end + 80))![0].length;
  }
  return values;
}

/** The JavaScript string literal that opens at an index. */
function literalAt(text: string, open: number): { value: string; end: number } {
  let end = open + 1;
  while (end < text.length && text[end] !== text[open]) end += text[end] === "\\" ? 2 : 1;
  const value = text.slice(open + 1, end).replace(/\\(u[\da-f]{4}|[^])/gi, (_, escape: string) => {
    return escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : ESCAPES[escape] ?? escape;
  });
  return { value, end: end + 1 };
}

/**
 * What a script printed about each of its steps, from the pieces that it printed. An exit code exists only where
 * it printed one. `hasEnded` says that a process of which nothing else is said ran to its end.
 */
export function scriptResults(pieces: readonly string[], steps: number, hasEnded: boolean): ScriptResult[] {
  const whole = pieces.flatMap(resultObjectsIn).map(resultOfObject);
  if (whole.length === steps) return whole;
  // One command, polled in a loop until it ended.
  if (steps === 1 && whole.length > 1) {
    return [{ ...whole.at(-1)!, output: whole.map(({ output }) => output).join("") }];
  }
  const groups: string[] = [];
  for (const piece of pieces.filter((each) => !LABEL.test(each))) {
    const isRemark = piece.length < 40 && (PRINTED_PROCESS.test(piece) || PRINTED_CODE.test(piece));
    groups.push(isRemark && groups.length > 0 ? `${groups.pop()}\n${piece}` : piece);
  }
  if (groups.length === steps) return groups.map((text) => resultOfText(text, hasEnded));
  const shared = resultOfText(pieces.join("\n"), hasEnded);
  return Array.from({ length: steps }, () => steps === 1 ? shared : { ...shared, exitCode: null });
}

/** The results of `exec_command` that were printed whole: alone, in a list, or as settled promises. */
function resultObjectsIn(piece: string): JsonObject[] {
  const texts = /^[[{]\n/.test(piece) ? [piece] : piece.split("\n").filter((line) => /^\[?\{"/.test(line));
  return texts.map(tryParseJson).flatMap((value) => objectsIn([value, ...asArray(value)]))
    .map((fields) => asObject(fields.value ?? fields)).filter(({ output }) => typeof output === "string");
}

function resultOfObject(fields: JsonObject): ScriptResult {
  const run = runInFields(fields);
  const process = run === null ? idOf(fields.session_id) : null;
  const state = process === null ? "finished" : "running";
  return { ...run ?? { output: outputInFields(fields), exitCode: null, state }, process };
}

function resultOfText(output: string, hasEnded: boolean): ScriptResult {
  const process = PRINTED_PROCESS.exec(output.slice(-100))?.[1] ?? null;
  const code = (PRINTED_CODE.exec(output.slice(-100)) ?? PRINTED_CODE.exec(output.slice(0, 100)))?.[1];
  const cut = output.startsWith("Warning: truncated") ? "middle" : "none";
  if (code !== undefined) return { output, exitCode: Number(code), cut, process: null };
  if (process !== null) return { output, exitCode: null, state: "running", cut, process };
  // A command that outlasts its yield time looks just like one that ended, so its output may lack the end.
  return { output, exitCode: null, cut: hasEnded ? cut : "end", process };
}
