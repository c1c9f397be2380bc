/** Files a task under a fine domain. It runs for every task of a sync, so it is tables and no more. */
import { getOrAdd, increment } from "../../base/collections.ts";
import { asArray, asObject, asString } from "../../base/json.ts";
import { domainsByWord, type FileVote, voteOfFile } from "./file_domains.ts";
import { WORK_DOMAINS } from "./work_domains.ts";

interface WorkSigns {
  readonly goal: string;
  /** The files that were edited, best as paths within the project. */
  readonly files: Iterable<string>;
  /** Shell command lines. */
  readonly commands: Iterable<string>;
}

type Votes = Map<string, number>;

/** What was changed says most, then what was asked, then what was run. */
const WEIGHTS = { files: 3, goal: 2, commands: 1 } as const;
const STACK_BESIDE_SUBJECT = 0.4;
const ACCOMPANYING_FILE = 0.15;
/** A domain from the config is the user's own word for the work, so it outvotes a built-in one. */
const CONFIGURED_VOTE = 2;
const MAX_GOAL_LENGTH = 1500;
const MAX_COMMAND_LENGTH = 200;
const MAX_ITEMS = 100;

const BY_WORD = domainsByWord(WORK_DOMAINS.map(({ name, words }) => [name, words]));
const BY_PROGRAM = domainsByWord(WORK_DOMAINS.map(({ name, programs }) => [name, programs]));
const ORDER: ReadonlyMap<string, number> = new Map(WORK_DOMAINS.map(({ name }, index) => [name, index]));

const WORD = /[\p{L}\p{N}][\p{L}\p{N}+#./_-]*/gu;
/** The start of each command of a line, and the word after a launcher. */
const PROGRAM = /(?:^|[;&|(] ?|\b(?:npx|bunx|exec|run|sudo|-m) )(?:\.\/)?([a-z][\w+-]{0,30})(?= |$)/g;
const WRITING_TESTS = /\bunit tests?\b|\btest coverage\b|\b(?:write|add) (?:\w{1,20} ){0,2}tests\b/;

/**
 * The domain with the most weighted votes, or null where nothing points to one.
 * `configuredDomains` is the config's `domains` list: each entry with a name and keywords is a candidate too.
 */
export function classifyWork(signs: WorkSigns, configuredDomains: readonly unknown[] = []): string | null {
  const goal = signs.goal.slice(0, MAX_GOAL_LENGTH).toLowerCase();
  const files = firstOf(signs.files);
  const scores: Votes = new Map();
  addShares(scores, fileVotes(files), WEIGHTS.files);
  addShares(scores, goalVotes(goal), WEIGHTS.goal);
  addShares(scores, commandVotes(firstOf(signs.commands)), WEIGHTS.commands);
  addConfigured(scores, configuredDomains, goal, files);
  let best: string | null = null;
  for (const [domain, score] of scores) {
    const lead = best === null ? 1 : score - scores.get(best)!;
    if (lead > 0 || (lead === 0 && (ORDER.get(domain) ?? -1) < (ORDER.get(best!) ?? -1))) best = domain;
  }
  return best;
}

function firstOf(items: Iterable<string>): string[] {
  const first: string[] = [];
  for (const item of items) if (first.push(item) === MAX_ITEMS) break;
  return first;
}

/** Shares a source's weight among its votes, so that fifty commands cannot outvote one edit. */
function addShares(scores: Votes, votes: Votes, weight: number): void {
  let total = 0;
  for (const vote of votes.values()) total += vote;
  for (const [domain, vote] of votes) increment(scores, domain, weight * vote / total);
}

function fileVotes(files: readonly string[]): Votes {
  const votes: Votes = new Map();
  const known = new Map<string, FileVote>();
  for (const file of files) {
    const { stack, subject, isAccompanying } = getOrAdd(known, file, () => voteOfFile(file));
    const weight = isAccompanying ? ACCOMPANYING_FILE : 1;
    if (subject !== null) increment(votes, subject, weight);
    if (stack !== null) increment(votes, stack, subject === null ? weight : weight * STACK_BESIDE_SUBJECT);
  }
  return votes;
}

function goalVotes(goal: string): Votes {
  const votes: Votes = new Map();
  for (const token of new Set(goal.match(WORD))) {
    const word = token.endsWith(".") ? token.slice(0, -1) : token;
    for (const domain of domainsOfWord(word)) increment(votes, domain);
  }
  if (WRITING_TESTS.test(goal)) increment(votes, "testing.unit");
  return votes;
}

function domainsOfWord(word: string): string[] {
  const whole = BY_WORD.get(word) ?? (word.endsWith("s") ? BY_WORD.get(word.slice(0, -1)) : undefined);
  if (whole !== undefined) return [whole];
  if (!/[./_-]/.test(word)) return [];
  // A request that names a file says as much as the file does.
  const { stack, subject } = word.includes(".") ? voteOfFile(word) : { stack: null, subject: null };
  if (stack !== null) return [subject ?? stack];
  return word.split(/[/_-]/).flatMap((part) => BY_WORD.get(part) ?? []);
}

function commandVotes(commands: readonly string[]): Votes {
  const votes: Votes = new Map();
  for (const command of commands) {
    for (const [, program = ""] of command.slice(0, MAX_COMMAND_LENGTH).matchAll(PROGRAM)) {
      const domain = BY_PROGRAM.get(program);
      if (domain !== undefined) increment(votes, domain);
    }
  }
  return votes;
}

/** The entries of the config's `domains` list that bring keywords of their own. */
export function keywordDomains(entries: readonly unknown[]): { name: string; keywords: string[] }[] {
  return entries.map(asObject).flatMap((entry) => {
    const name = asString(entry.name)?.trim().toLowerCase().replace(/[\s-]+/g, "_");
    const keywords = asArray(entry.keywords).flatMap((keyword) => asString(keyword) ?? []).map(spaced);
    return name === undefined || keywords.length === 0 ? [] : { name, keywords };
  });
}

function addConfigured(
  scores: Votes,
  entries: readonly unknown[],
  goal: string,
  files: readonly string[],
): void {
  for (const { name, keywords } of keywordDomains(entries)) {
    const mentions = (text: string): boolean => {
      const words = spaced(text);
      return keywords.some((keyword) => words.includes(keyword));
    };
    const fileShare = files.length === 0 ? 0 : files.filter(mentions).length / files.length;
    const score = WEIGHTS.files * fileShare + (mentions(goal) ? WEIGHTS.goal : 0);
    if (score > 0) increment(scores, name, CONFIGURED_VOTE * score);
  }
}

/** Lower-case words between single spaces, so that a search for one finds whole words only. */
function spaced(text: string): string {
  return ` ${text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean).join(" ")} `;
}
