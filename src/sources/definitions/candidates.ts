import { posix } from "node:path";
import { groupBy } from "../../base/collections.ts";
import type { HostPlace } from "../../definitions/host.ts";
import { PLUGIN_PLACES } from "../../definitions/hosts/claude_code.ts";
import { LOOSE_CODEX } from "../../definitions/hosts/codex.ts";
import { FOLDER_FILES, folderAgent, GENERIC_DATA, GENERIC_TEXT } from "../../definitions/hosts/generic.ts";
import { findPlace, HOST_PLACES, LOOSE_PLACES, miscasedRule } from "../../definitions/hosts/hosts.ts";
import { isDocumentation } from "../../definitions/names.ts";
import { pluginFinder } from "./plugins.ts";

/** A file that may hold definitions. Its paths are absolute, with forward slashes. */
export interface Candidate {
  readonly path: string;
  readonly place: HostPlace;
  /** The folder of the project that it serves. */
  readonly project?: string;
  readonly plugin?: string;
  /**
   * For a file that no host claims. `expected`: it lies where agents are kept. `possible`: it lies among a
   * project's other files, and must read as an agent. `deep`: it lies where only `-r` looks.
   */
  readonly likelihood?: "expected" | "possible" | "deep";
  /** Why it is not read at all. */
  readonly refusal?: string;
}

interface FolderScan {
  readonly folder: string;
  readonly isProject: boolean;
  readonly recursive: boolean;
}

const GENERIC_PLACES = [GENERIC_TEXT, GENERIC_DATA, LOOSE_CODEX];
const MAY_BE_DEFINITION = /\.(?:mdc?|markdown|txt|xml|ya?ml|jsonc?|toml)$|\/\.[^/]+$/i;
const AGENT_FOLDER = /(?:^|\/)(?:sub-?)?agents\//i;
const SETTINGS_FILE =
  /\/(?:\.[^/]*|(?:muster|agent-evals|package|deno|composer|tsconfig|jsconfig|pnpm|Cargo|pyproject)(?:[.-](?:lock|baseline|workspace))?\.\w+)$/;

/** Sorts the files of a folder into those that hosts load, and those that may be in agent-evals' formats. */
export function findCandidates(paths: readonly string[], search: FolderScan): Candidate[] {
  const files = paths.filter((path) => MAY_BE_DEFINITION.test(path));
  const pluginOf = pluginFinder(files);
  const folderAgents = findFolderAgents(files, search);
  const skillFolders = new Set(
    files.filter((path) => /\/SKILL\.md$/i.test(path)).map(posix.dirname)
      .filter((folder) => !(search.isProject && folder === search.folder)),
  );

  function candidateFor(path: string): Candidate | null {
    const hosted = findPlace(path, HOST_PLACES);
    // A skill may hold others of its own, which it reads by their paths.
    if (hosted?.place.kind === "skill" && liesUnder(skillFolders, posix.dirname(path), search.folder)) {
      return { path, ...hosted, place: { ...hosted.place, misplaced: undefined } };
    }
    if (hosted !== null) return { path, ...hosted };
    const miscased = search.isProject ? miscasedRule(path.slice(search.folder.length + 1)) : null;
    if (miscased !== null && !files.includes(`${search.folder}/${miscased.properName}`)) {
      return { path, place: miscased.place, project: search.folder };
    }
    const agentFolder = folderAgents.get(path);
    if (agentFolder !== undefined) return agentFolder;
    // The references and scripts of a skill are not definitions.
    if (!/\/SKILL\.md$/i.test(path) && liesUnder(skillFolders, path, search.folder)) return null;
    const plugin = pluginOf(path);
    if (plugin?.place) return { path, place: plugin.place, plugin: plugin.folder };
    if (plugin) return { path, place: PLUGIN_PLACES.agents, refusal: "its plugin's manifest leaves it out" };
    return looseCandidate(path) ?? genericCandidate(path, search);
  }

  return files.flatMap((path) => {
    const candidate = candidateFor(path);
    if (candidate === null) return [];
    if (folderAgents.has(path) || !isForPeople(candidate)) return [candidate];
    return candidate.likelihood === "deep" ? [] : [{ ...candidate, refusal: "it is documentation" }];
  });
}

