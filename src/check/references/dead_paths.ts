import { unique } from "../../base/collections.ts";
import type { Definition } from "../../definitions/definition.ts";
import { type DeadReference, locationOf, whenOf } from "./dead_reference.ts";
import { lineOf, type Mention } from "./mentions.ts";
import {
  filesToTrace,
  fixedFolder,
  formerPath,
  isGlob,
  lookalikeOf,
  mayBeUnlisted,
  removalOf,
  rewritten,
  type Unresolved,
} from "./paths.ts";
import {
  foldersAbove,
  nameOf,
  parentOf,
  PathIndex,
  type Project,
  type ProjectHistory,
  type Removal,
} from "./project.ts";
import { type Assertion, assertionOf, isAsserted, isPlaceholder } from "./wording.ts";

export interface DoubtfulPath {
  readonly definition: Definition;
  /** The file that mentions it. */
  readonly home: string;
  readonly mention: Mention;
  readonly unresolved: Unresolved;
  /** Whether its text speaks of this project. */
  readonly isLocal: boolean;
  /** Whether it is part of a drawing whose other entries are nearly all there. */
  readonly isFaithful: boolean;
}

interface Suspect extends DoubtfulPath {
  /** What it was, where the project once had it. */
  readonly former: string | null;
  /** Whether it may be a file that the program makes or looks for, and so is cleared if the code names it. */
  readonly mayBeRuntime: boolean;
}

interface DeadPath {
  readonly suspect: Suspect;
  readonly removal: Removal | null;
}

const RARE_NAME_LENGTH = 16;
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|c|cc|cpp|h|vue|svelte|ex|scala|dart|sh)$/;
const BUILD_FOLDER =
  /(?:^|\/)(?:node_modules|dist|build|target|out|coverage|generated|tmp|vendor|\.git|\.venv|\.next)(?:\/|$)/;
const BUILD_SCRIPT = /^build\/.*(?<!\.d)\.(?:ts|py|sh)$/;
const DEFINITION_FOLDER =
  /^\.(?:claude|cursor|agents|codex|gemini|github)\/(?:rules|agents|skills|commands|instructions)\/./;
/** Files that an agent looks for in any project, whether this one has them or not. */
const CUSTOMARY =
  /^(?:(?:AGENTS|CLAUDE|GEMINI|README|SKILL|CONTRIBUTING|CHANGELOG|TODO|PLAN)(?:\.local)?\.md|\.env.*|(?:index|main|mod|utils?|types|config)\.\w+|package(?:-lock)?\.json|.*\.lockb?|pnpm-lock\.yaml|requirements\.txt|setup\.py|\.\w+rules)$/i;

export async function deadPaths(
  doubtful: readonly DoubtfulPath[],
  project: Project,
  history: ProjectHistory | null,
): Promise<DeadReference[]> {
  if (doubtful.length === 0) return [];
  const removed = await history?.removedFiles() ?? new PathIndex([]);
  const suspects = doubtful.flatMap((each) => suspectOf(each, project, removed) ?? []);
  const formers = unique(suspects.flatMap(({ former }) => former ?? []));
  const traced = new Map(formers.map((former) => [former, filesToTrace(former, removed)]));
  const runtimeName = ({ unresolved }: Suspect): string => nameOf(unresolved.tail);
  const [removals = new Map(), inCode] = await Promise.all([
    history?.removalsOf([...traced.values()].flat()),
    history?.wordsInCode(unique(suspects.filter((each) => each.mayBeRuntime).map(runtimeName))),
  ]);
  const dead: DeadPath[] = [];
  for (const suspect of suspects) {
    const { former, mayBeRuntime } = suspect;
    const removal = former === null ? null : removalOf(former, traced.get(former)!, removals);
    if (mayBeRuntime && !removal?.movedTo && inCode?.has(runtimeName(suspect))) continue;
    if (await isLeftBehind(suspect, removal, history)) dead.push({ suspect, removal });
  }
  return describeAll(dead, project.files);
}

/** Some mentions count only if they were written before the file went. */
async function isLeftBehind(
  suspect: Suspect,
  removal: Removal | null,
  history: ProjectHistory | null,
): Promise<boolean> {
  const { mention, home, unresolved: { namesakes } } = suspect;
  const isOlder = async (text: string): Promise<boolean> =>
    removal !== null && await history!.heldBefore(removal.commit, home, text);
  // A path that is found deeper down may start at a package.
  if (
    namesakes.length > 0 && !(namesakes.includes(removal?.movedTo ?? "") && await isOlder(mention.written))
  ) {
    return false;
  }
  if (isFollowed(mention) || !isNoncommittal(suspect)) return true;
  // "Never edit it" and "add yours to it" were said of a file that was there. Output that was once committed is not.
  const isKept = Boolean(removal?.movedTo) || SOURCE_FILE.test(mention.target);
  return isKept && await isOlder(lineOf(mention).text);
}

