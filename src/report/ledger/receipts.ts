/** What a command that wrote something says of it. */
import type { SigningIdentity } from "../../app/ledger/identity.ts";
import type { JudgedTask } from "../../app/ledger/judgements.ts";
import type { Snapshot } from "../../app/snapshot/create.ts";
import { counted, oneLine } from "../../text/plain.ts";
import { type Block, fields } from "../document.ts";
import { profileDetails } from "./verification.ts";

export function identityReceipt({ keyId, publicKey, keyFile, created }: SigningIdentity): Block {
  return fields(created ? "Made the evaluator's key." : "The evaluator's key is already there.", [
    ["id", keyId],
    ["public key", publicKey],
    ["private key", keyFile ?? "in MUSTER_SIGNING_KEY"],
  ]);
}

export function taskReceipt({ task, revision }: JudgedTask): Block {
  return fields(
    `Task ${task.id} is recorded as ${task.outcome}${revision > 1 ? `, in revision ${revision}` : ""}.`,
    [["agent", task.agent], ["goal", oneLine(task.goal, 100)], ["domain", task.domain ?? "unknown"]],
  );
}

export function snapshotReceipt({ signed, predicate }: Snapshot, file: string): Block {
  const { profiles, definitions, tasks, evaluator } = predicate;
  const parts = [
    counted(profiles.length, "profile"),
    counted(definitions.length, "definition"),
    ...tasks === undefined ? [] : [counted(tasks.length, "task")],
  ];
  return fields(`Wrote ${signed ? "a signed" : "an unsigned"} snapshot of ${parts.join(", ")}.`, [
    ["file", file],
    ...profileDetails(profiles),
    signed ? ["public key", evaluator ?? ""] : ["note", "only a snapshot made with --sign can be verified"],
  ]);
}
