import { getOrAdd } from "../base/collections.ts";
import { didYouMean } from "../text/suggest.ts";
import { words } from "../text/tokenize.ts";
import { BUILTIN_DOMAIN_NAMES, BUILTIN_DOMAINS, type KeywordTiers } from "./builtin.ts";

/** An entry of the config's `domains`: a built-in's name, or a domain with keywords of its own. */
export type ConfiguredDomain = string | {
  readonly name: string;
  readonly keywords?: readonly string[] | undefined;
  /** With `builtin`, the keywords add to those of the built-in of that name. Without, they replace them. */
  readonly extends?: "builtin" | undefined;
};

export interface Keyword {
  readonly text: string;
  readonly domain: string;
  readonly weight: number;
  /** Its words, each in the singular. */
  readonly words: readonly string[];
}

export interface Domain {
  readonly name: string;
  readonly keywords: readonly Keyword[];
}

export interface Taxonomy {
  readonly domains: readonly Domain[];
  /** Whether the config named these domains. Otherwise they are all the built-in ones. */
  readonly isConfigured: boolean;
  /** Keywords under each spelling of their first word, longest first. */
  readonly byFirstWord: ReadonlyMap<string, readonly Keyword[]>;
  /** Whether one of `words` is part of any keyword. */
  hasWord(word: string): boolean;
  /** Entries of the config that were passed over. */
  readonly warnings: readonly string[];
}

const TIER_WEIGHTS: Readonly<Record<keyof KeywordTiers, number>> = { defining: 3, typical: 2, related: 0.6 };
const BUILTINS: ReadonlyMap<string, KeywordTiers> = new Map(Object.entries(BUILTIN_DOMAINS));

/** The domains that the config names, or all the built-in ones where it names none. */
export function buildTaxonomy(configured: readonly ConfiguredDomain[] = []): Taxonomy {
  const warnings: string[] = [];
  const chosen = new Map<string, Domain>();
  for (const entry of configured) {
    const domain = resolve(entry);
    if (domain.keywords.length > 0) chosen.set(domain.name, domain);
    else {
      const hint = didYouMean(domain.name, BUILTIN_DOMAIN_NAMES);
      warnings.push(`the domain "${domain.name}" is not built in and has no keywords${hint}`);
    }
  }
  const isConfigured = chosen.size > 0;
  const domains = isConfigured ? [...chosen.values()] : BUILTIN_DOMAIN_NAMES.map(resolve);
  const known = new Set(domains.flatMap((domain) => domain.keywords.flatMap((each) => each.words)));
  const byFirstWord = indexKeywords(domains);
  const hasWord = (word: string): boolean => byFirstWord.has(word) || known.has(singular(word));
  return { domains, isConfigured, byFirstWord, hasWord, warnings };
}

/** A domain's name as it is stored and shown: "API design" is `api_design`. */
export function domainName(written: string): string {
  return written.trim().toLowerCase().replace(/[\s-]+/g, "_");
}

/** A word without its English plural ending. Stemming goes too far here: "securities" is not "secure". */
export function singular(word: string): string {
  if (word.length < 4 || word[word.length - 1] !== "s" || word.endsWith("ss")) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:x|ss|sh|tch)es$/.test(word) ? -2 : -1);
}

function resolve(entry: ConfiguredDomain): Domain {
  const written = typeof entry === "string" ? { name: entry } : entry;
  const name = domainName(written.name);
  const own = (written.keywords ?? []).map((text) => keyword(text, name, TIER_WEIGHTS.defining));
  const inherits = own.length === 0 || written.extends === "builtin";
  const keywords = [...own, ...inherits ? builtinKeywords(name) : []];
  return { name, keywords: keywords.filter((each) => each.words.length > 0) };
}

function builtinKeywords(name: string): Keyword[] {
  const tiers = BUILTINS.get(name);
  if (tiers === undefined) return [];
  return (["defining", "typical", "related"] as const).flatMap((tier) =>
    tiers[tier].split(",").map((text) => keyword(text, name, TIER_WEIGHTS[tier]))
  );
}

function keyword(text: string, domain: string, weight: number): Keyword {
  return { text: text.trim(), domain, weight, words: words(text).map(singular) };
}

function indexKeywords(domains: readonly Domain[]): Map<string, Keyword[]> {
  const index = new Map<string, Keyword[]>();
  const longestFirst = domains.flatMap((domain) => domain.keywords)
    .sort((a, b) => b.words.length - a.words.length);
  for (const each of longestFirst) {
    const first = words(each.text)[0] ?? "";
    const plurals = [`${first}s`, `${first}es`, `${first.slice(0, -1)}ies`]
      .filter((form) => singular(form) === first);
    for (const form of [first, ...plurals]) getOrAdd(index, form, () => []).push(each);
  }
  return index;
}
