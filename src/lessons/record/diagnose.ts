/** Why a command could not do its job, where the reason lies in how or where it was run and not in the code. */
import { cleanOutput } from "../../evidence/output/clean.ts";
import { anyOf } from "../../evidence/patterns.ts";
import { stepsOf } from "../../evidence/shell/parse_steps.ts";
import { fileName, joinPath } from "../../evidence/shell/paths.ts";
import type { Step } from "../../evidence/shell/step.ts";
import { isVerification } from "../../evidence/work/moments.ts";
import { bounded } from "../../text/bounded.ts";

import type { MistakeKind } from "../records.ts";
import { type CommandRun, hasFailed, headOf, insideProject, isLook, isTyped, mainSteps } from "./commands.ts";

export interface Diagnosis {
  readonly kind: MistakeKind;
  readonly subject: string;
  readonly step: Step;
  readonly quote: string;
  /** The word of the command that was at fault. */
  readonly word?: string;
}

/** A line of output, and what is known around it. */
interface Scene {
  readonly attempt: CommandRun;
  readonly project: string | null;
  readonly output: string;
  readonly line: string;
  /** What the pattern captured. */
  readonly name: string;
}

interface Symptom {
  readonly pattern: RegExp;
  /** It is believed behind a pipe too, where the exit code is lost. */
  readonly needsNoExitCode?: true;
  read(scene: Scene): Omit<Diagnosis, "quote"> | null;
}

/** Every symptom has one of these, so that most outputs cost one search. */
const ANY_SYMPTOM =
  /not (?:found|recognized|permitted|set|defined|exist|a git|contain|find|resolve)|No (?:such|module|rule)|no (?:such|matches|task|required)|nrecogni[sz]ed|nknown |nexpected arg|llegal opt|nvalid (?:opt|choice)|Missing |\.lock'|unbound|KeyError|required|must be set|E(?:PERM|NOTFOUND|AI_AGAIN|ADDRINUSE|CONNREFUSED)|connect|already (?:in use|checked|used)|Read-only|cannot load|name resolution|Is a directory/;
const SCANNED = { failed: 24_000, otherwise: 2_000 };

/** Folders that hold copies of code, whose tests are not the project's. */
const STRAY_FOLDER = /^(?:\.?te?mp|\.?worktrees|\.(?:claude|codex)\/worktrees|\.cache|vendor)(?=\/)/;

/** A tool that says this carried on, or was meant to fail. */
const GOES_ON =
  /\b(?:skip|warn|using|retrying|fall(?:ing)? ?back)|\.(?:example|invalid|test)(?![\w.-])|\bexample\.(?:com|org)/i;

