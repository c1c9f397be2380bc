/**
 * A mistake in words. A suggestion ends up in an agent's instructions, so it holds only fixed text, commands that were
 * typed, the person's own words, and bare names. It never holds a sentence of a tool's output.
 */
import { count, tally, unique } from "../base/collections.ts";
import type { VerificationKind } from "../evidence/runs/verification.ts";
import { counted } from "../text/plain.ts";
import { LATE, type MistakeKind, type Slip } from "./records.ts";

interface SlipGroup {
  readonly kind: MistakeKind;
  readonly subject: string;
  /** The other tests or lint rules of the same mistake. */
  readonly others: readonly string[];
  readonly slips: readonly Slip[];
  readonly checks: Readonly<Partial<Record<VerificationKind, string>>>;
}

interface Wording {
  readonly summary: string;
  readonly suggestion: string;
  /** Whether a line of the instructions already says this. */
  isAddressedBy(line: string): boolean;
}

/** What the sentences are made from. */
interface Parts extends SlipGroup {
  /** The subject as code. */
  readonly name: string;
  /** The command that failed most often, as code. */
  readonly command: string;
  /** The programs that failed, with their subcommands, as code. */
  readonly programs: string;
  /** The form that worked most often, as code. */
  readonly fix: string | null;
}

/** `mentions` must all be in a line that says the same. */
type Sentences = readonly [summary: string, suggestion: string, ...mentions: (string | RegExp)[]];

const FORBIDS = /\b(?:not|never|no|don'?t|avoid|instead|unavailable|fails?)\b/i;
const ORDERS = /\b(?:before|after|always|first|must)\b/i;
const CHECK_NAMES: Readonly<Record<string, string>> = {
  lint: "Lint",
  test: "Test",
  build: "Build",
  typecheck: "Type check",
};
const BLOCKED: Readonly<Record<string, readonly [what: string, mention: RegExp]>> = {
  git: ["write to `.git`", /\.git\b/],
  ports: ["listen on a local port", /\bports?\b|\blisten/i],
  network: ["reach the network", /\bnetwork\b/i],
  files: ["write outside the workspace", /cache|outside/i],
};

const MOST_RULES = 5;
/** What common lint rules ask for, where the name does not say. */
const LINT_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^(?:errcheck|G104)$/, "check every returned error"],
  [/^wrapcheck$/, "wrap errors from other packages"],
  [/^goconst$/, "make a repeated string a constant"],
  [/^nilerr$/, "never return nil when an error is set"],
  [/^noctx$/, "pass a context"],
  [/^dupl$/, "share repeated code"],
  [/^unparam$/, "no unused parameter or constant result"],
  [/^exhaustive$/, "cover every case of a switch"],
  [/^nolintlint$/, "no needless `//nolint`"],
  [/^ireturn$/, "return concrete types"],
  [/^G304$/, "no file path from a variable without a check"],
  [/^(?:unused|F841)$/, "leave no unused code"],
  [/^F401$/, "leave no unused import"],
  [/^E501$/, "keep lines short"],
  [/^I001$/, "sort imports"],
];

