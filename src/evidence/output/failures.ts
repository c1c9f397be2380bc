/** What went wrong in a red run, in the words that most tools share. */
import { unique } from "../../base/collections.ts";
import { detached } from "../../text/bounded.ts";
import { anyOf, byLine } from "../patterns.ts";
import type { OutputReader } from "../runners/runner.ts";
import type { Failure } from "../runs/verification.ts";
import { failureNames } from "./signs.ts";

const MOST_ERRORS = 4;
const MOST_FILES = 50;

/** A check that the code did not meet, as against one that could not be made. */
const ASSERTION = anyOf(
  /^(?:E +|error: |Error: )?(?:[\w.]+\.)?(?:Assertion(?:Failed)?Error|expect\(|assert ).*/m,
  /^(?:[Ee]xpected|Received|[Aa]ctual|want|left)(?: \w+)? ?: .+|^Failed asserting that .*/,
  /^[Aa]ssert(?:ion|\.\w+\(\)) .*[Ff]ail.*|^FAILED \S+ - (?:assert|AssertionError).*/,
  /^\S+_test\.go:\d+: .*\b(?:want|expected)\b.*/,
);
const ANY_ASSERTION = byLine(ASSERTION, "m");
const ERROR_LINE = byLine(
  anyOf(
    ASSERTION,
    /^(?:E +|Uncaught |Caused by: |\*\* \()?(?:[\w.:]+\.)?\w*(?:Error|Exception|Failure)\b[:)\] /].*/,
    /^(?:error|panic|fatal)(?:\[[\w-]+\])?: (?!script |could not compile|[Tt]est failed|recipe ).+/,
    /^E {3}\S.*|^got: .+|^right: .+|^thread '.*panicked at .*|^FAILED \S+ - .+|^TS\d+ \[ERROR\]: .*/,
    /^(?!.*(?:[Ww]arning|INFO|DEBUG))\S+\.\w+(?::\d+){1,2}:? (?!note|in )\S.*/,
    /^\S+\(\d+,\d+\): error .*|^\d+:\d+ +error .*|^[×x✘] (?!Some |\d).+|^\[ERROR\] {1,3}\S+[:.]\S*\d.*/,
  ),
);

const EXTENSIONS =
  "[cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|cs|fs|rb|php|swift|exs?|c|cc|cpp|h|hpp|m|dart|zig|lua|sh|hs|ml|clj|sol|t|feature|s?css|jsonc?|ya?ml|toml|md";
const FILE = String.raw`((?:[A-Za-z]:)?[\w@./\\+~-]{1,200}\.(?:${EXTENSIONS}))`;
/** The places in which tools name a file that failed, or one on the way to an error. */
const FAILED_FILE = new RegExp(
  [
    String
      .raw`(?<![\w@./\\+~-])${FILE}(?::\[?\d|\(\d+,\d|", line \d|:line \d| line \d|::\w| (?:format|organizeImports) ━)`,
    String
      .raw`^(?:FAIL(?:ED)?|ERROR|❯|[Ww]ould reformat:?|\[warn\]|Diff in|diff|FILE:|file:|Line|›|.*ERROR collecting) +(?:\|\S+\| )?(?:file://)?${FILE}(?!\w)`,
    String.raw`^error: Cannot find .* from '${FILE}'`,
    // eslint puts the file above its errors, and gofmt lists files alone.
    String.raw`^${FILE}$(?=(?:\n\d+:\d+ +[Ww]arning.*){0,20}\n\d+:\d+ +[Ee]rror|(?<=\.go))`,
  ].join("|"),
  "gm",
);
const GOES_WELL =
  /^(?:[✓✔√]|ok\b|PASS\b|\(pass\)|std(?:out|err) \|)|\bPASSED\b|\w*[Ww]arning\b ?[:\w]|\bINFO\b/;
const NOT_THE_PROJECTS =
  /node_modules|site-packages|dist-packages|\/pkg\/mod\/|\/rustc\/|\.cargo\/|\/gems\/|\/lib\/python\d|^node:/;