const SYMPTOMS: readonly Symptom[] = [
  {
    pattern: anyOf(
      /^(?:[\w/]*sh|\(eval\))(?::\d+)?: command not found: ([\w.+-]{1,40})$/,
      /^[\w/.-]+: (?:(?:line )?\d+: )?([\w.+-]{1,40}): (?:command )?not found$/,
      /^env: ['‘]?([\w.+-]{1,40})['’]?: No such file/,
      /^(?:\S+ ?: The term )?'([\w.+-]{1,40})' is not recognized as/,
    ),
    needsNoExitCode: true,
    read({ attempt, name }) {
      const step = mainSteps(attempt.run).find((each) => isTyped(each, name)) ?? culpritOf(attempt);
      // Asking a tool for its version is a way to find out whether it is there.
      const isProbe = step?.args.length === 1 && /^(?:-[vV]|(?:--)?version)$/.test(step.args[0]!);
      return step && !isProbe ? { kind: "missing_tool", subject: name, step, word: name } : null;
    },
  },
  {
    pattern: /^(?:zsh|\(eval\))(?::\d+)?: no matches found: (\S+)/,
    needsNoExitCode: true,
    read({ attempt, name }) {
      const step = stepsOf(attempt.run).find(({ words }) => words.includes(name));
      // `ls *.md` that finds nothing has still answered its question.
      const isPattern = step && (/^-|[?[]/.test(name) || /^(?:find|rg|git|rsync|scp)$/.test(step.program));
      return isPattern ? { kind: "unquoted_glob", subject: "zsh", step } : null;
    },
  },
  {
    pattern: anyOf(
      /^(?:[\w/. -]{1,40}: ){0,3}(?:error:? )?(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|no such) (?:shorthand |JSON )?(?:flag|option|switch|arguments?|(?:sub)?command|field)(?: --|:)? [`'"‘]?(-{0,2}\w[\w:.-]{0,40})/i,
      /^flag provided but not defined: (-[\w-]+)/,
      /\b(?:Script not found|Missing script:|No rule to make target|not contain recipe|invalid choice:) [`'"]?([\w:.-]+)/,
      /\b(?:Command|Task) ["']([\w:.-]+)["'] (?:not found|does not exist)/,
      /\bno task ([\w:.-]+) found|^git: '([\w-]+)' is not a git command/,
    ),
    needsNoExitCode: true,
    read: wrongForm,
  },
  {
    pattern: anyOf(
      /^(?:\S{1,20}:)? ?(?:line \d+: )?cd:(?:\d+:)? (?:no such file or directory: ([^/~$]\S*)|([^/~$]\S*): No such file)/,
      /^(?:error: could not find `Cargo\.toml`|go: go\.mod file not found|fatal: not a git repository)/,
    ),
    needsNoExitCode: true,
    read({ attempt, project, name }) {
      const steps = stepsOf(attempt.run);
      const step = name === "" ? culpritOf(attempt) : steps.find(({ args }) => args[0] === name);
      // Only a shell that is already there shows that the folder exists, and that the agent lost its place.
      const isLost = name === ""
        ? hasDrifted(attempt, project)
        : step?.folder.endsWith(`/${joinPath(".", name)}`);
      return step && (isLost || hasDrifted(attempt, project))
        ? { kind: "wrong_folder", subject: "cd", step }
        : null;
    },
  },
  {
    pattern: /^fatal: .*Unable to create '[^']*index\.lock': File exists/,
    read: (scene) => about("git_lock", "index.lock", scene),
  },
  {
    pattern: /\bfatal: '([\w./-]{1,60})' is already (?:checked out|used by worktree) at/,
    needsNoExitCode: true,
    read: (scene) => about("branch_in_use", scene.name, scene),
  },
  blocked("git", /\.git\/\S*: (?:Operation not permitted|Read-only file system)/),
  blocked("ports", /\b(?:listen|bind)\b.{0,80}(?:[oO]peration not permitted|EPERM)/),
  blocked(
    "network",
    /Could not resolve host|^error connecting to |\bENOTFOUND\b|\bEAI_AGAIN\b|dial tcp: lookup .*no such host|failure in name resolution/,
  ),
  blocked("files", /\/\S+'?: (?:[oO]peration not permitted|[rR]ead-only file system)|\bEPERM: operation not/),
  {
    pattern: anyOf(
      /^(?:E +|\S*python\S*: )?(?:(?:ModuleNotFound|Import)Error: )?No module named '?(\w[\w.]{0,60})/,
      /\b[Ee]rror(?: \[\w+\])?: Cannot find (?:module|package) ['"](@?\w[\w./-]{0,80})['"]/,
      /cannot load such file -- (\w[\w/-]{0,60})/,
    ),
    needsNoExitCode: true,
    read(scene) {
      const importer = /from ['"]?(\/[^\s'"]+)/.exec(scene.line)?.[1] ?? "";
      const stray = STRAY_FOLDER.exec(insideProject(importer, scene.project) ?? "")?.[0];
      // A name that the command gives is a wrong argument, and no missing dependency.
      if (mainSteps(scene.attempt.run).some(({ args }) => args.includes(scene.name))) return null;
      return stray ? about("stray_tests", stray, scene) : about("missing_module", scene.name, scene);
    },
  },
  {
    pattern: anyOf(
      /\b([A-Z][A-Z\d_]{2,60}): (?:unbound variable|parameter not set)/,
      /^\w*[Ee]rror: Missing ([A-Z][A-Z\d]*_[A-Z\d_]{1,60})\b/,
      /^(?:E +)?KeyError: '([A-Z][A-Z\d]*_[A-Z\d_]{1,60})'/,
      /\b([A-Z][A-Z\d]*_[A-Z\d_]{1,60})[`'"]? (?:env\w* var\w* )?(?:is not set|not set|must be set|is required)/,
      /(?:Missing (?:required )?env\w*(?: var\w*)?|nvironment variable not found):? [`'"]?([A-Z][A-Z\d_]{2,60})/,
    ),
    read: (scene) => GOES_ON.test(scene.line) ? null : about("missing_variable", scene.name, scene),
  },
  {
    pattern:
      /^\w+: (?:can't read |cannot access )?'?([\w./@-]+?)\/?'?: (?:No such file or directory|Is a directory)/,
    read({ attempt, project, name }) {
      const step = stepsOf(attempt.run).find(({ args }) =>
        args.some((arg) => arg.replace(/\/$/, "") === name)
      );
      const path = step && insideProject(joinPath(step.folder, name), project);
      // `ls` is how one asks whether a file exists.
      return path && step.program !== "ls" && !name.startsWith("-")
        ? { kind: "missing_path", subject: path, step }
        : null;
    },
  },
];

/** These are about the machine even where a test run prints them. */
const SURROUNDINGS =
  /exec format error|EADDRINUSE|ddress already in use|Cannot connect to the Docker daemon|ECONNREFUSED|externally-managed-environment|^go: (?:cannot find main module|go\.mod file not found)|^error: could not find `Cargo\.toml`|Could not read package\.json/;
const ERROR_LINE =
  /\b(?:error|fatal|failed|denied|cannot|can't|could not|unable|invalid|not found|deprecated)\b/i;
/** Failures that are the answer to a question, or part of the work. */
const EXPECTED =
  /\bCONFLICT\b|[Mm]erge failed|could not apply|nothing to commit|no changes added|no upstream configured/;
const INTERPRETERS = /^(?:python|node|tsx|bun|deno|ruby|php|perl)$/;
const ASKS =
  /^(?:gh (?:pr checks|run (?:watch|view))|git (?:commit|merge-base|check-ignore|config)|kill|pkill|rm|rmdir|mv|cp|mkdir|chmod)\b/;

export function diagnose(attempt: CommandRun, project: string | null): Diagnosis | null {
  const { run } = attempt;
  if (run.state === "killed") return timeout(attempt);
  if (run.output === "") return null;
  const isFailure = hasFailed(attempt);
  const checks = attempt.moments.filter(isVerification).map(({ verification }) => verification.result);
  const text = bounded(
    run.output,
    isFailure || checks.includes("failed") ? SCANNED.failed : SCANNED.otherwise,
  );
  // Tests print the errors that they provoke.
  if (checks.length > 0 && checks.every((result) => result === "passed") && !isFailure) return null;
  const hasSymptom = ANY_SYMPTOM.test(text);
  if (!isFailure && !hasSymptom) return null;
  const output = cleanOutput(text);
  const lines = output.split("\n");
  const suspects = hasSymptom || text.includes("\x1b") ? lines.filter((line) => ANY_SYMPTOM.test(line)) : [];
  for (const { pattern, needsNoExitCode, read } of SYMPTOMS) {
    if (!isFailure && !needsNoExitCode && !checks.includes("failed")) continue;
    for (const line of suspects) {
      const match = pattern.exec(line);
      const found = match &&
        read({ attempt, project, output, line, name: match.slice(1).find(Boolean) ?? "" });
      if (found) return { ...found, quote: line };
    }
  }
  return isFailure ? sameError(attempt, lines, checks.length > 0) : null;
}

function sameError(attempt: CommandRun, lines: readonly string[], isCheck: boolean): Diagnosis | null {
  const obstacle = attempt.moments.filter(isVerification).find(({ verification }) => verification.obstacle)
    ?.verification.obstacle;
  const quote = lines.find((line) => SURROUNDINGS.test(line)) ?? obstacle?.line ??
    (isCheck || lines.some((line) => EXPECTED.test(line))
      ? undefined
      : lines.find((line) => ERROR_LINE.test(line)));
  const step = quote === undefined ? undefined : culpritOf(attempt);
  if (step === undefined || isLook(step) || ASKS.test(headOf(step))) return null;
  // A throwaway script fails for reasons of its own.
  return isScript(step) ? null : { kind: "same_error", subject: headOf(step), step, quote: quote! };
}

/** An interpreter that is given a program text or a file, and no subcommand. */
export function isScript({ program, args: [first = ""], stdin }: Step): boolean {
  return stdin !== "" || INTERPRETERS.test(program) && /^-[ce]$|\.\w+$/.test(first);
}

function wrongForm({ attempt, project, output, line, name }: Scene): Omit<Diagnosis, "quote"> | null {
  const isAtFault = (word: string): boolean =>
    word === name || word.split(/[=,]/).includes(name) ||
    /^-?\w$/.test(name) && /^-[a-z]+$/i.test(word) && word.includes(name.at(-1)!) ||
    word.startsWith("-") && word.replace(/^-+|=.*/g, "") === name.replace(/^-+/, "");
  const usage = /^[Uu]sage: ([\w.-]+)(?: (\w+))?/m.exec(output);
  const speakers = [/^([\w.-]+): /.exec(line)?.[1], usage?.[2], usage?.[1]];
  const steps = stepsOf(attempt.run).filter(({ words }) => words.slice(1).some(isAtFault));
  const step = steps.find(({ program }) => speakers.includes(program)) ?? steps[0];
  if (step === undefined) return null;
  const at = step.words.findIndex((word, index) => index > 0 && isAtFault(word));
  const word = step.words[at]!.includes(",") ? name : step.words[at]!.replace(/=.*/s, "");
  // A standard tool that answers under another name is an alias, or was rewritten by a hook.
  if (usage && (isLook(step) || step.program === "git") && !isTyped(step, usage[1]!)) {
    return { kind: "aliased", subject: usage[1]!, step, word };
  }
  if (/script|target|recipe|task/i.test(line) && hasDrifted(attempt, project)) {
    return { kind: "wrong_folder", subject: "cd", step };
  }
  const isSubcommand = at <= 3 && !word.startsWith("-") &&
    step.words.slice(0, at).every((each) => !/^-|=/.test(each));
  const lead = isSubcommand ? step.words.slice(0, at).map(fileName).join(" ") : headOf(step);
  return { kind: "wrong_form", subject: `${lead} ${word}`, step, word };
}

function timeout(attempt: CommandRun): Diagnosis | null {
  const step = culpritOf(attempt);
  const quote = /^.{0,80}\btimed out\b.{0,80}/m.exec(attempt.run.output.slice(-SCANNED.otherwise))?.[0];
  return step && quote && !isScript(step) ? { kind: "timeout", subject: headOf(step), step, quote } : null;
}

function blocked(subject: string, pattern: RegExp): Symptom {
  return { pattern, read: (scene) => GOES_ON.test(scene.line) ? null : about("blocked", subject, scene) };
}

function about(kind: MistakeKind, subject: string, { attempt }: Scene): Omit<Diagnosis, "quote"> | null {
  const steps = mainSteps(attempt.run);
  // What only prints files may be showing an old log.
  if (!hasFailed(attempt) && steps.every(isLook)) return null;
  const step = culpritOf(attempt) ?? steps.findLast((each) => !isLook(each)) ?? steps[0];
  return step ? { kind, subject, step } : null;
}

/** The step that failed, where that can be told. */
function culpritOf({ run, moments }: CommandRun): Step | undefined {
  const check = moments.filter(isVerification).find((moment) =>
    moment.run === run && /^(?:failed|error)$/.test(moment.verification.result)
  );
  if (check) return stepsOf(run)[check.verification.step];
  const steps = mainSteps(run);
  const suspects = steps.length === 1 ? steps : steps.filter((step) => step.decides && !isLook(step));
  return suspects.length === 1 ? suspects[0] : undefined;
}

/** Whether an earlier `cd` left the shell in a subfolder. */
function hasDrifted({ run }: CommandRun, project: string | null): boolean {
  return run.cwd !== null && (insideProject(joinPath(".", run.cwd), project) ?? ".") !== ".";
}
