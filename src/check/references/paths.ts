/** Resolves a mentioned path against the project's files, and against those that it once had. */
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { globMatcher } from "../../definitions/globs.ts";
import { lineOf, type Mention } from "./mentions.ts";
import { foldersAbove, nameOf, parentOf, type PathIndex, type Project, type Removal } from "./project.ts";

/** A mentioned path that is in none of the places where its reader would look first. */
export interface Unresolved {
  /** The path without `./` or `../` before it. */
  readonly tail: string;
  /** Each folder that it may start from, and what it would be from there. Nearest first. */
  readonly readings: readonly { readonly base: string; readonly path: string }[];
  /** The files and folders that end as it does. */
  readonly namesakes: readonly string[];
}

const MODULE_ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".py", ".rs", ".go", ".md"];
/** The name of a library is the end of the path of its copy. */
const OTHERS_CODE = /(?:^|\/)(?:vendor|third[-_]party|node_modules|site-packages|testdata|fixtures)\//;
const TWIN_ENDINGS = [["yml", "yaml"], ["json", "jsonc"], ["md", "mdc", "mdx"], [
  "js",
  "mjs",
  "cjs",
  "ts",
  "mts",
  "tsx",
]];

/** `homes` are the paths of the file that mentions it: a link's, and its target's. Null: it is nobody's to judge. */
export function resolvePath(
  mention: Mention,
  homes: readonly string[],
  files: PathIndex,
): Unresolved | "found" | null {
  const { kind, target } = mention;
  const isRooted = target.startsWith("/");
  if (/^[~@]/.test(target) || (isRooted && !/\.\w+$/.test(target))) return null;
  const written = target.replace(/^\/|(?:\/\*{1,2})*\/?$/g, "");
  const tail = written.replace(/^(?:\.{1,2}\/)+/, "");
  if (/^\.*$/.test(tail)) return null;
  const isFromFile = kind === "link"
    ? written.startsWith("..")
    : kind === "import" && /\.(?:mdc?|txt)$/.test(tail);
  const folders = isRooted ? [""] : unique(
    isFromFile ? homes.map(parentOf) : [...headingFolders(mention, files), ...homes.flatMap(foldersAbove)],
  );
  const readings = folders.map((base) => ({ base, path: posix.join(base, written) }))
    .filter(({ path }) => !path.startsWith(".."));
  if (readings.length === 0) return null;
  // What lies under a link or a submodule is not listed.
  const isThere = (path: string): boolean =>
    files.has(path) || foldersAbove(path).some((folder) => files.hasFile(folder));
  if (readings.some(({ path }) => isThere(path))) return "found";
  if (kind === "link" || kind === "import") return { tail, readings, namesakes: [] };
  if (isGlob(tail)) return firstMatch(tail, files) === null ? { tail, readings, namesakes: [] } : "found";
  // An import statement leaves the ending out, or names the file that the compiler will make.
  const stem = tail.includes("/") ? tail.replace(/\.js$/, "") : tail;
  const isModule = !/\.\w+$/.test(stem) &&
    MODULE_ENDINGS.some((ending) => files.endingWith(stem + ending).length > 0);
  if (isModule) return "found";
  // An item of a folder's own list is not the file of the same name elsewhere.
  const [section] = lineOf(mention).text.startsWith(`\`${written}\``, 2)
    ? headingFolders(mention, files)
    : [];
  const namesakes = files.endingWith(tail).filter((path) =>
    section === undefined || path.startsWith(`${section}/`)
  );
  return { tail, readings, namesakes };
}

/** "### Storage (`src/store/`)" is where the paths of its section start. */
function headingFolders({ kind, page: { lines }, heading, index }: Mention, files: PathIndex): string[] {
  if (kind !== "path" || heading === index) return [];
  const folder = /`(?:\.\/)?([\w./-]+)\/`/.exec(lines[heading]?.text.slice(0, 300) ?? "")?.[1];
  return folder !== undefined && files.has(folder) ? [folder] : [];
}