/** What keeps a test from running at all. Each captures the missing thing, where it is named. */
const OBSTACLES = anyOf(
  // A service or the network.
  /\bE(?:CONNREFUSED|NOTFOUND|AI_AGAIN|ADDRINUSE|HOSTUNREACH|NETUNREACH)\b|[Cc]onnection ?[Rr]efused|no such host/,
  /[Aa]ddress already in use|[Nn]etwork is unreachable|failure in name resolution|Name or service not known/,
  /[Cc]ould not (?:connect to|resolve host)|Can't reach database|(?:Docker daemon|valid Docker environment)/,
  // A sandbox, or the machine.
  /\bE(?:PERM|ACCES|ROFS|NOSPC|MFILE)\b|[Oo]peration not permitted|[Rr]ead-only file system|[Nn]o space left/,
  /\bSIG(?:ABRT|KILL)\b|signal: killed|NODE_MODULE_VERSION|'ascii' codec can't|[Mm]issing X server/,
  // A setting.
  /\b([A-Z][A-Z\d]*_[A-Z\d_]+)['"`]?(?: \w+){0,3} (?:required|missing|unset|not (?:set|configured|provided)|be (?:set|defined|provided))\b/,
  /\b(?:[Mm]issing|[Rr]equire[sd]|[Pp]lease set|[Ee]nv(?:ironment)? var\w*|KeyError|key not found)\b[a-z :]{1,40}['"`$]?([A-Z][A-Z\d]*_[A-Z\d_]+)/,
  // The user's own git settings.
  /gpg(?: failed to sign|[Ss]ign)|Please tell me who you are|detected dubious ownership/,
  /(?:[Mm]issing|[Nn]o|[Ii]nvalid) (?:\w+ )?(?:API[ _]key|credentials)|Unable to locate credentials/,
  // A program or a package.
  /Cannot find (?:module|package) '((?:@\w[\w.-]*\/)?\w[\w.-]*)(?:\/[\w./-]*)?'|No module named '?(\w+)/,
  /fixture '(\w+)' not found|exec: "(\S+)": executable file not found|(?<!\S)(\S+): command not found|Executable doesn't exist/,
);
const OBSTACLE = new RegExp(OBSTACLES, "g");

/** `names` of a reader find the tests. The files are found alike for every tool, since stack traces cross them. */
export function failureIn(text: string, reader: OutputReader | null, verdict: string): Failure {
  const files = filesIn(text);
  const names = reader === null ? [] : failureNames(reader, text);
  return {
    failures: names.length > 0 ? names : files,
    files,
    errors: errorLines(text, verdict),
    obstacle: obstacleIn(text),
    isAssertion: ANY_ASSERTION.test(text),
  };
}

/** The first few lines that say why, other than the verdict itself. */
function errorLines(text: string, verdict: string): string[] {
  const lines = new Set<string>();
  for (const [line] of text.matchAll(ERROR_LINE)) {
    if (line !== verdict && lines.add(detached(line)).size === MOST_ERRORS) break;
  }
  return [...lines];
}

function filesIn(text: string): string[] {
  const files: string[] = [];
  for (const match of text.matchAll(FAILED_FILE)) {
    const file = match.slice(1).find(Boolean)!;
    if (!NOT_THE_PROJECTS.test(file) && !GOES_WELL.test(lineAt(text, match.index))) files.push(file);
  }
  // bun names a file once, above all that it prints.
  for (const { 1: file, 2: below } of text.matchAll(BUN_FILE)) {
    if (/^\(fail\) /m.test(below!)) files.push(file!);
  }
  return unique(files.map((file) => file.replaceAll("\\", "/").replace(/^(?:\.\/|\/\/(?=\/))/, "")))
    .slice(0, MOST_FILES).map(detached);
}

const BUN_FILE =
  /^(\S+[._](?:test|spec)\.[jt]sx?):\n((?:(?!\S+\.[jt]sx?:$|\d+ tests? failed:).*\n){0,2000})/gm;

function obstacleIn(text: string): Failure["obstacle"] {
  for (const match of text.matchAll(OBSTACLE)) {
    const line = lineAt(text, match.index);
    // Not in the name of a test, nor in the source that a tool prints around an error.
    if (GOES_WELL.test(line) || /^(?:>? ?\d+ [|│]|● |\(fail\)|=== RUN|--- )/.test(line)) continue;
    return { line: detached(line), missing: match.slice(1).find(Boolean) ?? null };
  }
  return null;
}

function lineAt(text: string, index: number): string {
  const end = text.indexOf("\n", index);
  return text.slice(text.lastIndexOf("\n", index) + 1, end === -1 ? undefined : end);
}
