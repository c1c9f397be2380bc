import { basename, dirname, extname, relative, resolve } from "node:path";
import { causeOf, MusterError, type Skipped } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Defect, Definition, Passage } from "../../definitions/definition.ts";
import type { Neighbours } from "../../definitions/host.ts";
import { LOOSE_CODEX } from "../../definitions/hosts/codex.ts";
import { GENERIC_DATA } from "../../definitions/hosts/generic.ts";
import { readsAsPrompt } from "../../definitions/names.ts";
import { parseAt, type Parsed } from "../../definitions/parse.ts";
import { isInside, readText } from "../files.ts";
import type { Candidate } from "./candidates.ts";
import { toPosix } from "./tree.ts";

interface Scan {
  /** The folder that paths are given from. */
  readonly root: string;
  /** The folder that holds all that was named, which is the same from any working directory. */
  readonly top: string;
  /** The folder outside which no definition may read, and the files in it. */
  readonly tree: string;
  readonly files: readonly string[];
  readonly home: string | null;
}

interface ReadDefinitions {
  readonly definitions: Definition[];
  readonly skipped: Skipped[];
  /** The faults of skipped files that were meant as definitions. */
  readonly unparsable: Defect[];
}

/** Files that bring in others come first, so that those are not also read as definitions of their own. */
const BRINGS_OTHERS = /\.(?:jsonc?|ya?ml|roomodes)$/i;
const AGENT_FRONTMATTER = /^(?:description|tools|skills|rules|domains|claimed_domains|domain_tags):/im;

