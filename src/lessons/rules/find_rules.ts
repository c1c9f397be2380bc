/**
 * The rules of an instruction file that a log can check. A sentence must fit a form from its start to its end, so a
 * rule with a condition that a log cannot show ("unless asked", "on shared branches") is left unchecked.
 */
import { groupBy, unique, wordSet } from "../../base/collections.ts";
import { passagesOf, type Phrase } from "./passages.ts";
import type { Demand, Occasion, WrittenRule } from "./rule.ts";

export interface FoundRules {
  readonly rules: WrittenRule[];
  /** The other sentences that give an order. */
  readonly unchecked: Omit<WrittenRule, "demand">[];
}

/** Programs that a rule may name by a bare word. `any` and `eval` are more likely code. */
const TOOLS = wordSet(
  `npm npx pnpm pnpx yarn bun bunx deno node tsx ts-node tsc jest vitest mocha eslint prettier biome turbo nx
  python python3 pip pip3 pipx uv uvx poetry pipenv conda pytest tox ruff black isort flake8 mypy pyright
  go gofmt golangci-lint cargo rustc rustfmt mvn gradle ./gradlew ./mvnw dotnet bundle rake rspec rubocop composer mix swift
  xcodebuild make cmake ninja bazel just task mise nix git gh glab jj docker docker-compose podman kubectl helm terraform
  grep rg ag ack fd find sed awk cat curl wget sudo rm brew apt apt-get psql`,
);
const LANGUAGES: Readonly<Record<string, string>> = {
  go: ".go",
  rust: ".rs",
  python: ".py",
  ruby: ".rb",
  java: ".java",
  kotlin: ".kt",
  swift: ".swift",
  php: ".php",
  elixir: ".ex .exs",
  typescript: ".ts .tsx",
  javascript: ".js .jsx .mjs",
};

const LONGEST_SENTENCE = 400;
const LIST = String.raw`§(?:(?:,? (?:and then|and|or|nor|then)|,| ?/| &&) ?§)*`;
const LABEL =
  /^(?:(?:important|critical|note|warning|rule|required|mandatory|[a-z -]{1,24}(?=: (?:always|never|do|use|run)))[:!] ?)+/;
const SUBJECT =
  /^(?:please |this (?:project|repo|repository) (?=uses)|(?:you|agents?|claude|we) (?=must|should|always|never|do|use))/;
const NEVER = String.raw`(?:(?:must|should) (?:not|never)|never(?: ever)?|do not(?: ever)?|don't(?: ever)?)`;
const ALWAYS = String
  .raw`(?:(?:must|should|always|make sure (?:to|you)|be sure to|remember to|ensure you) ){0,2}`;
/** What may follow a rule without narrowing it: a reason, or a remark. */
const END = String
  .raw`(?: (?:commands?|flag|option|directly|manually|by hand|yourself|here|ever|at all|anywhere|in this (?:repo|repository|project)|for (?:anything|everything|this project|package management|dependenc\w+(?: management)?|all [a-z ]{1,30}))){0,3}` +
  String.raw`(?:$| ?[(;:—–]| -|,? (?:because|since|as (?:it|they|this)|so|it|they|which|use)\b)`;
const EXCEPTION =
  /\b(?:unless|except|only (?:if|when)|without (?:\w+ )?(?:ask|perm|appro|confirm|explicit)|if (?!any|they|it|not|there|you (?:skip|don))|optional|when (?:possible|needed|asked))/;
const OCCASION_WORDS: readonly (readonly [Occasion, string])[] = [
  [
    "commit",
    String.raw`commit(?:s|ting)?(?: (?:any |your )?(?:code|changes|work))?(?: (?:or|and) push(?:ing)?)?`,
  ],
  ["push", String.raw`push(?:es|ing)?(?: (?:any |your )?(?:code|changes))?`],
  [
    "pull_request",
    String.raw`(?:(?:open|creat|submitt?|rais)(?:e|ing)? )?(?:a |an |the |any )?(?:prs?|pull requests?)`,
  ],
  [
    "hand_back",
    String
      .raw`(?:finish(?:ing)?|hand(?:ing)? (?:back|off)|stop(?:ping)?|(?:are |'re )?done|(?:complet|end)(?:e|ing)? (?:a|any|the|your) (?:task|turn|work)|(?:declar|consider|mark|report|claim|call)(?:e|ing)? [a-z ]{0,24}(?:done|completed?|finished|success))(?: (?:a|any|the|your) (?:task|turn|work))?`,
  ],
];
const BEFORE = String.raw`(?:before|prior to) (?:you ?|every |each |any |a )?(?:${
  OCCASION_WORDS.map(([, words]) => words).join("|")
})\b`;
const AFTER =
  String.raw`after (?:(?:you |making |make |any |every |each |all |your )*(?:(?:${
    Object.keys(LANGUAGES).join("|")
  }|code|source|file) )*(?:changes?|edits?|modifications?)|` +
  String.raw`(?:changing|editing|modifying|writing) (?:any )?(?:(?:${
    Object.keys(LANGUAGES).join("|")
  }|source) )?(?:code|files?))\b(?: \(not [a-z ]+\))?`;
