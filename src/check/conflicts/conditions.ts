import { terms } from "../../text/tokenize.ts";

/** Where an object ends and what narrows it begins. */
const OBJECT_END =
  /(?:^| )(?:for|in|on|when|whenever|wherever|where|if|unless|except|without|with|to|from|at|as|by|before|after|during|inside|outside|within|until|that|which|only|because|since|so|via|across|throughout|everywhere|of|into|between|while|like|such|here|there)\b|[(:—–]| - /;

/** What follows gives a reason, and narrows nothing. */
const REASON =
  /\b(?:because|since|so that|as (?:it|they|this)|to (?:keep|avoid|ensure|improve|prevent|reduce|make|maintain)|for (?:better|improved|consistency|readability|clarity|performance|safety|maintainability))\b|[—–]| - /;
const EXCEPTION = /\b(?:unless|except|only|without|until|if|when)\b/;

/** Words that seem to narrow an order and do not. */
const EVERYWHERE = new Set(
  terms(`always everywhere anywhere throughout whenever wherever possible code codebase
  project repo repository file new time case circumstance reason default consistently exclusively strictly writing follow following rule guideline instruction convention standard practice principle prefer recommended statement end`),
);

export function splitObject(text: string): { object: string; rest: string } {
  // A preposition inside a code span ends nothing.
  const masked = text.includes("`") ? text.replace(/`[^`]*`/g, (span) => "x".repeat(span.length)) : text;
  const end = OBJECT_END.exec(masked)?.index ?? text.length;
  return { object: text.slice(0, end).trim(), rest: text.slice(end) };
}

/** The terms by which some words narrow an order. An exception narrows it however it is worded. */
export function conditionTerms(text: string): string[] {
  const general = text.replace(/\b(?:if|when|where|whenever|wherever) possible\b/g, "");
  const narrowing = EXCEPTION.test(general) ? general : general.slice(0, REASON.exec(general)?.index);
  const symbols = narrowing.match(/`[^`\w]+`/g) ?? [];
  const found = [...terms(narrowing).filter((term) => !EVERYWHERE.has(term)), ...symbols];
  const exception = /\b(?:unless|except|without|until|here|there)\b/.exec(general)?.[0];
  const order = /\b(?:before|after)\b/.exec(narrowing)?.[0];
  return [...new Set([...found, ...exception ? [exception] : [], ...order ? [order] : []])];
}