/** Whether its words would fit as well if the file had never been there. A deep path is seldom made up. */
function isNoncommittal({ mention, unresolved: { tail }, isFaithful }: DoubtfulPath): boolean {
  const assertion = assertionOf(mention);
  return assertion === "open" || (assertion === "example" && !isFaithful && tail.split("/").length <= 2);
}

function isFollowed({ kind }: Mention): boolean {
  return kind === "link" || kind === "import";
}

/** What lay in a folder that is gone, or lies in one of a drawing, is told with that folder. */
function describeAll(dead: readonly DeadPath[], files: PathIndex): DeadReference[] {
  const gone = new Map(
    dead.filter(({ removal }) => removal?.movedTo === null).map((each) => [each.suspect.former, each]),
  );
  const drawnFolders = new Map<string, string>();
  return dead.map(({ suspect, removal }) => {
    const { mention: { kind, target }, former } = suspect;
    const reference = describe(suspect, removal, files);
    const folder = former === null || removal?.movedTo
      ? undefined
      : foldersAbove(former).map((path) => gone.get(path)).findLast(Boolean);
    const message = (kind === "drawn" && drawnFolders.get(parentOf(target))) ||
      (folder ? describe(folder.suspect, folder.removal, files) : reference).message;
    if (kind === "drawn") drawnFolders.set(target, message);
    return { ...reference, message };
  });
}

function suspectOf(doubtful: DoubtfulPath, project: Project, removed: PathIndex): Suspect | null {
  const { mention, unresolved, isLocal } = doubtful;
  const { tail } = unresolved;
  const isLink = isFollowed(mention);
  const former = formerPath(unresolved, removed, project.files);
  // A text from elsewhere may name, by chance, a usual file that the project once had.
  const isNoChance = former !== null && removed.hasFile(former) && tail.includes("/") &&
    nameOf(tail).length >= RARE_NAME_LENGTH;
  if (!isLocal && !isLink && !isNoChance && !isSkillsOwn(doubtful, project.files)) return null;
  if (former === null && (isPlaceholder(tail) || isGlob(tail) || mention.target.startsWith("/"))) return null;
  const isMeant = isLink
    ? isMeantLink(doubtful, former, project.files)
    : isMeantPath(doubtful, former, project.files);
  if (!isMeant || mayBeUnlisted(unresolved, project)) return null;
  if (!isLink && former !== null && project.isUnlisted(former)) return null;
  const isSurelyCommitted = former !== null && (SOURCE_FILE.test(tail) || tail.split("/").length > 2);
  return { ...doubtful, former, mayBeRuntime: !isLink && !isSurelyCommitted };
}

function isMeantLink(
  { mention, unresolved: { tail } }: DoubtfulPath,
  former: string | null,
  files: PathIndex,
): boolean {
  if (former !== null) return true;
  if (BUILD_FOLDER.test(tail)) return false;
  const assertion = assertionOf(mention);
  // "@types/node.js" and "@example.com" are no imports.
  if (mention.kind === "import") {
    return /\.(?:mdc?|txt)$/.test(tail) &&
      (assertion !== "example" || lineOf(mention).text[0] === "@");
  }
  if (isAsserted(assertion)) return true;
  // A made-up path seldom has the name of a real file.
  return tail.includes("/") && files.named(nameOf(tail)).length === 1 && !CUSTOMARY.test(nameOf(tail));
}

function isMeantPath(doubtful: DoubtfulPath, former: string | null, files: PathIndex): boolean {
  const { mention, unresolved: { tail, namesakes }, isFaithful } = doubtful;
  const isWord = !/\.\w+$|\/./.test(tail) && !isFaithful && !mention.written.endsWith("/");
  const isBuilt = BUILD_FOLDER.test(tail) && (former === null || !BUILD_SCRIPT.test(tail));
  if (isWord || CUSTOMARY.test(tail) || isBuilt) return false;
  if (namesakes.length > 0 && (former === null || !mayHaveMoved(doubtful))) return false;
  if (former === null) {
    return isAnchored(doubtful, files) && isSurelyMeant(doubtful, assertionOf(mention), files);
  }
  const assertion = assertionOf(mention);
  return assertion !== "no" && (assertion !== "example" || isFaithful || tail.includes("/"));
}

/** A text that names the folder in which a path is found means it to start there. */
function mayHaveMoved({ mention, unresolved: { tail, namesakes } }: DoubtfulPath): boolean {
  if (!tail.includes("/") || mention.kind === "drawn") return false;
  const folders = namesakes.slice(0, 10).map((path) => path.slice(0, -tail.length - 1));
  return !folders.some((folder) => mention.page.lines.some(({ text }) => text.includes(folder)));
}

