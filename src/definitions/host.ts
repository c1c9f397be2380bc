import type { Definition, DefinitionKind, Passage } from "./definition.ts";
import type { Schema } from "./schema.ts";
import type { Fields } from "./syntax/fields.ts";
import type { Fault } from "./syntax/recover.ts";

/** A file that may hold definitions. */
export interface SourceFile {
  /** Relative to the scanned root, with forward slashes. */
  readonly path: string;
  readonly text: string;
  /** The name of the folder that it lies in, which `path` lacks at the root. */
  readonly folderName: string;
  /** The folder of the project or package that it serves: see `Definition.scope`. */
  readonly scope: string;
  readonly neighbours: Neighbours;
}

/** The other files of the scanned tree. One that is read this way is part of the definition that asked. */
export interface Neighbours {
  /**
   * The file at a path relative to this one's folder. Throws a `MusterError` with the cause. One that `isShared`
   * may be a definition of its own as well.
   */
  read(reference: string, options?: { readonly isShared: boolean }): Passage;
  /** Every file under such a path. */
  readAll(folder: string): Passage[];
}

/** What a reader makes of a file. Whatever it leaves out takes a default. */
export interface DefinitionDraft extends
  Partial<
    Pick<
      Definition,
      | "id"
      | "title"
      | "description"
      | "skills"
      | "rules"
      | "declaredDomains"
      | "activation"
      | "globs"
      | "defects"
      | "canEdit"
    >
  > {
  readonly name: string;
  readonly body: readonly Passage[];
  /** Its own part of a file that holds several definitions. */
  readonly entry?: Fields;
  /** What its host's schema is held against. */
  readonly fields?: Fields;
  /** Faults in its frontmatter. */
  readonly faults?: readonly Fault[];
  /** Whether only a person can call it, so that its description competes with nothing. */
  readonly isManual?: boolean;
}

/** Throws a `MusterError` with the reason where the file holds no definition. */
export type Reader = (file: SourceFile) => DefinitionDraft[];

/** Where a host keeps one kind of definition, and how it reads them. */
export interface HostPlace {
  readonly host: string;
  readonly kind: DefinitionKind;
  /** Matches the end of a path, from a slash. What comes before the match is the project's folder. */
  readonly pattern: RegExp;
  readonly read: Reader;
  /** Other hosts that load it too. */
  readonly alsoLoadedBy?: readonly string[];
  /** Whether it is installed from here, and so serves any project under a namespace of its own. */
  readonly isPortable?: boolean;
  readonly withoutDescription?: Definition["withoutDescription"];
  /** Faults in frontmatter that make the host drop the definition or its fields. */
  readonly fatalFaults?: readonly Fault["kind"][];
  readonly schema?: Schema | undefined;
  /** Why the host does not find a file that matches, or null where it does. */
  misplaced?(file: SourceFile): string | null;
}

export const ANY_SYNTAX_FAULT: readonly Fault["kind"][] = ["colon", "line", "block", "fence"];
export const BROKEN_STRUCTURE: readonly Fault["kind"][] = ["block", "fence"];

/** A pattern for `Place`, from a glob in which `**` is any folders, `*` any name, and `{a,b}` a choice. */
export function at(...globs: string[]): RegExp {
  const sources = globs.map((glob) =>
    glob.replaceAll(".", "\\.")
      .replace(/\*\*\/|\*/g, (stars) => stars === "*" ? "[^/]*" : "(?:[^/]+/)*")
      .replaceAll("{", "(?:").replaceAll("}", ")").replaceAll(",", "|")
  );
  return new RegExp(`/(?:${sources.join("|")})$`, "i");
}