const WHEN = `(?:${BEFORE}|${AFTER})`;
const RUN = String.raw`${ALWAYS}(?:run|execute):? (?:the [a-z ]{1,20} (?:with|via|using) )?`;
const PURPOSE = String.raw`(?: (?:locally|first|once|to [a-z -]{1,50}?))?`;

const form = (source: string): RegExp => new RegExp(`^${source}`);
const FORMS = {
  never: form(`${NEVER} (?:run|use|call|invoke|execute|pass):? (?:the |bare |plain |raw )?(${LIST})${END}`),
  forbidden: form(`(${LIST}) (?:is|are) (?:forbidden|banned|prohibited|(?:not|never) allowed)${END}`),
  neverWith: form(
    `${NEVER} (?:(?:run|use) § with|(?:use|pass|add) § (?:with|to|on)|(commit|push) (?:with|using)) (?:the )?§${END}`,
  ),
  neverForce: form(`${NEVER} force[ -]push${END}`),
  instead: form(
    `${ALWAYS}(?:only )?(?:use|uses|run) (${LIST})(?: [a-z]+){0,4}?(?:,? (?:and |but )?| ?[(;—–-] ?)(?:instead of|rather than|not|never|do not|don't)(?: use| run)? (?:bare |plain |raw )?(${LIST})\\)?${END}`,
  ),
  neverButUse: form(
    `${NEVER} (?:run|use|call) (?:bare |plain |raw )?(${LIST})(?: directly)? ?[,;:(—–-]+ ?(?:always )?(?:use|run) (${LIST})(?: instead)?\\)?${END}`,
  ),
  alwaysWith: form(
    `(?=always|must)${ALWAYS}(?:(?:run|use) § with|(?:use|pass|add|include) (?:the )?§(?: flag)? (?:with|to|on|when running)) (?:the )?§${END}`,
  ),
  runBefore: form(`${RUN}(${LIST})${PURPOSE} ${WHEN}(?: and ${WHEN})?(?:${END}|,? (?:to|and) )`),
  beforeRun: form(
    `${WHEN}(?:[,:] ?| )(?:you )?(?:${RUN})?(${LIST})${PURPOSE}(?: ${BEFORE})?(?:${END}|,? and )`,
  ),
  mustPass: form(
    `(?:(?:ensure|make sure) (?:that )?)?(${LIST}) (?:must |should )?(?:pass(?:es)?|succeeds?|be run) ${BEFORE}${END}`,
  ),
  alwaysRun: form(`always run (${LIST})$`),
  neverEdit: form(
    `${NEVER} (?:manually |directly |hand-)?(?:edit|modify|change|touch)(?: or [a-z]+)?:? (?:(?:the|any|anything|generated|files?|code|in|under|inside|within) )*(${LIST})(?: (?:files?|folders?|director(?:y|ies)))?${END}`,
  ),
};
const LEADS = {
  before: new RegExp(
    `^(?:${ALWAYS}run (?:[a-z]+ ){0,5}|[a-z ]{0,24} (?=before))?${WHEN}(?:[ ,]*(?:\\([a-z ]+\\)|(?:you )?${ALWAYS}run(?: (?:these|the following)[a-z ]{0,12})?|checklist))*:?$|^pre-?commit (?:checklist|steps)\\b`,
  ),
  never: form(
    `(?:${NEVER}(?: (?:run|use)(?: these| the following)?(?: commands)?)?|(?:forbidden|banned|prohibited)(?: git)? (?:commands|operations)):?$`,
  ),
  neverEdit: form(`${NEVER} (?:edit|modify|touch)(?: these| the following)?(?: files| paths)?:?$`),
};
/** Other ways of saying what the forms say. None changes the number or the order of the code spans. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [LABEL, ""],
  [SUBJECT, ""],
  [/^(?:do not|don't|never) forget to (?=run .* (?:before|after) )/, ""],
  [/^avoid (?:using |running )?(?=§)/, "never use "],
  [/^avoid (?:editing|modifying|changing|touching) /, "never edit "],
  [
    /^((?:(?:the|any|files?|code|in|under|inside) )*§[§, /a-z]{0,40}?) (?:(?:must|should) (?:not|never) be (?:manually |hand-)?(?:edited|modified|changed|touched)|(?:is|are) off[ -]limits)/,
    "never edit $1",
  ],
  [/^(§) (?:must|should) (?:not|never) be (?:run|used)/, "never use $1"],
  [/^(§) (?:must|should) (?:always )?be used(?= instead| rather|, n)/, "use $1"],
  [/^(?:package manager|runtime|test runner|tooling): (?=§)/, "use "],
  [/^(§(?: only)?)(?=(?:, | ?[(—–-] ?)(?:not|never) §)/, "use $1"],
  [/^(?:never|do not|don't) (?:bypass|skip) [a-z -]{1,30} \((§)\)/, "never use $1"],
  [/ (?:from|in|at) the (?:repo |repository |project )?root\b/, ""],
  [
    /\brun (?:the |all |full )*(?:test suite|tests|linter|lint|formatter|checks|type ?check\w*) (?:\((§)\)|(?:with|via|using) (§))/,
    "run $1$2",
  ],
  [
    /\b(?:when|once) (?:you are |you're )?(?:done|finished)\b|\bat the end of (?:every|each|any|a) task\b/,
    "before finishing",
  ],
  [/(?<=, )also (?=run)/, ""],
  [
    /^(?:never|do not|don't) (commit|push)(?: code| changes)? without (?:first )?running (§)(?: first)?/,
    "run $2 before $1",
  ],
  [/^(§) ?[—–:-] (?:run (?:it |this )?)?(?=before |after )/, "run $1 "],
  [/^(?:no|never) (?=§)/, "never use "],
  [/^(?:never|do not|don't) (?:bypass|skip) [a-z -]{1,30} (?:with|using|via) (?=§)/, "never use "],
  [/(?<=§) (?:when|while) (?:committing|pushing)\b/, ""],
  [
    /^(§[§, /a-z]{0,40}?) (?:is|are) (?:auto-?)?generated[a-z ]{0,30}[,:;—– -]+(?:so |and )?(?:never|do not|don't) (?:hand-)?edit(?: it| them)?/,
    "never edit $1",
  ],
  [
    /(?<=(?:edit|modify) )(?:the |any )?(?:(?:auto-?)?generated|build|vendored|compiled) [a-z]+(?::| in| under)? (?=§)/,
    "",
  ],
];
const BARE_PATH =
  /\b(?:edit|modify|change|touch) (?:(?:the|any|anything|files?|in|under|inside) ){0,4}([\w./-]{1,80}(?:\/|\.(?:json|lock|ya?ml|toml|sum|sql)))(?=[\s,;:]|[.!]?$)/i;
const ORDERS =
  /\b(?:always|never|must|do not|don't)\b|^(?:use|run|avoid|prefer|keep|ensure|make sure|follow)\b/;

export function findRules(markdown: string): FoundRules {
  const passages = passagesOf(markdown);
  const examples = groupBy(
    passages.filter(({ isCode }) => isCode).map(({ quote }) => quote.split(" ", 2)),
    ([first]) => first,
  );
  const shownBehind = new Map(
    [...examples].map(([first, own]) => [
      first,
      unique(own.map(([, second = ""]) => second)).filter((each) => TOOLS.has(each)),
    ]),
  );
  const rules: WrittenRule[] = [];
  const unchecked: FoundRules["unchecked"] = [];
  passages.forEach((passage, index) => {
    const next = passages[index + 1];
    const isExcepted = EXCEPTION.test(passage.text) ||
      next?.line === passage.line && /^(?:exception|unless|only)\b/.test(next.text);
    const demand = isExcepted || passage.text.length > LONGEST_SENTENCE
      ? null
      : prefixed(passage, shownBehind) ?? demandOf(passage);
    if (demand !== null) rules.push({ line: passage.line, quote: passage.quote, demand });
    else if (ORDERS.test(passage.text) && !passage.text.endsWith(":")) {
      unchecked.push({ line: passage.line, quote: passage.quote });
    }
  });
  return { rules, unchecked };
}

function demandOf(passage: Phrase): Demand | null {
  const whole = withBareTools(passage);
  const text = reworded(whole.text);
  // A rule may be the last clause of a longer sentence.
  const at = text.search(/(?<=, and |; )(?:never|do not|don't|always) /);
  const later = (): Demand | null =>
    at === -1 || /\b(?:when|for|while|in)\b/.test(text.slice(0, 12))
      ? null
      : stated(text.slice(at), whole.spans.slice(spansIn(text.slice(0, at))));
  return stated(text, whole.spans) ?? later() ?? listed(passage);
}

function reworded(text: string): string {
  return REWORDINGS.reduce((words, [pattern, plain]) => words.replace(pattern, plain), text);
}

/** "Use pnpm, not npm" needs no backticks. */
function withBareTools({ text, spans, quote }: Phrase): Pick<Phrase, "text" | "spans"> {
  if (spans.length > 0) return { text, spans };
  // The text has lost its case and its underscores, which a path needs.
  const path = BARE_PATH.exec(quote.replaceAll("**", ""))?.[1];
  if (path) return { text: text.replace(/(?<= )\S*(?:\/|\w\.\w)[^\s,;:]*/, "§"), spans: [path] };
  if (!/\b(?:uses?|run|package manager)\b/.test(text)) return { text, spans };
  const found: string[] = [];
  const masked = text.replace(
    /(?<=\b(?:use|uses|run|not|never|of|than|or|manager:) |, )(?!use |run )[a-z-][\w-]*(?: run)?(?: (?:test|check|install|push|commit|stash|add|build|lint|typecheck|fmt|clippy)\b)?(?: --[\w-]+)*/g,
    (words) => {
      const program = words.split(" ")[0]!;
      if (
        !TOOLS.has(program) && !program.startsWith("--") ||
        /^(?:make|just|go|task|mix|black|bundle)$/.test(words)
      ) return words;
      found.push(words);
      return "§";
    },
  );
  return { text: masked, spans: found };
}

