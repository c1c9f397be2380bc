import { terms } from "../../text/tokenize.ts";
import type { Clause } from "./clauses.ts";
import { conditionTerms } from "./conditions.ts";
import type { Requirement } from "./directive.ts";
import { JOBS } from "./jobs.ts";

const CHOOSING_VERBS = new Set([
  "use",
  "run",
  "install",
  "indent",
  "format",
  "name",
  "manage",
  "test",
  "respond",
]);
const OFFERS_OTHERS = /\b(?:or|e\.g|such as|like|etc|similar|either|depending)\b/;

const wholeWords = (pattern: string): RegExp => new RegExp(`(?<![\\w./@-])(?:${pattern})(?![\\w/-]|\\.\\w)`);

const MATCHERS = JOBS.map((job) => ({
  job,
  about: new Set(terms(job.about)),
  options: Object.entries(job.options).map(([name, pattern]) => ({ name, pattern: wholeWords(pattern) })),
}));
const ANY_OPTION = wholeWords(JOBS.flatMap((job) => Object.values(job.options)).join("|"));

export function namesAnOption(text: string): boolean {
  return ANY_OPTION.test(text);
}

/** The jobs for which a clause picks exactly one option. `label` stands before it in its sentence. */
export function choicesOf(clause: Clause, label: string, sentence: string): Requirement[] {
  const { text, verb } = clause;
  if (clause.isBan || !CHOOSING_VERBS.has(verb) || !namesAnOption(text) || OFFERS_OTHERS.test(text)) {
    return [];
  }
  return MATCHERS.flatMap(({ job, about, options }) => {
    const [option, ...others] = options.filter(({ pattern }) => pattern.test(text));
    if (option === undefined || others.length > 0 || job.needs?.test(sentence) === false) return [];
    return [{
      kind: "choice",
      topic: job.label,
      label: job.label,
      value: option.name,
      findConditions: () =>
        conditionTerms(`${label} ${clause.condition} ${narrowingWords(text, option.pattern)}`).filter((
          term,
        ) => !about.has(term)),
      isSoft: clause.isSoft,
      variesByLanguage: job.variesByLanguage,
    }];
  });
}

/** The words around an option, less the other tools that come with it and the moment at which it is used. */
function narrowingWords(text: string, option: RegExp): string {
  // The arguments of a command do not narrow the choice of its program.
  const bare = text.replace(/`[^`]*`/g, (span) => option.exec(span)?.[0] ?? span).replace(
    / (?:before|after) .*/,
    "",
  );
  const end = / (?:for|in|on|to|when|where|if|unless|except|only|while|during) /.exec(bare)?.index ??
    bare.length;
  const items = bare.slice(0, end).split(/, | and |\(/);
  const own = items.find((item) => option.test(item)) ?? items.join(" ");
  return (own + bare.slice(end)).replace(option, "");
}

/** Whether two options exclude each other. "Spaces" does not exclude "2 spaces". */
export function areRivals(a: string, b: string): boolean {
  return a !== b && !a.endsWith(` ${b}`) && !b.endsWith(` ${a}`);
}