const PROMPT_KEY =
  /(?:^|[{,])[ \t]{0,8}"?(?:system_prompt|instructions|prompt|developer_instructions)"? ?[:=]/m;

export function readCandidates(candidates: readonly Candidate[], scan: Scan): ReadDefinitions {
  const borrowed = new Set<string>();
  const results = new Map<Candidate, Parsed>();
  const early = candidates.filter((candidate) => BRINGS_OTHERS.test(candidate.path));
  for (const candidate of new Set([...early, ...candidates])) {
    const isPartOfAnother = borrowed.has(candidate.path) && candidate.place.host !== "agents-md";
    if (!isPartOfAnother) results.set(candidate, readCandidate(candidate, scan, borrowed));
  }

  // A collection sorted into folders is searched to any depth, where nothing nearer is an agent.
  const hasNearAgents = [...results].some(([{ likelihood }, { definitions }]) =>
    likelihood !== "deep" && definitions.some((definition) => definition.kind === "agent")
  );
  const contents: ReadDefinitions = { definitions: [], skipped: [], unparsable: [] };
  for (const candidate of candidates) {
    const { definitions, reason, fault }: Parsed = results.get(candidate) ??
      { definitions: [], reason: null };
    if (fault !== undefined) contents.unparsable.push(fault);
    const path = toPosix(relative(scan.root, candidate.path));
    if (candidate.likelihood !== "deep" && reason !== null) contents.skipped.push({ path, reason });
    else if (candidate.likelihood === "deep" && hasNearAgents && definitions.length > 0) {
      contents.skipped.push({
        path,
        reason: "it lies in a subfolder that no host reads: add -r to check it",
      });
    } else for (const definition of definitions) contents.definitions.push(definition);
  }
  return contents;
}

function readCandidate(candidate: Candidate, scan: Scan, borrowed: Set<string>): Parsed {
  let text: string;
  try {
    if (candidate.refusal !== undefined) throw new MusterError(candidate.refusal);
    refuseDisguisedLink(candidate.path, scan.tree);
    text = readText(candidate.path, LIMITS.definitionBytes);
    if (!showsItself(candidate, text)) throw new MusterError("it does not read as an agent's prompt");
  } catch (error) {
    return { definitions: [], reason: causeOf(error) };
  }
  const path = toPosix(relative(scan.root, candidate.path));
  const neighbours = neighboursOf(candidate.path, scan, borrowed);
  const file = {
    path,
    text,
    folderName: basename(dirname(candidate.path)),
    scope: scopeOf(candidate, scan),
    neighbours,
  };
  const parsed = parseAt(candidate.place, file, candidate.plugin);
  if (parsed.fault !== undefined && !isMeantAsDefinition(candidate, text)) {
    return { definitions: [], reason: parsed.reason };
  }
  const publishedIn = packageOf(candidate, scan);
  return { ...parsed, definitions: parsed.definitions.map((definition) => ({ ...definition, publishedIn })) };
}

/** The plugins that a user has installed load together. Those that a repository publishes need not. */
function packageOf({ path, place, plugin }: Candidate, { root }: Scan): string | undefined {
  if (!place.isPortable || path.includes("/.claude/plugins/")) return undefined;
  const folder = plugin ?? (place.kind === "skill" ? /^(.*)\/skills\//.exec(path)?.[1] : undefined);
  return folder && toPosix(relative(root, folder));
}

/** A broken data file that no host claims may be anything, such as a template. */
function isMeantAsDefinition({ likelihood }: Candidate, text: string): boolean {
  return likelihood === undefined || (likelihood === "expected" && PROMPT_KEY.test(text));
}

/** Whether a file that lies among others gives enough sign of being an agent. */
function showsItself({ likelihood, place }: Candidate, text: string): boolean {
  if (likelihood === undefined || likelihood === "expected" || place === GENERIC_DATA) return true;
  if (place === LOOSE_CODEX) return text.includes("developer_instructions");
  const end = text.startsWith("---") ? text.indexOf("\n---") : -1;
  const head = text.slice(0, Math.max(end, 0));
  if (/^name:/im.test(head) && AGENT_FRONTMATTER.test(head)) return true;
  return likelihood === "possible" && readsAsPrompt(text.slice(end + 1));
}

/** A user's own definitions, and those of a project above the scanned folder, serve the whole tree. */
function scopeOf({ project }: Candidate, { top, home }: Scan): string {
  if (project === undefined || !isInside(top, project) || resolve(project) === home) return "";
  const inner = toPosix(relative(top, project));
  return inner === "" ? "" : `${inner}/`;
}

/** People link to definitions kept elsewhere. A link out to any other file could put a secret in a report. */
function refuseDisguisedLink(path: string, tree: string): void {
  if (!Deno.lstatSync(path).isSymlink) return;
  const target = Deno.realPathSync(path);
  const isProse = /\.mdc?$/i.test(target);
  if (!isProse && !isInside(Deno.realPathSync(tree), target) && extname(target) !== (extname(path) || null)) {
    throw new MusterError("it is a link to another kind of file outside the scanned tree");
  }
}

function neighboursOf(path: string, scan: Scan, borrowed: Set<string>): Neighbours {
  function read(reference: string, options?: { readonly isShared: boolean }): Passage {
    const target = resolve(dirname(path), reference);
    try {
      const isWithin = !reference.startsWith("~") && isInside(scan.tree, target) &&
        isInside(Deno.realPathSync(scan.tree), Deno.realPathSync(target));
      if (!isWithin) throw new MusterError("it lies outside the scanned tree");
      if (!Deno.statSync(target).isFile) throw new MusterError("it is not a regular file");
      const text = readText(target, LIMITS.definitionBytes);
      if (!options?.isShared) borrowed.add(toPosix(target));
      return { text, path: toPosix(relative(scan.root, target)), line: 1, keepsLines: true };
    } catch (error) {
      throw new MusterError(causeOf(error), { cause: error });
    }
  }

  function readAll(folder: string): Passage[] {
    const start = toPosix(resolve(dirname(path), folder));
    return scan.files.filter((file) => file === start || file.startsWith(`${start}/`)).flatMap((file) => {
      try {
        return [read(file)];
      } catch {
        // It is still a candidate of its own, and is reported as that.
        return [];
      }
    });
  }

  return { read, readAll };
}
