/** Reads each file of the definitions once, and sets aside what it mentions that the project has. */
import { count, getOrAdd, groupBy } from "../../base/collections.ts";
import type { Definition, Passage } from "../../definitions/definition.ts";
import type { DoubtfulPath } from "./dead_paths.ts";
import { lineOf, type Mention, mentionsIn, PageLines } from "./mentions.ts";
import { resolvePath } from "./paths.ts";
import type { PathIndex, Project } from "./project.ts";
import { type TaskCall, taskCalls, type Tasks, USUAL_TASKS } from "./tasks.ts";
import { isPlaceholder } from "./wording.ts";

/** One file of a definition, with what it mentions that was not found at once. */
export interface ReadPage {
  readonly definition: Definition;
  readonly path: string;
  readonly paths: readonly Omit<DoubtfulPath, "definition" | "isLocal" | "home">[];
  readonly calls: readonly { readonly mention: Mention; readonly call: TaskCall }[];
  readonly names: readonly Mention[];
  readonly identifiers: readonly Mention[];
  readonly facts: readonly Mention[];
  /** How many of its paths and tasks were found. */
  readonly found: number;
  /** Whether it speaks of this project, and not of projects in general as a skill from elsewhere does. */
  readonly isLocal: boolean;
}

export function readPages(definitions: readonly Definition[], project: Project, tasks: Tasks): ReadPage[] {
  return sourcesOf(definitions, project).map((source) => {
    const lines = new PageLines(source.passage);
    const page = readPage(source, lines, project, tasks);
    lines.release();
    return page;
  });
}

interface UnreadPage {
  readonly definition: Definition;
  readonly passage: Passage;
  /** Its paths in the project: the file's own, then those of links to it. */
  readonly homes: string[];
}

/** Each text once, however many links and imports lead to it. */
function sourcesOf(definitions: readonly Definition[], project: Project): UnreadPage[] {
  const all = definitions.flatMap((definition) =>
    [...definition.body, ...definition.copies ?? []].map((passage) => ({ definition, passage }))
  );
  const isOwn = ({ definition, passage }: (typeof all)[number]): number =>
    Number(passage.path === definition.source);
  const pages = new Map<string, UnreadPage>();
  for (const { definition, passage } of all.sort((a, b) => isOwn(b) - isOwn(a))) {
    const path = project.followLinks(passage.path);
    const [home, real] = [project.pathOf(passage.path), project.pathOf(path)];
    if (home === null || real === null) continue;
    const key = `${real}\n${passage.keepsLines && /\.mdc?$/.test(real) ? "" : passage.line}`;
    getOrAdd(pages, key, () => ({ definition, passage, homes: [real] })).homes.push(home);
  }
  return [...pages.values()];
}

const GROUPS: Partial<Record<Mention["kind"], string>> = {
  command: "command",
  identifier: "identifier",
  agent: "name",
  skill: "name",
  rule: "name",
  version: "fact",
  manager: "fact",
};

function readPage(
  { definition, homes }: UnreadPage,
  lines: PageLines,
  project: Project,
  tasks: Tasks,
): ReadPage {
  const hasImports = !definition.routed &&
    homes.some((home) => /(?:CLAUDE|GEMINI)(?:\.local)?\.md$/.test(home));
  const mentions = groupBy(
    mentionsIn(lines, hasImports),
    ({ kind }) => GROUPS[kind] ?? "path",
  );
  const resolved = withoutProjectName(mentions.get("path") ?? [], project.files)
    .map((mention) => ({ mention, result: resolvePath(mention, homes, project.files) }));
  const calls = (mentions.get("command") ?? []).flatMap((mention) =>
    taskCalls(mention.target).map((call) => ({ mention, call, isDefined: tasks.defines(call) }))
  );
  const isThere = ({ result }: (typeof resolved)[number]): boolean =>
    result === "found" || (result !== null && result.namesakes.length > 0);
  const drawings = groupBy(
    resolved.filter(({ mention }) => mention.kind === "drawn"),
    ({ mention }) => fenceOf(mention),
  );
  const faithful = new Set(
    [...drawings].filter(([, drawn]) => count(drawn, isThere) >= Math.max(3, 0.6 * drawn.length)).map((
      [fence],
    ) => fence),
  );

  // Any project has a README and a `test`, and a skill has its own files, so those show nothing.
  const telling = resolved.filter(({ mention: { kind, target }, result }) =>
    result !== null && kind !== "link" && /[^.]\/.*\.\w+$|\w\/\w.*\//.test(target) &&
    !isPlaceholder(target) &&
    !/^(?:\.\/)?(?:references?|rules|assets)\//.test(target)
  );
  const ownTasks = calls.filter(({ call }) => !USUAL_TASKS.has(call.name));
  const found = count(telling, isThere) + count(ownTasks, ({ isDefined }) => isDefined === true);
  const missing = telling.length - count(telling, isThere) +
    count(ownTasks, ({ isDefined }) => isDefined === false);
  const isProjectRule = !definition.routed && !/(?:^|\/)skills\//.test(homes[0]!);
  return {
    definition,
    path: homes[0]!,
    paths: resolved.flatMap(({ mention, result }) =>
      result === null || result === "found"
        ? []
        : [{ mention, unresolved: result, isFaithful: faithful.has(fenceOf(mention)) }]
    ),
    calls: calls.filter(({ isDefined }) => isDefined === false),
    names: mentions.get("name") ?? [],
    identifiers: mentions.get("identifier") ?? [],
    facts: mentions.get("fact") ?? [],
    found,
    isLocal: !definition.isPortable && (isProjectRule || missing < 3 || found >= missing / 2),
  };
}

function fenceOf(mention: Mention): unknown {
  return lineOf(mention).fence;
}

/** A drawing often has the project's own name at its top, which is no folder of it. */
function withoutProjectName(mentions: readonly Mention[], files: PathIndex): Mention[] {
  const tops = new Map<unknown, string>();
  for (const [fence, drawn] of groupBy(mentions.filter(({ kind }) => kind === "drawn"), fenceOf)) {
    const top = `${drawn[0]!.target}/`;
    const found = (cut: number): number =>
      count(drawn, ({ target }) => target.startsWith(top) && files.has(target.slice(cut)));
    if (found(top.length) > Math.max(1, found(0))) tops.set(fence, top);
  }
  return mentions.map((mention) => {
    const top = mention.kind === "drawn" ? tops.get(fenceOf(mention)) : undefined;
    const isUnderTop = top !== undefined && `${mention.target}/`.startsWith(top);
    return isUnderTop ? { ...mention, target: mention.target.slice(top.length) } : mention;
  });
}