function stated(text: string, spans: readonly string[]): Demand | null {
  let match: RegExpExecArray | null;
  const listAt = (group: number): string[] => {
    const from = group === 1 ? 0 : spansIn(match![1]!);
    return spans.slice(from, from + spansIn(match![group]!));
  };
  const isRun = /\b(?:run|execute|invoke):? §/.test(text);
  if ((match = FORMS.instead.exec(text))) return instead(listAt(1), listAt(2));
  if ((match = FORMS.neverButUse.exec(text))) {
    return instead(listAt(2), listAt(1)) ?? neverRun(listAt(1), isRun);
  }
  if ((match = FORMS.neverWith.exec(text))) {
    const [command, flag] = commandAndFlag(match[1] ? [`git ${match[1]}`, ...spans] : spans);
    return command && flag ? neverRun([`${command} ${flag}`], true) : null;
  }
  if ((match = FORMS.never.exec(text) ?? FORMS.forbidden.exec(text))) return neverRun(listAt(1), isRun);
  if (FORMS.neverForce.test(text)) return neverRun(["git push --force"], true);
  if (FORMS.alwaysWith.test(text)) {
    const [command, flag] = commandAndFlag(spans);
    return command && flag ? { kind: "always_flag", command, flag } : null;
  }
  if ((match = FORMS.neverEdit.exec(text))) return neverEdit(listAt(1));
  match = FORMS.runBefore.exec(text) ?? FORMS.beforeRun.exec(text) ?? FORMS.mustPass.exec(text) ??
    FORMS.alwaysRun.exec(text);
  return match && runBefore(listAt(1), match[0], / or /.test(match[1]!));
}

