import { dirname, join, relative, resolve } from "node:path";
import { MusterError } from "../../base/errors.ts";
import { analyse, type Analysis, compareDefinitions } from "../../check/analyse.ts";
import { CATEGORIES, type Finding, type Severity } from "../../check/finding.ts";
import type { DeadReference } from "../../check/references/dead_reference.ts";
import { findDeadReferences } from "../../check/references/references.ts";
import type { Rule } from "../../check/rule.ts";
import { RULES } from "../../check/rules/rules.ts";
import { buildTaxonomy, type Taxonomy } from "../../domains/taxonomy.ts";
import { CLAIM_RULES } from "../../rank/team/finding.ts";
import type { Context } from "../../sources/context.ts";
import { disputesOf } from "../../sources/definitions/disputes.ts";
import { loadDefinitions, type LoadedDefinitions, type LoadOptions } from "../../sources/definitions/load.ts";
import { toPosix } from "../../sources/definitions/tree.ts";
import { shownPath, tryStat } from "../../sources/files.ts";
import { projectRoot } from "../../sources/settings/find_config.ts";
import { counted } from "../../text/plain.ts";
import { didYouMean } from "../../text/suggest.ts";
import { BASELINE_NAME, readBaseline, writeBaseline } from "../../sources/baseline.ts";
import { applyEdits, type FixedLine } from "./fix.ts";

export interface CheckRequest extends LoadOptions {
  /** A baseline file, or false for none. Default: the config's, else `muster-baseline.json` if there is one. */
  readonly baseline?: string | false | undefined;
  /** Whether to accept every present finding into the baseline first. */
  readonly updateBaseline?: boolean | undefined;
  /** Whether to rewrite the paths that git knows to have moved first. */
  readonly fix?: boolean | undefined;
  /** Rule ids or categories to turn off. */
  readonly ignore?: readonly string[] | undefined;
  /** Rules to apply after the built-in ones, such as those that read the ledger. */
  readonly moreRules?: readonly Rule[] | undefined;
}

export interface CheckResult extends Analysis, Pick<LoadedDefinitions, "root" | "skipped" | "projectFiles"> {
  readonly taxonomy: Taxonomy;
  readonly rules: readonly Rule[];
  /** The path from the repository's root to `root`, which code scanning needs. Empty where they are the same. */
  readonly rootInRepository: string;
  /** As shown to the user. Null where none was used. */
  readonly configPath: string | null;
  readonly baselinePath: string | null;
  /** What `fix` rewrote, before the findings were made. Null where it was not asked for. */
  readonly fixed: readonly FixedLine[] | null;
  /** Epoch milliseconds. */
  readonly checkedAt: number;
}

const SHOWN_SKIPS = 10;

/** Loads and analyses the definitions under some paths, or else in the current project. */
export async function runCheck(
  paths: readonly string[],
  context: Context,
  options: CheckRequest = {},
): Promise<CheckResult> {
  const { environment, settings: { config, configPath } } = context;
  const rules = [...RULES, ...options.moreRules ?? []];
  const severities = severitiesOf(context, rules, options.ignore ?? []);
  const loaded = await loadDefinitions(paths, context, options);
  if (loaded.definitions.length === 0) throw nothingFound(paths, loaded);
  const disputing = disputesOf(loaded.definitions, environment);
  const taxonomy = buildTaxonomy(config.domains);
  const checksReferences = rules.some(({ id, category }) =>
    category === "reference" && (severities.get(id) ?? severities.get(category)) !== "off"
  );
  const deadReferences = checksReferences ? await deadReferencesIn(loaded) : [];
  const comparison = compareDefinitions(loaded.definitions, taxonomy, config.thresholds?.max_overlap_score);
  const disputes = await disputing;

  const analyseWith = (baseline: ReadonlySet<string>): Analysis =>
    analyse(loaded.definitions, {
      taxonomy,
      comparison,
      disputes,
      rules,
      severities,
      baseline,
      projectFiles: loaded.projectFiles,
      fileDefects: loaded.fileDefects,
      deadReferences,
      codexBytes: codexBytesOf(loaded),
      minOverallScore: config.thresholds?.min_overall_score,
      maxOverlapScore: config.thresholds?.max_overlap_score,
      listingBudget: config.check?.listing_budget,
    });
  const baselinePath = baselinePathOf(context, loaded, options);
  if (options.fix) {
    const edits = analyseWith(new Set()).findings.flatMap((finding) => finding.edits ?? []);
    const fixed = applyEdits(
      edits,
      loaded.root,
      loaded.projects.map(({ folder }) => folder),
      environment.warn,
    );
    return { ...await runCheck(paths, context, { ...options, fix: false }), fixed };
  }
  for (const warning of taxonomy.warnings) environment.warn(`${configPath}: ${warning}`);
  if (baselinePath !== null && options.updateBaseline) {
    writeBaseline(baselinePath, analyseWith(new Set()).findings);
  }
  const analysis = analyseWith(baselinePath === null ? new Set() : readBaseline(baselinePath));
  return {
    ...analysis,
    findings: analysis.findings.map((finding) => withRealPaths(finding, loaded)),
    fixed: null,
    root: loaded.root,
    skipped: loaded.skipped,
    projectFiles: loaded.projectFiles,
    taxonomy,
    rules,
    rootInRepository: toPosix(relative(projectRoot(loaded.root), loaded.root)),
    configPath: configPath && toPosix(relative(loaded.root, configPath)),
    baselinePath: baselinePath && shownPath(environment.cwd, baselinePath),
    checkedAt: environment.now(),
  };
}

