import { posix } from "node:path";
import { MusterError } from "../base/errors.ts";
import { sha256 } from "../crypto/digest.ts";
import { oneLine } from "../text/plain.ts";
import type { Defect, Definition, Passage } from "./definition.ts";
import { anchorGlob } from "./globs.ts";
import { hookCommands } from "./hooks.ts";
import type { DefinitionDraft, HostPlace, Neighbours, SourceFile } from "./host.ts";
import { LOOSE_CODEX } from "./hosts/codex.ts";
import { GENERIC_DATA, GENERIC_TEXT } from "./hosts/generic.ts";
import { findPlace, HOST_PLACES, LOOSE_PLACES } from "./hosts/hosts.ts";
import { schemaDefects } from "./schema.ts";
import { findSuppressions } from "./suppressions.ts";
import { SyntaxFault } from "./syntax/syntax_fault.ts";

/** The definitions in a file, or the reason why it has none. */
export interface Parsed {
  /** Those that the file holds. */
  readonly definitions: readonly Definition[];
  /** Why it holds none, where it looked as if it should. */
  readonly reason: string | null;
  /** Where the reason is that the file's syntax is broken. */
  readonly fault?: Defect;
}

const MAX_NAME_LENGTH = 200;
const EVERY_PLACE = [...HOST_PLACES, ...LOOSE_PLACES, LOOSE_CODEX, GENERIC_DATA, GENERIC_TEXT];

const NO_NEIGHBOURS: Neighbours = {
  read() {
    throw new MusterError("only the definition's own file is at hand");
  },
  readAll: () => [],
};

/** Parses one file's text, with LF line ends. Its path shows its host. No other file is read. */
export function parseDefinitions(path: string, text: string): Parsed {
  const found = findPlace(path, EVERY_PLACE);
  if (found === null) return { definitions: [], reason: "no host reads this kind of file" };
  const scope = found.place.isPortable ? "" : found.project;
  const folderName = posix.basename(posix.dirname(path));
  return parseAt(found.place, { path, text, folderName, scope, neighbours: NO_NEIGHBOURS });
}

/** Parses a file as the host of a place would. `plugin` is the folder of the plugin that it came in. */
export function parseAt(place: HostPlace, file: SourceFile, plugin?: string): Parsed {
  try {
    if (file.text.trim() === "") throw new MusterError("it is empty");
    if (file.text.includes("\0")) throw new MusterError("it is not text");
    return {
      definitions: place.read(file).map((draft) => complete(draft, place, file, plugin)),
      reason: null,
    };
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    const { message } = error;
    if (!(error instanceof SyntaxFault)) return { definitions: [], reason: message };
    return { definitions: [], reason: message, fault: error.asDefect(file.path, file.text) };
  }
}

function complete(
  draft: DefinitionDraft,
  place: HostPlace,
  file: SourceFile,
  plugin: string | undefined,
): Definition {
  const { host, kind } = place;
  const { body, skills = [], rules = [] } = draft;
  const routed = kind !== "rule";
  const borrowed = [...body, ...skills, ...rules].filter((passage) => passage.path !== file.path);
  const ownText = draft.entry === undefined ? file.text : serialise(draft.entry.value);
  const group = kind === "command" ? "skill" : kind;
  const pools = [host, ...place.alsoLoadedBy ?? []].map((each) => `${each}:${group}`);
  // Commands in subfolders, and the files of a collection, may share a name with those of another folder.
  const ownsFolder = kind === "command" || (place.isPortable && plugin === undefined);
  const folder = posix.dirname(kind === "skill" ? posix.dirname(file.path) : file.path);
  return {
    id: oneLine(draft.id ?? draft.name, MAX_NAME_LENGTH),
    name: oneLine(draft.name, MAX_NAME_LENGTH),
    title: draft.title ?? null,
    kind,
    host,
    source: (routed ? undefined : body[0]?.path) ?? file.path,
    line: draft.entry?.line ?? 1,
    digest: sha256([ownText, ...borrowed.map((passage) => passage.text)].join("\0")),
    routed,
    pools: routed && draft.isManual ? [] : pools,
    scope: file.scope,
    namespace: `${host}:${kind}:${ownsFolder ? folder : plugin ?? file.scope}`,
    withoutDescription: place.withoutDescription ?? "works",
    description: draft.description ?? null,
    body,
    skills,
    rules,
    declaredDomains: draft.declaredDomains ?? [],
    activation: draft.activation ?? (routed ? "on_request" : "always"),
    globs: globsOf(draft, file.scope, routed),
    defects: defectsOf(draft, place, file),
    suppressions: [file, ...borrowed.filter(isWholeFile)].flatMap(({ path, text }) =>
      findSuppressions(path, text)
    ),
    alsoFoundIn: [],
    isPortable: place.isPortable ?? false,
    canEdit: draft.canEdit,
    hooks: host === "claude-code" ? hookCommands(draft.fields?.get("hooks").entries() ?? []) : [],
  };
}

function globsOf({ globs = [] }: DefinitionDraft, scope: string, routed: boolean): string[] {
  if (globs.length > 0) return globs.map((glob) => anchorGlob(glob, scope));
  return routed || scope === "" ? [] : [`${scope}**`];
}

function defectsOf(
  { defects = [], faults = [], fields }: DefinitionDraft,
  place: HostPlace,
  file: SourceFile,
): Defect[] {
  const { path, text } = file;
  const misplaced = place.misplaced?.(file) ?? null;
  return [
    ...misplaced === null
      ? []
      : [{ kind: "place", message: misplaced, path, line: 1, quote: "", breaksLoading: true } as const],
    ...defects,
    ...faults.map(({ kind, ...fault }) => {
      const breaksLoading = place.fatalFaults?.includes(kind) ?? false;
      return { ...fault, path, breaksLoading, isForgiven: !breaksLoading && /^(?:colon|line)$/.test(kind) };
    }),
    ...place.schema && fields ? schemaDefects(place.schema, fields, text) : [],
  ].map((defect) => ({ ...defect, host: place.host }));
}

function isWholeFile(passage: Passage): boolean {
  return passage.line === 1;
}

function serialise(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    throw new MusterError("a YAML alias in it refers to itself");
  }
}