/** An item that is little more than a command, under words that say what to do with it. */
function listed({ text, spans, leadIns }: Phrase): Demand | null {
  // Under "Never", an item may bring its own verb.
  if (
    /^(?:edit|modify|change|touch|force|commit with|push with)\b/.test(text) &&
    leadIns.some((lead) => LEADS.never.test(lead))
  ) {
    return stated(reworded(`never ${text}`), spans);
  }
  const match = new RegExp(
    `^(?:[a-z ]{1,24}: )?(?:run:? |use )?(${LIST})(?:$| ?[(:—–#]| -| to | and | pass| must pass)`,
  ).exec(text);
  if (match === null) return null;
  const own = spans.slice(0, spansIn(match[1]!));
  const remark = text.slice(match[0].length);
  const [leadIn = "", heading = ""] = leadIns.map((each) => reworded(each.slice(0, LONGEST_SENTENCE)));
  const isDescribed = /\b(?:hooks?|runs|automatic\w*)\b/.test(leadIn);
  if (isDescribed || EXCEPTION.test(leadIn) || /\b(?:after|when|for|if|only)\b/.test(remark.slice(0, 24))) {
    return null;
  }
  for (const lead of [leadIn, heading]) {
    if (LEADS.never.test(lead)) return neverRun(own, /\b(?:run|commands)\b/.test(lead + " " + match[0]));
    if (LEADS.neverEdit.test(lead)) return neverEdit(own);
    if (LEADS.before.test(lead) && !/\b(?:not|never|hooks?|automatic\w*)\b/.test(lead)) {
      return runBefore(own, lead, / or /.test(match[1]!));
    }
  }
  return null;
}

