/** What one sync leaves for the next about git, so that with nothing new no git is run. */
import { shortId } from "../../text/hash.ts";
import type { Context } from "../context.ts";
import { gitSettings } from "../settings/settings.ts";
import { namedCheckouts, stampOf } from "./clone.ts";

/** Raised with any change to the rules of fate, or one to this shape that an old memory does not fit: every fate is then found again. */
const VERSION = 2;
const LARGEST_MEMORY = 60_000;

/** One repository, as it was when its tasks' fates were last found. */
export interface RepositoryMemory {
  /** As the privacy mode stores it. It changes with the remote. */
  readonly name: string;
  /** The git directory and the stamp of each clone. `hashes_only` keeps a directory only as a hash. */
  readonly clones: readonly (readonly [directory: string, stamp: string])[];
  /** Whether sessions of unknown repository have been held against it. */
  readonly wasNamed: boolean;
  /** The default branch's tip. */
  readonly tip: string;
  /** The time of the newest commit on any branch, in epoch milliseconds. */
  readonly newest: number;
  /** The earliest moment at which time alone changes a fate. */
  readonly due: number | null;
  /** Whether the clock brings that moment, as it does where there is no remote to hear from. */
  readonly goesByClock: boolean;
  /** Kept until a command that it bears on has warned of it. */
  readonly staleness?: Staleness | undefined;
}

/** A clone that ends too early to decide some fates. In epoch milliseconds. */
export interface Staleness {
  readonly knownUntil: number;
  /** When the first of those fates was due, and when the last of their tasks ended. */
  readonly firstDue: number;
  readonly lastEnd: number;
}

/** Whether a fresher clone could change what is said of the time that the command asks about. */
export function bearsOn(staleness: Staleness | undefined, { period }: Context): staleness is Staleness {
  if (staleness === undefined) return false;
  return period === undefined || staleness.lastEnd >= period.from && staleness.firstDue < period.until;
}

export interface GitMemory {
  /** A digest of the rules and the settings. */
  readonly basis: string;
  readonly repositories: readonly RepositoryMemory[];
}

/** The memory as the ledger's cache holds it. */
export interface SyncMemory extends GitMemory {
  /** The last page whose tasks git has been asked about. */
  readonly page: number;
  /** Tasks have been stored since, or git could not answer for some. */
  readonly isBehind: boolean;
}

/** As many as one value of the store holds. The others are found again whenever something changes. */
export function fitted(repositories: readonly RepositoryMemory[]): RepositoryMemory[] {
  let room = LARGEST_MEMORY;
  return repositories.toSorted((a, b) => b.newest - a.newest).filter((each) =>
    (room -= 2 * JSON.stringify(each).length) > 0
  );
}

export function basisOf({ settings }: Context): string {
  const { keptAfterDays, folders } = gitSettings(settings);
  return shortId(JSON.stringify([VERSION, keptAfterDays, folders, settings.privacyMode]));
}

/**
 * Whether a fate may have changed though no log has, or a warning is owed. `conceal` is what the privacy mode does
 * to a path.
 */
export function hasGitMoved(
  memory: SyncMemory | null,
  context: Context,
  conceal: (path: string) => string,
): boolean {
  if (!gitSettings(context.settings).enabled) return false;
  if (memory?.basis !== basisOf(context) || memory.isBehind) return true;
  const named = new Map(namedCheckouts(context).map(({ commonDir }) => [conceal(commonDir), commonDir]));
  const asked = new Set(
    memory.repositories.flatMap(({ clones, wasNamed }) => wasNamed ? clones.map(([each]) => each) : []),
  );
  return named.keys().some((directory) => !asked.has(directory)) ||
    memory.repositories.some(({ clones, due, goesByClock, staleness }) =>
      clones.some(([directory, stamp]) => {
        const commonDir = named.get(directory) ?? directory;
        if (commonDir.startsWith("hash:")) return false;
        return bearsOn(staleness, context) ||
          goesByClock && due !== null && due <= context.environment.now() ||
          stampOf({ commonDir }) !== stamp;
      })
    );
}