export function isGlob(path: string): boolean {
  return /\*|\{.*,/.test(path);
}

/** The folders of a glob before its first wildcard. */
export function fixedFolder(glob: string): string {
  return parentOf(glob.replace(/[*?{[].*/, ""));
}

/** A file that a glob matches at any depth. Undefined where it is too wild to try. */
function firstMatch(glob: string, files: PathIndex): string | null | undefined {
  const literal = glob.replace(/\{[^{}]*\}|\[[^[\]]*\]/g, "*").split(/\/?[*?]+\/?/)
    .reduce((a, b) => b.length > a.length ? b : a);
  const matches = globMatcher(`**/${glob}{,/**}`);
  return matches ? files.all.find((path) => path.includes(literal) && matches(path)) ?? null : undefined;
}

/** The file or folder that was meant, among those that the project once had. */
export function formerPath(
  { tail, readings, namesakes }: Unresolved,
  removed: PathIndex,
  files: PathIndex,
): string | null {
  if (isGlob(tail)) {
    const fixed = fixedFolder(tail);
    if (fixed === "") return null;
    const isGone = files.endingWith(fixed).length === 0;
    return (isGone ? removed.endingWith(fixed)[0] : firstMatch(tail, removed)) ?? null;
  }
  const exact = readings.find(({ path }) => removed.has(path))?.path;
  if (exact !== undefined || namesakes.length > 0) return exact ?? null;
  return removed.endingWith(tail).find((path) => !files.has(path) && !OTHERS_CODE.test(path)) ?? null;
}

/** A file beside the place of a missing one, with its name in another letter case or with a like ending. */
export function lookalikeOf({ readings }: Unresolved, files: PathIndex): string | null {
  for (const { path } of readings) {
    const [, stem = path, ending = ""] = /^(.*\.)(\w+)$/.exec(path) ?? [];
    for (const other of TWIN_ENDINGS.find((endings) => endings.includes(ending)) ?? [ending]) {
      const wanted = (stem + other).toLowerCase();
      const found = files.named(nameOf(wanted)).find((each) => each.toLowerCase() === wanted);
      if (found !== undefined) return found;
    }
  }
  return null;
}

/** Whether it is build output, a local file or the like, as far as it can be told where it starts. */
export function mayBeUnlisted({ tail, readings, namesakes }: Unresolved, project: Project): boolean {
  const first = tail.split("/", 1).join("");
  const anchored = readings.filter(({ base }) => project.files.has(posix.join(base, first)));
  const likely = anchored.length > 0 ? anchored : [readings[0]!, readings.at(-1)!];
  const inPackages = tail.includes("/") && namesakes.length === 0
    ? project.files.endingWith(parentOf(tail)).slice(0, 5)
    : [];
  if (
    inPackages.some((folder) =>
      folder.endsWith(`/${parentOf(tail)}`) && project.isUnlisted(`${folder}/${nameOf(tail)}`)
    )
  ) return true;
  // A host's folder is often ignored as a whole, and its files added by force.
  return likely.some(({ base, path }) =>
    project.isUnlisted(path) && (base === "" || !project.isUnlisted(posix.join(base, "any-file")))
  );
}

const FILES_TRACED = 8;

/** The files whose fate tells that of a former file or folder. */
export function filesToTrace(former: string, removed: PathIndex): string[] {
  if (removed.hasFile(former)) return [former];
  return removed.all.filter((path) => path.startsWith(`${former}/`)).slice(0, FILES_TRACED);
}

/** A folder has moved if most of its last files went to one place. */
export function removalOf(
  former: string,
  traced: readonly string[],
  removals: ReadonlyMap<string, Removal>,
): Removal | null {
  const last = removals.get(traced[0] ?? "");
  if (last === undefined) return null;
  const together = traced.filter((path) => removals.get(path)?.commit === last.commit);
  const homes = together.map((path) => {
    const [inner, movedTo] = [path.slice(former.length), removals.get(path)!.movedTo];
    return movedTo?.endsWith(inner) ? movedTo.slice(0, movedTo.length - inner.length) : null;
  });
  const home = homes.find((each) => homes.filter((other) => other === each).length > homes.length / 2);
  return { commit: last.commit, movedTo: home || null };
}

/** The mention as it should be written now, from the folder that it started from. Null where that is not sure. */
export function rewritten(
  mention: Mention,
  { readings }: Unresolved,
  former: string,
  movedTo: string,
): string | null {
  const { kind, written, target } = mention;
  if (kind === "drawn") {
    return parentOf(former) === parentOf(movedTo) && written === nameOf(former) ? nameOf(movedTo) : null;
  }
  if (written !== target || isGlob(written) || /[^\w./@+-]/.test(movedTo)) return null;
  const slash = written.endsWith("/") ? "/" : "";
  const base = readings.find(({ path }) => path === former)?.base;
  if (base === undefined) return null;
  if (written.startsWith("/")) return `/${movedTo}${slash}`;
  const route = posix.relative(`/${base}`, `/${movedTo}`);
  // In prose, a path from the root is plainer than one that climbs.
  if (route.startsWith("..") && kind !== "link" && kind !== "import") return movedTo + slash;
  return (written.startsWith("./") && !route.startsWith("..") ? "./" : "") + route + slash;
}