/** "Always prefix commands with `X`" binds the programs that the file shows behind it. */
function prefixed(
  { text, spans: [prefix] }: Phrase,
  shownBehind: ReadonlyMap<string | undefined, string[]>,
): Demand | null {
  const commands = /^always prefix (?:all |shell )*commands with §$/.test(text)
    ? shownBehind.get(prefix) ?? []
    : [];
  return commands.length === 0 ? null : { kind: "use_instead", use: [prefix!], commands };
}

function neverRun(commands: readonly string[], isRun: boolean): Demand | null {
  const known = commands.filter((each) =>
    isCommand(each, isRun) ||
    /^--[a-z][\w-]+$|^(?:build|test|lint|dev|db|deploy|release|start)(?::[a-z-]+)+$/.test(each)
  );
  return known.length === 0 ? null : { kind: "never_run", commands: known };
}

function instead(use: readonly string[], others: readonly string[]): Demand | null {
  const commands = others.filter((each) => isCommand(each, false));
  return commands.length > 0 && use.every((each) => isCommand(each, true))
    ? { kind: "use_instead", use, commands }
    : null;
}

function runBefore(written: readonly string[], words: string, isChoice: boolean): Demand | null {
  const commands = written.flatMap((each) => each.split(/ *(?:&&|;) */)).filter((each) => !/^cd /.test(each));
  if (
    commands.length === 0 ||
    !commands.every((each) => isCommand(each, true) && !/^git (?:add|commit|push)\b/.test(each))
  ) return null;
  const named = OCCASION_WORDS.find(([, source]) =>
    new RegExp(`(?:before|prior to|pre-?) ?(?:you ?|every |each |any |a )?${source}`).test(words)
  );
  const language = /after [a-z ]*/.exec(words)?.[0].split(" ").find((word) => Object.hasOwn(LANGUAGES, word));
  const endings = language ? LANGUAGES[language]!.split(" ") : [];
  return { kind: "run_before", commands, isChoice, occasion: named?.[0] ?? "hand_back", endings };
}

function neverEdit(spans: readonly string[]): Demand | null {
  const paths = spans.filter((each) =>
    /^[\w.*/@{},-]+$/.test(each) && /[/*]|\.[a-z]{1,6}$|^\.|^(?:dist|build|vendor|node_modules)$/.test(each)
  );
  return paths.length === 0 ? null : { kind: "never_edit", paths };
}

function commandAndFlag(spans: readonly string[]): (string | undefined)[] {
  const pair = spans.slice(0, 2);
  return [pair.find((each) => isCommand(each, true)), pair.find((each) => /^--?[a-z][\w=-]*$/i.test(each))];
}

/** `isRun`: the sentence says to run it, so an unknown word is a program too. */
function isCommand(span: string, isRun: boolean): boolean {
  const [program = "", next = ""] = span.replace(/^(?:[A-Z_]+=\S+ )+/, "").split(" ");
  if (/[(){}|]/.test(span) || !/^(?:\.\/)?[a-z][\w./-]*$/.test(program)) return false;
  return isRun || TOOLS.has(program) || /^-/.test(next);
}

function spansIn(text: string): number {
  return text.split("§").length - 1;
}