const SENTENCES: Readonly<Record<MistakeKind, (parts: Parts) => Sentences>> = {
  wrong_form: ({ subject, fix }) => [
    `${code(`${subject} …`)} is rejected as a wrong command${fix ? `; ${fix} then worked` : ""}`,
    `Do not run ${code(subject)}: it is not supported here.${fix ? ` Use the form ${fix}.` : ""}`,
    subject,
    FORBIDS,
  ],
  aliased: ({ name, slips }) => {
    const tools = listed(slips.map(({ command }) => command!.split(" ")[0]!));
    return [
      `${tools} are handed to ${name} by an alias or a hook, and it rejects their usual options`,
      `An alias or a hook hands ${tools} to ${name}, which rejects their usual options. Call them by their full path, or use the built-in search tools.`,
    ];
  },
  same_error: ({ name, subject, slips, command }) => {
    // These commands differ more than others, so the two forms must come from one occasion.
    const [failed, worked] = typical(slips.flatMap(({ command, fix }) => fix ? `${command} \n ${fix}` : []))
      .split(" \n ");
    return [
      `${name} keeps failing with "${slips.at(-1)!.quote.replace(/\/\S{30,}\//g, "…/")}"`,
      worked && worked !== failed
        ? `${code(failed!)} fails here. Use the form ${code(worked)}.`
        : `Commands like ${command} have failed here ${
          counted(slips.length, "time")
        } in the same way. Check the form before you run one.`,
      subject,
      FORBIDS,
    ];
  },
  missing_tool: ({ name, subject, slips, fix }) => {
    // Another program with the same arguments is a plain stand-in, as `python3` is for `python`.
    const standIns = slips.flatMap(({ command, fix }) => {
      const [failed = [], worked = []] = [command?.split(" "), fix?.split(" ")];
      return failed[0] === subject && !fix?.startsWith("$") &&
          failed.slice(1).join() === worked.slice(1).join()
        ? worked[0] ?? []
        : [];
    });
    const isDropped = slips.some(({ command, fix }) => fix !== null && command?.endsWith(` ${fix}`));
    const remedy = isDropped
      ? "Leave it out."
      : standIns.length > 0 && standIns.length >= slips.length / 4
      ? `Use ${code(commonest(standIns))}.`
      : fix
      ? `Use the form ${fix}.`
      : "Do not rely on it.";
    return [
      `${name} is not found`,
      `${name} is not on the PATH here. ${remedy}`,
      code(subject),
      FORBIDS,
    ];
  },
  missing_module: ({ name, subject, command, slips, fix }) => {
    const firsts = slips.flatMap(({ fix }) => fix?.includes(" && ") ? fix.split(" && ")[0]! : []);
    const remedy = firsts.length > 0
      ? `Run ${code(typical(firsts))} first.`
      : fix
      ? `Use the form ${fix}.`
      : "Set up the project's environment first.";
    return [
      `${command} cannot find the module ${name}`,
      `${command} may not find ${name}. ${remedy}`,
      subject,
      /\b(?:install|activate|build)\b/i,
      ORDERS,
    ];
  },
  missing_variable: ({ name, subject, command, fix }) => [
    `${command} fails because ${name} is not set`,
    `${command} needs ${name}, which is not set in your shell. ${
      fix ? `Use the form ${fix}.` : "Set it first, or leave out what needs it."
    }`,
    subject,
    /\b(?:export|source|before|first|not set)\b/i,
  ],
  missing_path: ({ name, subject, slips }) => [
    `The agent expects a file at ${name}, and there is none`,
    slips.at(-1)!.quote.endsWith("Is a directory")
      ? `${name} is a folder, not a file.`
      : `There is no file ${name}. List the folder before you read from it.`,
    subject,
    FORBIDS,
  ],
  wrong_folder: () => [
    "Commands fail because an earlier `cd` left the shell in a subfolder",
    "The shell stays where the last `cd` left it. Run commands from the repository's root, or use `(cd DIR && …)`.",
    /\bcd\b/,
    /\b(?:root|absolute|stays|persists)\b/i,
  ],
  unquoted_glob: ({ programs }) => [
    `zsh aborts ${programs} over an unquoted pattern ("no matches found")`,
    "The shell is zsh: quote every pattern that is meant for the program, as in `--include='*.ext'`.",
    /\bquote/i,
    /\b(?:glob|pattern)/i,
  ],
  blocked: ({ subject, programs, slips }) => {
    const [what, mention] = BLOCKED[subject] ?? BLOCKED.files!;
    const variables = slips.flatMap(({ fix }) =>
      fix?.match(/\b[A-Z_]*(?:CACHE|HOME|DIR)[A-Z_]*=\/tmp\S*/g) ?? []
    );
    const remedy = subject === "files" && variables.length > 0
      ? `Set ${listed(variables)}, or ask to run outside it.`
      : `Ask at once to run those that must, such as ${programs}, outside it.`;
    return [
      `Commands could not ${what}, most often ${programs}`,
      `Inside the sandbox, no command can ${what}. ${remedy}`,
      /sandbox/i,
      mention,
    ];
  },
  git_lock: () => [
    "git commands collide on `.git/index.lock`",
    "Run git commands that write (`add`, `commit`, `checkout`) one after another, never in parallel calls.",
    /\bgit\b/,
    /parallel|index\.lock/i,
  ],
  branch_in_use: ({ name, subject, programs }) => [
    `${programs} cannot switch to ${name}, which another worktree has checked out`,
    `${name} is checked out in another worktree, so never switch to it. Fetch, and start from ${
      code(`origin/${subject}`)
    }.`,
    /worktree/i,
    subject,
    FORBIDS,
  ],
  timeout: ({ name, subject }) => [
    `${name} runs into the time limit`,
    `${name} outlasts the default time limit. Give it a longer one, or run it in the background.`,
    subject,
    /time ?(?:out|limit)|background/i,
  ],
  needs_first: ({ command, slips }) => {
    const first = typical(slips.map(({ fix }) => fix!));
    const [failing, advice] = /\b(?:install|ci|sync)\b/.test(first)
      ? [
        listed(slips.map((slip) => slip.command!)),
        `In a fresh checkout or worktree, run ${code(first)} before anything else.`,
      ]
      : [command, `After editing, run ${code(first)} before ${command}.`];
    return [`${failing} failed until ${code(first)} had run`, advice, first, ORDERS];
  },
  lint_rule: ({ subject, others, command, checks }) => {
    const rules = [subject, ...others].slice(0, MOST_RULES);
    const more = others.length + 1 - rules.length;
    const hinted = rules.map((rule) => {
      const hint = LINT_HINTS.find(([names]) => names.test(rule))?.[1];
      return hint ? `${code(rule)} (${hint})` : code(rule);
    });
    return [
      `New code keeps breaking the same lint ${others.length === 0 ? "rule" : "rules"}: ${
        rules.map(code).join(", ")
      }${more > 0 ? ` and ${more} more` : ""}`,
      `Write new code to pass what ${checks.lint ? code(checks.lint) : command} most often rejects: ${
        hinted.join(", ")
      }.`,
      new RegExp(String.raw`(?<![\w-])${RegExp.escape(subject)}(?![\w-])`),
      /lint|`/i,
    ];
  },
  stray_tests: ({ subject, command }) => [
    `${command} picks up tests under ${code(`${subject}/`)}, which are not the project's, and fails`,
    `Failures of ${command} under ${
      code(`${subject}/`)
    } come from copies of other code. Leave that folder out of the run.`,
    `${subject}/`,
    /\btests?\b/i,
  ],
  red_test: (parts) => [
    `${testsOf(parts)} red in one session after another`,
    `${
      safeTest(parts)
    } often fails here. Run it before and after you edit, to learn whether a failure is yours.`,
    parts.subject,
    /flaky|\bfail|\bred\b/i,
  ],
  flaky_test: (parts) => [
    `${testsOf(parts)} flaky: red, and then green with nothing changed`,
    `${safeTest(parts)} is flaky. Run it once more before you change any code for it.`,
    parts.subject,
    /flaky|\bfail|\bred\b/i,
  ],
  late_check: ({ subject, slips, checks }) => {
    const told = count(slips, ({ command }) => command === null);
    const refused = count(slips, ({ command }) => command === LATE.hook);
    const inCi = count(slips, ({ command }) => command === LATE.ci);
    const after = slips.length - told - refused - inCi;
    const ways = [
      told > 0 && `a person had to point them out ${counted(told, "time")}`,
      refused > 0 && `a hook refused ${counted(refused, "commit")}`,
      inCi > 0 && `CI caught them ${counted(inCi, "time")}`,
      after > 0 && `${counted(after, "run")} after the commit went red`,
    ].filter(Boolean);
    const shown = slips.flatMap(({ fix }) => fix ?? []);
    // What runs in one subfolder is not the whole check.
    const usual = shown.length >= slips.length / 2
      ? typical(shown)
      : checks[subject as VerificationKind]?.replace(/^cd .*/, "") || undefined;
    return [
      `${CHECK_NAMES[subject] ?? subject} failures are found late: ${ways.join(", ")}`,
      `Run ${
        usual ? code(usual) : `the ${subject} command`
      } after your last edit, before you commit or hand back.`,
      usual ?? subject,
      ORDERS,
    ];
  },
  correction: ({ slips, subject }) => {
    const said = commonest(slips.map(({ quote }) => quote));
    const line = `${said.charAt(0).toUpperCase()}${said.slice(1).replace(/[.!\s]+$/, "")}.`;
    // A stem may end in a letter that its word lacks.
    const stems = subject.split(" ").map((stem) => new RegExp(RegExp.escape(stem.replace(/i$/, "")), "i"));
    return [
      `A person keeps having to say "${said}"`,
      line,
      ...stems,
      /\b(?:not|never|always|don'?t|use|avoid|must)\b/i,
    ];
  },
};

export function isKnownKind(kind: string): boolean {
  return Object.hasOwn(SENTENCES, kind);
}

export function wordingOf(group: SlipGroup): Wording {
  const commands = group.slips.flatMap(({ command }) => command ?? []);
  // A long path, or a `git show` that needs the network in a partial clone, would only puzzle a reader.
  const doers = commands.filter((command) => !/^git (?:show|log|diff|blame|rev-list)\b|^[~/]/.test(command));
  const fixes = group.slips.flatMap(({ fix }) => fix ?? []);
  const [summary, suggestion, ...mentions] = SENTENCES[group.kind]({
    ...group,
    name: code(group.subject),
    command: code(typical(commands)),
    programs: listed(
      (doers.length > 0 ? doers : commands).map((command) =>
        /^(?:env )?(?:\w+=\S* )*(\S+(?: [a-z][\w:-]*(?= |$))?)/.exec(command)?.[1] ?? command
      ),
    ),
    // What worked once in many times was luck, or another job.
    fix: fixes.length === 0 || fixes.length < commands.length / 4 ? null : code(typical(fixes)),
  });
  const has = (line: string, mention: string | RegExp): boolean =>
    typeof mention === "string" ? line.includes(mention) : mention.test(line);
  return {
    summary,
    suggestion,
    isAddressedBy: (line) =>
      line.includes(suggestion) || mentions.length > 0 && mentions.every((each) => has(line, each)),
  };
}

function code(text: string): string {
  return `\`${text.replaceAll("`", "'")}\``;
}

/** Of those that tie, the shortest. */
function commonest(texts: readonly string[]): string {
  return tally(texts.toSorted((a, b) => a.length - b.length))[0]?.[0] ?? "";
}

function listed(names: readonly string[]): string {
  return tally(names).slice(0, 3).map(([name]) => code(name)).join(", ").replace(/, (?=[^,]*$)/, " and ");
}

/** The commonest form of some commands, without the files and numbers that belong to one occasion. */
function typical(commands: readonly string[]): string {
  const uses = new Map(tally(commands.flatMap((command) => unique(command.split(" ")))));
  const general = (word: string, index: number): string => {
    const numbered = word.replace(/(?<=^|[/#=])(?:\d{2,}|(?=[a-f]*\d)[\da-f]{7,40})(?=\/|$)/g, "N");
    const isOneOff = index > 0 && uses.get(word) === 1 && /^[^-=]\S*(?:\/|\.\w)/.test(word) &&
      !/=|^\.\/\.{3}/.test(word);
    return isOneOff && numbered === word ? "…" : numbered;
  };
  return commonest(
    commands.map((command) => command.split(" ").map(general).join(" ").replace(/…(?: …)+/g, "…")),
  );
}

function testsOf({ name, others }: Parts): string {
  return others.length === 0
    ? `The test ${name} is`
    : `The test ${name} and ${counted(others.length, "other")} are`;
}

/** A test's name comes from output, and one that is a sentence could say anything. */
function safeTest({ name, subject, command }: Parts): string {
  if (/^[\w./:#[\]-]{1,100}$/.test(subject)) return `The test ${name}`;
  const file = /^[\w./-]{1,100}\.\w{1,5}(?=[ :])/.exec(subject)?.[0];
  return file ? `A test in ${code(file)}` : `A test of ${command}`;
}
