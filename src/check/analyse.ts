import { type Defect, type Definition, instructionsOf } from "../definitions/definition.ts";
import type { Taxonomy } from "../domains/taxonomy.ts";
import { findConflicts } from "./conflicts/conflicts.ts";
import { type Disputes, findDisputes } from "./conflicts/disputes.ts";
import { CODEX_BYTES, contextOf, type HostContext } from "./context.ts";
import { applyRules, type Findings, type Policy } from "./findings.ts";
import { findNeeds, type Gap, isGap } from "./gaps.ts";
import { readMembers } from "./member.ts";
import type { DeadReference } from "./references/dead_reference.ts";
import type { Rule, Team } from "./rule.ts";
import { RULES } from "./rules/rules.ts";
import { overallScore, scoreDefinitions } from "./score.ts";
import { compareMembers, type Likeness } from "./similarity/likeness.ts";
import { findOverlaps, type Overlap } from "./similarity/overlaps.ts";
import { Vocabulary } from "./similarity/vectors.ts";
import { type Traits, traitsOf } from "./traits.ts";

export interface AnalysisOptions extends Partial<Policy> {
  readonly taxonomy: Taxonomy;
  /** Default: the built-in ones. */
  readonly rules?: readonly Rule[];
  /** The project's files, which show what domains it needs. */
  readonly projectFiles?: readonly string[];
  /** The faults of files that gave no definition. */
  readonly fileDefects?: readonly Defect[];
  readonly deadReferences?: readonly DeadReference[];
  readonly codexBytes?: number | undefined;
  readonly minOverallScore?: number | undefined;
  readonly maxOverlapScore?: number | undefined;
  readonly listingBudget?: number | undefined;
  /** The two slow steps, where the caller has taken them side by side. */
  readonly comparison?: MemberComparison;
  readonly disputes?: Disputes;
}

type MemberComparison = Pick<Team, "members" | "overlaps"> & {
  readonly nearest: Likeness["nearest"][];
};

export interface CheckedDefinition extends Traits {
  readonly definition: Definition;
  /** Best first. */
  readonly domains: ReadonlyMap<string, number>;
  /** The five most alike, best first. */
  readonly nearest: readonly { readonly id: string; readonly score: number }[];
  readonly wordCount: number;
  readonly score: number;
}

export interface Analysis extends Findings {
  /** Whether the score reaches `minOverallScore` and no finding is an error. */
  readonly pass: boolean;
  readonly overallScore: number;
  readonly minOverallScore: number;
  readonly agents: readonly CheckedDefinition[];
  readonly overlaps: readonly Overlap[];
  readonly gaps: readonly Gap[];
  readonly context: readonly HostContext[];
}

export const DEFAULTS = {
  minOverallScore: 0.7,
  maxOverlapScore: 0.3,
  /** 1% of a context window of 200,000 tokens, at four characters a token. */
  listingBudget: 8000,
} as const;

/** Everything that `check` finds in some definitions. There must be at least one. */
export function analyse(definitions: readonly Definition[], options: AnalysisOptions): Analysis {
  const {
    taxonomy,
    projectFiles = [],
    fileDefects = [],
    deadReferences = [],
    codexBytes = CODEX_BYTES,
    severities = new Map(),
    baseline = new Set(),
  } = options;
  const minOverallScore = options.minOverallScore ?? DEFAULTS.minOverallScore;
  const maxOverlapScore = options.maxOverlapScore ?? DEFAULTS.maxOverlapScore;
  const listingBudget = options.listingBudget ?? DEFAULTS.listingBudget;

  const { members, overlaps, nearest } = options.comparison ??
    compareDefinitions(definitions, taxonomy, maxOverlapScore);
  const disputes = options.disputes ?? findDisputes(definitions.map(instructionsOf));
  const needs = findNeeds(members, taxonomy, projectFiles);
  const gaps = needs.filter(isGap);
  const conflicts = findConflicts(members, disputes, overlaps, projectFiles);
  const context = contextOf(definitions, codexBytes);
  const team = {
    members,
    overlaps,
    conflicts,
    gaps,
    fileDefects,
    deadReferences,
    context,
    codexBytes,
    maxOverlapScore,
    listingBudget,
  };

  const found = applyRules(options.rules ?? RULES, team, { severities, baseline });
  const scores = scoreDefinitions(definitions, found.findings);
  const overall = overallScore([...scores.values()], needs, found.findings);
  return {
    ...found,
    pass: overall >= minOverallScore && found.findings.every((finding) => finding.severity !== "error"),
    overallScore: overall,
    minOverallScore,
    overlaps,
    gaps,
    context,
    agents: members.map(({ definition, domains, wordCount, traits }, own) => ({
      ...traits,
      definition,
      domains,
      wordCount,
      score: scores.get(definition) ?? 1,
      nearest: nearest[own]!.map(({ index, score }) => ({ id: definitions[index]!.id, score })),
    })),
  };
}

/** The vectors of a large team take much memory, and none of them outlives this step. */
export function compareDefinitions(
  definitions: readonly Definition[],
  taxonomy: Taxonomy,
  maxOverlapScore: number = DEFAULTS.maxOverlapScore,
): MemberComparison {
  const vocabulary = new Vocabulary();
  const read = readMembers(definitions, taxonomy, vocabulary);
  const members = read.members.map((member) => ({ ...member, traits: traitsOf(member) }));
  const likenesses = compareMembers(members, read.counts, vocabulary);
  const overlaps = findOverlaps(members, likenesses, vocabulary, maxOverlapScore);
  return { members, overlaps, nearest: likenesses.map(({ nearest }) => nearest) };
}
