import { createHash } from "node:crypto";
import { causeOf, type Skipped } from "../../base/errors.ts";
import type { CustomRunner } from "../../evidence/runners/runner.ts";
import { runsVerification } from "../../evidence/runs/analyse_run.ts";
import type { Detail } from "../../sessions/builder.ts";
import { EmptyLog, LogReader } from "../../sessions/log_reader.ts";
import type { Session } from "../../sessions/session.ts";
import { checkpointBytes } from "../checkpoints/read_checkpoint.ts";
import { cloneOf } from "../git/clone.ts";
import { databaseAt, databaseChunks } from "./databases.ts";
import { collectPiledUpGarbage } from "./garbage.ts";
import type { LogFile } from "./log_file.ts";
import { chunksAround, decompressed, fileChunks, readerBeside } from "./read_bytes.ts";

export interface FamilyOptions {
  readonly detail: Detail;
  readonly withDigests?: boolean;
  readonly runners?: readonly CustomRunner[] | undefined;
  readonly stdin?: () => ReadableStream<Uint8Array>;
}

export interface Family {
  readonly sessions: readonly Session[];
  readonly skipped: readonly Skipped[];
  /** The SHA-256 of each file that was read whole, by `Session.source`. */
  readonly digests: ReadonlyMap<string, string>;
}

/** Reading never leaves the thread idle, so it must pause for signals and for the workers' results. */
const PAUSE_AFTER_BYTES = 8 * 1024 * 1024;
let bytesSincePause = 0;

/** Reads files that belong together. One that cannot be read is skipped, with its reason. */
export async function readFamily(files: readonly LogFile[], options: FamilyOptions): Promise<Family> {
  const sessions: Session[] = [];
  const skipped: Skipped[] = [];
  const digests = new Map<string, string>();
  for (const file of files) {
    const { path, shown, person, checkpoint } = file;
    const isStdin = path === "-";
    const reader = new LogReader({
      source: shown,
      identity: path,
      detail: options.detail,
      needsOutput: (command) => runsVerification(command, options.runners),
      readBeside: readerBeside(path),
      skipsTo: file.gap && file.bookmark?.background,
    });
    const digest = options.withDigests && !file.gap ? createHash("sha256") : null;
    try {
      for await (const chunk of decompressed(isStdin ? options.stdin?.() ?? [] : chunksOf(file))) {
        digest?.update(chunk);
        reader.push(chunk);
        if ((bytesSincePause += chunk.length) > PAUSE_AFTER_BYTES) {
          collectPiledUpGarbage();
          bytesSincePause = await new Promise((resolve) => setTimeout(resolve, 0, 0));
        }
      }
      const storedIn = checkpoint && cloneOf(checkpoint.checkout).name;
      for (const session of reader.finish()) {
        sessions.push(
          person || checkpoint
            ? { ...session, person, isCheckpoint: checkpoint !== undefined, storedIn }
            : session,
        );
      }
      if (digest) digests.set(shown, digest.digest("hex"));
    } catch (error) {
      if (file.isNamed || !(error instanceof EmptyLog)) skipped.push({ path: shown, reason: causeOf(error) });
    }
  }
  return { sessions, skipped, digests };
}

function chunksOf({ path, checkpoint, gap }: LogFile): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  if (checkpoint) return checkpointBytes(checkpoint);
  const database = databaseAt(path);
  return database ? databaseChunks(path, database) : gap ? chunksAround(path, gap) : fileChunks(path);
}
