/** Makes a snapshot: scores and what they rest on, in a form that someone else can verify. */
import { join } from "node:path";
import { causeOf, MusterError } from "../../base/errors.ts";
import { LIMITS, overLimit } from "../../base/limits.ts";
import { VERSION } from "../../base/version.ts";
import { sha256 } from "../../crypto/digest.ts";
import { sealEnvelope } from "../../crypto/dsse.ts";
import { createSigner } from "../../crypto/ed25519.ts";
import { RULES_VERSION, type TaskSummary } from "../../evidence/task.ts";
import { signedHead } from "../../ledger/head.ts";
import { replaceFile } from "../../ledger/safe_files.ts";
import { scoredPart, type SnapshotProfile, snapshotProfiles } from "../../ledger/snapshot_scores.ts";
import { PAYLOAD_TYPE, type Predicate, statementOf } from "../../ledger/statement.ts";
import { groupNamer } from "../../rank/groups.ts";
import { type Scoring, SCORING_VERSION } from "../../rank/scoring.ts";
import { selectTasks } from "../../rank/select.ts";
import type { Context } from "../../sources/context.ts";
import { requireKey } from "../../sources/ledger/keys.ts";
import { NO_LEDGER, privacyOf, reading } from "../../sources/ledger/open.ts";
import { viewOf } from "../../sources/ledger/read.ts";
import { requireDataDir } from "../../sources/settings/settings.ts";
import { scoringFor, type TaskQuery } from "../rank/query.ts";
import { groupsNamed } from "../rank/weighed_record.ts";
import { subjectDefinitions } from "./definitions.ts";

interface SnapshotOptions extends Omit<TaskQuery, "from" | "sync" | "progress"> {
  /** Only this agent's profile. */
  readonly agent?: string | undefined;
  readonly sign?: boolean | undefined;
  readonly withTasks?: boolean | undefined;
  /** The definitions to name, in place of this project's and those that `test --record` stored. */
  readonly definitions?: readonly string[] | undefined;
}

export interface Snapshot {
  readonly id: string;
  /** A DSSE envelope, or the bare statement where it is not signed. */
  readonly text: string;
  readonly signed: boolean;
  readonly predicate: Predicate;
}

/** Throws where the ledger, its evidence included, does not verify. */
export async function createSnapshot(context: Context, options: SnapshotOptions): Promise<Snapshot> {
  const scoring = scoringFor(options, context);
  const view = await reading(context, options, async (ledger) => {
    await ledger.verifyEvidence();
    const heads = [...ledger.chains.values()].map(signedHead);
    return { heads, ...viewOf(ledger.contents, context, { project: scoring.project ?? undefined }) };
  });
  if (view === null || view.heads.length === 0) throw new MusterError(NO_LEDGER);
  const privacy = privacyOf(context);
  const { tasks, leftOut } = selectTasks(view.tasks, scoring);
  if (tasks.length === 0 && leftOut.older > 0) {
    context.environment.warn(
      `No task lies in the period; --period all takes in the ${leftOut.older} older ones`,
    );
  }
  // The filter names a project in the clear, so it is concealed as the tasks are.
  const project = scoring.project !== null && privacy.mode === "hashes_only"
    ? privacy.hashed(scoring.project)
    : null;
  const scored = tasks.map((task) => ({ ...scoredPart(task), project: project ?? task.project }));
  const settings: Scoring = { ...scoring, project: project ?? scoring.project };
  const signer = options.sign ? await createSigner(requireKey(context).seed) : null;
  const definitions = await subjectDefinitions(options.definitions, view.definitions, context);
  const agent = options.agent && await rowNamed(options.agent, tasks, settings, context);
  const predicate: Predicate = {
    createdAt: new Date(context.environment.now()).toISOString(),
    musterVersion: VERSION,
    rulesVersion: RULES_VERSION,
    scoringVersion: SCORING_VERSION,
    evaluator: signer?.publicKey.text ?? null,
    settings: { ...settings, privacyMode: privacy.mode, agent: agent ?? null },
    ledger: { heads: view.heads, tasks: view.tasks.length },
    profiles: narrowed(snapshotProfiles(scored, settings), agent, settings),
    definitions: definitions.map((scores) => privacy.definition(scores)),
    // Weights are relative to all of the selected tasks, so one agent's score needs the others' tasks too.
    ...options.withTasks && { tasks: scored },
  };
  const statement = statementOf(predicate);
  const body = new TextEncoder().encode(JSON.stringify(statement));
  // Base64 adds a third, and `verify` must be able to read the file.
  if (body.length > LIMITS.jsonDocumentBytes * 0.74) {
    throw new MusterError(`${overLimit("The snapshot", LIMITS.jsonDocumentBytes)}: shorten --period`);
  }
  const document = signer === null ? statement : await sealEnvelope(PAYLOAD_TYPE, body, signer);
  const id = `snap_${sha256(body).slice(0, 16)}`;
  return { id, text: JSON.stringify(document, null, 2) + "\n", signed: signer !== null, predicate };
}

/** Makes a snapshot, and keeps it in the data folder. */
export async function saveSnapshot(
  context: Context,
  options: SnapshotOptions,
): Promise<{ id: string; file: string; signed: boolean }> {
  const snapshot = await createSnapshot(context, options);
  return { id: snapshot.id, file: keepSnapshot(snapshot, context), signed: snapshot.signed };
}

/** Writes a snapshot into the data folder, and gives its path. */
export function keepSnapshot({ id, text }: Snapshot, { settings }: Context): string {
  const file = join(requireDataDir(settings), "snapshots", `${id}.json`);
  try {
    replaceFile(file, text);
  } catch (error) {
    throw new MusterError(`Cannot write ${file}: ${causeOf(error)}`, { cause: error });
  }
  return file;
}

/** A version may be named by a commit. */
async function rowNamed(
  name: string,
  tasks: readonly TaskSummary[],
  { by }: Scoring,
  context: Context,
): Promise<string> {
  if (by !== "version" || groupsNamed(name, tasks.map(groupNamer(tasks, by))).length > 0) return name;
  return await (await import("../rank/versions.ts")).versionAtCommit(name, tasks, context) ?? name;
}

function narrowed(all: SnapshotProfile[], agent: string | undefined, { by }: Scoring): SnapshotProfile[] {
  if (agent === undefined || all.length === 0) return all;
  const known = all.map((profile) => profile.agent);
  const names = groupsNamed(agent, known);
  if (names.length === 0) {
    throw new MusterError(
      `No task in the period has the ${by} "${agent}". There are: ${known.slice(0, 12).join(", ")}`,
    );
  }
  return all.filter((profile) => names.includes(profile.agent));
}
