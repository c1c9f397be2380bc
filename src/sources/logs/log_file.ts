import type { Bookmark } from "../../evidence/bookmark.ts";
import type { Checkout } from "../git/checkout.ts";

/** A file that may hold a log. */
export interface LogFile {
  /** Absolute, or "-" for standard input. */
  readonly path: string;
  /** As reports cite it. */
  readonly shown: string;
  readonly size: number;
  readonly modifiedAt: number;
  /** Read only for its evidence: a subagent's file beside a parent that the user named. */
  readonly isCompanion?: boolean;
  /** The user named it, and so is told even if it is only empty. */
  readonly isNamed?: boolean;
  /** Who ran the session, where a checkpoint says. */
  readonly person?: string | undefined;
  /** Set where git holds the log. `path` is then only its name. */
  readonly checkpoint?: CheckpointLog;
  readonly gap?: UnreadLines;
  /** Set where a sync has stored all that comes before it. */
  readonly bookmark?: FileBookmark | undefined;
  /** Known only of a log that has not changed since it was read: its last record's time, or Infinity for none. */
  readonly endedAt?: number | undefined;
}

export interface FileBookmark extends Bookmark {
  /** The lines between the log's start and the background. */
  readonly gap: UnreadLines;
  readonly size: number;
  /** A hash of the bytes before the gap, and of its last ones. */
  readonly edgeHash: string;
}

/** Whole lines of a file that are left unread. */
export interface UnreadLines {
  /** A half-open range of bytes. */
  readonly start: number;
  readonly end: number;
  readonly lines: number;
  readonly lastLine: number;
}

/** A log that the Entire CLI stored in git. Plain data, from which a worker can read it. */
export interface CheckpointLog {
  readonly checkout: Checkout;
  /** The environment that git runs in. */
  readonly variables: Readonly<Record<string, string>>;
  /** Its blobs, in order. */
  readonly chunks: readonly string[];
  /** Whether they are parts that may overlap, so that a line which comes again is left out. */
  readonly mayOverlap: boolean;
  readonly session: string;
  /** The name of a subagent's log. `session` is then its parent's. */
  readonly subagent: string | undefined;
}

/** Most logs name their session this early. */
export const FIRST_RECORD_LENGTH = 2_000;

/** The sources that are read for their evidence, and get no report of their own. */
export function companionSources(files: readonly LogFile[]): ReadonlySet<string> {
  return new Set(files.filter(({ isCompanion }) => isCompanion).map(({ shown }) => shown));
}