/** Whether it would lie among the pages and scripts that come with its skill. */
function isSkillsOwn({ home, unresolved: { tail } }: DoubtfulPath, files: PathIndex): boolean {
  return home.endsWith("/SKILL.md") && /\/.*\.\w+$/.test(tail) &&
    (parentOf(tail) === "references" || files.has(`${parentOf(home)}/${parentOf(tail)}`));
}

/** Whether it would lie in a folder that the project has, or beside a file of nearly its name. */
function isAnchored(doubtful: DoubtfulPath, files: PathIndex): boolean {
  const { unresolved, isFaithful } = doubtful;
  const folder = parentOf(unresolved.tail);
  return isFaithful || isSkillsOwn(doubtful, files) || DEFINITION_FOLDER.test(unresolved.tail) ||
    lookalikeOf(unresolved, files) !== null ||
    (folder !== "" && unresolved.readings.some(({ path }) => files.has(parentOf(path))));
}

/** Whether a path that git knows nothing of is still no example. */
function isSurelyMeant(doubtful: DoubtfulPath, assertion: Assertion, files: PathIndex): boolean {
  const { mention: { kind, written }, unresolved, isFaithful } = doubtful;
  if (!isAsserted(assertion)) return false;
  if (kind === "drawn") return isFaithful && /^[\w./-]+$/.test(unresolved.tail);
  if (!/\.[a-z]{1,5}$|\/$/.test(written)) return false;
  if (kind === "argument") return /\.sh$/.test(written);
  const isDeepSource = SOURCE_FILE.test(written) && unresolved.tail.split("/").length > 2;
  return assertion === "read" || isSkillsOwn(doubtful, files) || isDeepSource ||
    (lookalikeOf(unresolved, files) !== null && !/^[A-Z]\w+\.js$/.test(written));
}

function describe(suspect: Suspect, removal: Removal | null, files: PathIndex): DeadReference {
  const { mention, unresolved, former, definition } = suspect;
  const location = locationOf(mention);
  // A bare name may have stood in many folders.
  const isBare = !removal?.movedTo && !unresolved.tail.includes("/") && mention.kind === "path" &&
    !unresolved.readings.some(({ path }) => path === former);
  const isEmptyGlob = isGlob(unresolved.tail) && former !== null &&
    files.endingWith(fixedFolder(unresolved.tail)).length > 0;
  const target = (isBare || isEmptyGlob ? null : former) ?? mention.target;
  const reference = {
    kind: mention.kind === "import" ? "import" : "path",
    target,
    definition,
    location,
  } as const;
  const when = whenOf(removal);
  if (isEmptyGlob) {
    const fate = removal?.movedTo ? `moved to ${removal.movedTo}` : "was removed";
    return { ...reference, message: `No file matches ${target} any more: ${former} ${fate}${when}` };
  }
  if (former === null || !removal?.movedTo) {
    if (mention.kind === "import" && files.has(unresolved.tail)) {
      return {
        ...reference,
        message: `${mention.target} is at the root, but an import starts at the folder of its own file`,
      };
    }
    const namesakes = files.named(nameOf(unresolved.tail));
    // Classes in different folders often share a name, however long it is.
    const isTelling = former === null || /\.mdc?$/.test(former) ||
      (nameOf(former).length >= RARE_NAME_LENGTH && !SOURCE_FILE.test(former));
    const meant = lookalikeOf(unresolved, files) ??
      (namesakes.length === 1 && isTelling ? namesakes[0] : null);
    const hint = meant ? ` (did you mean ${meant}?)` : "";
    return {
      ...reference,
      message: `${target} ${former === null ? "does not exist" : `was removed${when}`}${hint}`,
    };
  }
  const { movedTo } = removal;
  const to = rewritten(mention, unresolved, former, movedTo);
  // A drawing's folder is mentioned without the slash that it has in its line.
  const slash = mention.kind === "drawn" && location.quote.includes(`${mention.written}/`) ? "/" : "";
  const edit = to === null
    ? undefined
    : { path: location.path, line: location.line, from: mention.written + slash, to: to + slash };
  const [from, into] = unresolved.namesakes.length > 0 ? movedFolders(former, movedTo) : [former, movedTo];
  return { ...reference, edit, message: `${from} moved to ${into}${when}` };
}

/** The folders at the start of two paths that end alike, so that one move is told once. */
function movedFolders(former: string, movedTo: string): [string, string] {
  const inner = former.slice(former.indexOf("/") + 1);
  return movedTo.endsWith(`/${inner}`)
    ? [former.slice(0, -inner.length), movedTo.slice(0, -inner.length)]
    : [former, movedTo];
}
