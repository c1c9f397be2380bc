/** What any program may print, whichever runner it is. */
import { anyOf } from "../patterns.ts";
import type { OutputReader } from "../runners/runner.ts";

export const COULD_NOT_START: OutputReader = {
  tool: "shell",
  kind: "build",
  error: anyOf(
    /^\S*(?:sh|\(eval\))(?:: ?(?:line )?\d+)?: (?:.*: )?(?:command not found|not found|[Nn]o such file or directory|[Pp]ermission denied).*/,
    /^\S*(?:sh|\(eval\))\S*:(?: line \d+:)? ?cd:.*/,
    /^(?:\S+: ){0,2}[Cc]ommand not found(?:: \S+)?$|^No module named '?pytest'?$/,
    /^(?:env|timeout): .*No such file or directory$/,
    /^.*is not recognized as (?:an internal|the name|a name).*/,
    /^\S*python\S*(?:: No module named |: can't open file ).*/,
    /^ModuleNotFoundError: No module named '(?:pytest|django|nose|tox)'/,
    /^error: (?:Failed to spawn|unrecognized subcommand|unknown (?:option|command)).*/,
    /^(?:Error: )?[Uu]nknown (?:flag|option|argument)\b.*/,
    /^(?:bundler: command not found|Could not locate Gemfile|Could not open input file).*/,
    /^npm (?:ERR!|error) (?:could not determine executable|canceled$|code (?:E404|ENOTFOUND|EAI_AGAIN)).*/,
    /^[\w.-]+: error: (?:argument|unrecognized arguments).*|^Error: `\S+` is not expected in this context/,
    /^(?:Cannot connect to the Docker daemon|Error response from daemon: |service "\S+" is not running).*/,
    /^(?:error: No `pyproject\.toml` found|Poetry could not find a pyproject|error: rustup could not choose).*/,
    /^(?:Run `bundle install` to install missing|The JAVA_HOME environment variable is not defined).*/,
    /^Error: Could not find or load main class org\.gradle\.wrapper.*/,
  ),
};

/** An uncaught exception or a crash, which fails a run that gave no verdict. */
export const CRASH: OutputReader = {
  tool: "crash",
  kind: "test",
  failing: anyOf(
    /^(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: .*/,
    /^error: Cannot find (?:module|package) .*/,
    /^Segmentation fault.*/,
    /^FATAL ERROR: .*out of memory/,
  ),
};

/** A build or a linter of a kind that no reader knows, saying that it went wrong. */
export const PLAIN_ERROR: OutputReader = {
  tool: "crash",
  kind: "build",
  failing: /^(?:error|Error|ERROR)(?:: | in )\S.*|^(?:Build|Compilation|Lint(?:ing)?) failed\b.*/,
};

/** The summary of a test runner that no reader knows, alone on its line. */
export const BARE_TALLY: OutputReader = {
  tool: "tally",
  kind: "test",
  failed: anyOf(
    /^(?:[A-Za-z ]{1,20}: )?(\d+)\/(?!\1\b)\d+ (?:tests )?passed(?:, \d+ \w+)*\.?$/,
    /^(?:[A-Za-z ]{1,20}: )?(?:\d+ \w+, )*[1-9]\d* (?:tests? )?(?:failed|failures?)(?:, \d+ \w+)*\.?$/,
    /^(?:PASS|[Pp]ass)\w*[=:] ?\d+,? +(?:FAIL|[Ff]ail)\w*[=:] ?[1-9].*/,
  ),
  passed: anyOf(
    /^(?:[A-Za-z ]{1,20}: )?([1-9]\d*)\/\1 (?:tests )?passed\.?$/,
    /^All (?:[1-9]\d* )?tests passed[.!]?$/,
    /^(?:[A-Za-z ]{1,20}: )?(?:0 failed, )?[1-9]\d* (?:tests? )?passed(?:, (?:0 failed|\d+ (?:skipped|total)))*\.?$/,
    /^(?:PASS|[Pp]ass)\w*[=:] ?[1-9]\d*,? +(?:FAIL|[Ff]ail)\w*[=:] ?0$/,
  ),
  failsApart: true,
};

/** Lines that say nothing of the result: a task runner's echo, progress, timings and warnings. */
const NOISE = anyOf(
  /^(?:$|[>$] |Task \S+ |Check \S+$|Finished in |Done in |yarn run v|Scope: |Compiling \d+ files?)/,
  /^go: (?:downloading|finding|writing stat cache)/,
  /^g?make(?:\[\d+\])?: (?:Entering|Leaving|Nothing|.* is up to date)/,
  /^(?:npm (?:warn|WARN|notice)|(?:mise )?WARN|warning|\(node:\d+\)|\(Use `node)/,
  /^(?:Shell cwd was reset|\((?:\w+ completed with )?[Nn]o (?:output|content)\)$|(?:real|user|sys)\s)/,
);
const WORDS_OF_TROUBLE = anyOf(
  /errors?|fail(?:ed|ures?|s)?|fatal|panic|cannot|can't|unable|invalid/,
  /denied|not found|undefined|killed|terminated|usage/,
);
const TROUBLE = anyOf(
  // Not as a count of none, nor as a part of a name or a path.
  new RegExp(String.raw`(?<!\b(?:0|no) |[\w/.-])(?:${WORDS_OF_TROUBLE.source})(?![\w/-]|\.\w)`, "im"),
  // A cross, a compiler's `file:line:`, or a formatter's diff.
  /[✖✗✘×]|^\S+:\d+:\d*:? (?!warning)|^(?:---|\+\+\+|@@) /,
);

export function isSilent(text: string): boolean {
  return text.split("\n").every((line) => NOISE.test(line));
}

/** Whether anything in an output sounds like trouble. */
export function soundsWrong(text: string): boolean {
  return TROUBLE.test(text);
}