async function deadReferencesIn(
  { definitions, hooks, projects }: LoadedDefinitions,
): Promise<DeadReference[]> {
  const dead: DeadReference[][] = [];
  for (const project of projects) {
    dead.push(await findDeadReferences(definitions, hooks, project, project.history));
  }
  return dead.flat();
}

function codexBytesOf({ projects }: LoadedDefinitions): number | undefined {
  const digits = /^project_doc_max_bytes *= *([\d_]+)/m.exec(projects[0]?.read(".codex/config.toml") ?? "")
    ?.[1];
  return digits === undefined ? undefined : Number(digits.replaceAll("_", ""));
}

/** Neither GitHub nor a diff shows the lines of a symbolic link. */
function withRealPaths(finding: Finding, { projects }: LoadedDefinitions): Finding {
  const real = finding.locations.map((location) => ({
    ...location,
    path: projects.reduce((path, project) => project.followLinks(path), location.path),
  }));
  return { ...finding, locations: [...new Map(real.map((each) => [JSON.stringify(each), each])).values()] };
}

function severitiesOf(
  { environment, settings }: Context,
  rules: readonly Rule[],
  ignored: readonly string[],
): Map<string, Severity | "off"> {
  const names = [...rules.map((rule) => rule.id), ...Object.keys(CLAIM_RULES), ...CATEGORIES];
  const severities = new Map(Object.entries(settings.config.check?.rules ?? {}));
  const unknown = (name: string): string => `rule "${name}"${didYouMean(name, names)}`;
  for (const name of severities.keys()) {
    if (!names.includes(name)) environment.warn(`${settings.configPath}: unknown ${unknown(name)}`);
  }
  for (const name of ignored) {
    if (!names.includes(name)) throw new MusterError(`There is no ${unknown(name)}`);
    for (const rule of rules) if (rule.id === name || rule.category === name) severities.set(rule.id, "off");
  }
  return severities;
}

function baselinePathOf(
  { environment, settings }: Context,
  loaded: LoadedDefinitions,
  options: CheckRequest,
): string | null {
  if (options.baseline === false) {
    if (options.updateBaseline) {
      throw new MusterError("--no-baseline and --update-baseline cannot be used together");
    }
    return null;
  }
  if (options.baseline !== undefined) return resolve(environment.cwd, options.baseline);
  const configured = settings.config.check?.baseline;
  if (configured !== undefined && settings.configPath !== null) {
    return resolve(dirname(settings.configPath), configured);
  }
  // As with the config, the folder that was named comes first.
  const usual = [loaded.firstFolder, loaded.root].map((folder) => join(folder, BASELINE_NAME));
  return usual.find((path) => tryStat(path) !== null) ??
    (options.updateBaseline ? join(loaded.root, BASELINE_NAME) : null);
}

function nothingFound(paths: readonly string[], { root, skipped }: LoadedDefinitions): MusterError {
  const lines = skipped.slice(0, SHOWN_SKIPS).map(({ path, reason }) => `  skipped ${path}: ${reason}`);
  if (skipped.length > SHOWN_SKIPS) lines.push(`  and ${counted(skipped.length - SHOWN_SKIPS, "more file")}`);
  return new MusterError(
    [
      `No agents, skills or rules were found in ${paths.join(", ") || root}`,
      ...lines,
      "muster reads each host's own folders, such as .claude/agents. For other subfolders, add -r.",
    ].join("\n"),
  );
}