/** A file that the user named is read as whatever its path suggests. */
export function namedCandidate(path: string): Candidate {
  const hosted = findPlace(path, HOST_PLACES);
  if (hosted !== null) return { path, ...hosted };
  const generic = findPlace(path, GENERIC_PLACES);
  const refusal = generic !== null && isForPeople({ path, ...generic }) ? "it is documentation" : undefined;
  if (generic !== null) return looseCandidate(path) ?? { path, place: generic.place, refusal };
  return looseCandidate(path) ?? { path, place: GENERIC_TEXT, refusal: "no host reads this kind of file" };
}

/** In a host's own folder, `changelog.md` is an agent or a rule about the changelog. */
function isForPeople({ path, place }: Candidate): boolean {
  return isDocumentation(path) && (place === GENERIC_TEXT || /\/readme[^/]*\.md$/i.test(path));
}

function looseCandidate(path: string): Candidate | null {
  const loose = findPlace(path, LOOSE_PLACES);
  if (loose === null) return null;
  const { place, project } = loose;
  if (place.host !== "claude-code") return { path, place };
  return { path, place, plugin: project + path.slice(project.length).split("/", 2).join("/") };
}

function genericCandidate(path: string, search: FolderScan): Candidate | null {
  const place = findPlace(path, GENERIC_PLACES)?.place;
  if (place === undefined || SETTINGS_FILE.test(path)) return null;
  const likelihood = likelihoodOf(path.slice(search.folder.length + 1), search);
  // Parsing every data file of a project would be slow, and would find little.
  return likelihood === "deep" && place === GENERIC_DATA ? null : { path, place, likelihood };
}

function likelihoodOf(
  inner: string,
  { isProject, recursive }: FolderScan,
): NonNullable<Candidate["likelihood"]> {
  const isInAgentFolder = AGENT_FOLDER.test(inner);
  if (inner.includes("/") && !recursive && !isInAgentFolder) return "deep";
  if (/^agents\/[^/]+$/i.test(inner)) return "expected";
  const isInHostFolder = /(?:^|\/)\./.test(inner);
  return isProject || isInHostFolder || (inner.includes("/") && !recursive) ? "possible" : "expected";
}

/** The prompt file of each folder that is one agent. Its lists of skills and rules map to null. */
function findFolderAgents(files: readonly string[], search: FolderScan): Map<string, Candidate | null> {
  const found = new Map<string, Candidate | null>();
  for (const [folder, paths] of groupBy(files, posix.dirname)) {
    const inner = folder.slice(search.folder.length + 1);
    if (inner.includes("/") && !search.recursive && !AGENT_FOLDER.test(inner)) continue;
    const byName = new Map(paths.map((path) => [posix.basename(path).toLowerCase(), posix.basename(path)]));
    const first = (names: readonly string[]): string | undefined =>
      names.map((n) => byName.get(n)).find(Boolean);
    const lists = { skills: first(FOLDER_FILES.skills), rules: first(FOLDER_FILES.rules) };
    const hasLists = byName.has("skills.md") || lists.rules !== undefined;
    // A README is a prompt only beside a list, and a SKILL.md is a list only beside an AGENT.md.
    const prompt = first(FOLDER_FILES.prompt) ??
      (hasLists && !search.isProject ? byName.get("readme.md") : undefined);
    if (prompt === undefined || (inner === "" && !hasLists)) continue;
    const isNamedAgent = /^(?:agent|system_prompt)\./i.test(prompt);
    if (byName.has("skill.md") && !isNamedAgent) continue;
    const likelihood = search.isProject && !isNamedAgent && !hasLists ? "possible" : "expected";
    const path = `${folder}/${prompt}`;
    found.set(path, { path, place: folderAgent(lists), likelihood });
    for (const list of Object.values(lists)) if (list !== undefined) found.set(`${folder}/${list}`, null);
  }
  return found;
}

function liesUnder(folders: ReadonlySet<string>, path: string, top: string): boolean {
  for (let end = path.lastIndexOf("/"); end >= top.length && end > 0; end = path.lastIndexOf("/", end - 1)) {
    if (folders.has(path.slice(0, end))) return true;
  }
  return false;
}
