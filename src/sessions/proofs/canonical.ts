/** What agentproofs signs of an entry: listed names in a fixed order, without nulls and nested objects. */
import { wordSet } from "../../base/collections.ts";
import { asObject, isObject, type JsonObject } from "../../base/json.ts";

const TOP = wordSet(
  `schema_version chain_id id sequence prev_hash hash_algorithm signature_algorithm key_id timestamp
  monotonic_time_ns agent_id session_id user_id host_id process_id event_type tool_invocation_id trace_id span_id`,
);

const SECTIONS: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  [
    "action",
    wordSet(
      `tool input_hash output_hash input_summary output_summary input_encrypted output_encrypted duration_ms
      success error_message`,
    ),
  ],
  [
    "context",
    wordSet(
      "working_dir namespace reason parent_event_id tags origin git_commit repo_dirty model_id model_version",
    ),
  ],
  ["compliance", wordSet("eu_ai_act_category data_categories retention_days redaction_level")],
]);

interface SignedView {
  /** The signed part alone. As compact JSON, it is the text that was hashed. */
  readonly signed: JsonObject;
  /** The names of what else the entry holds, which anyone could have added or changed. */
  readonly unsigned: readonly string[];
}

export function signedView(entry: JsonObject): SignedView {
  const unsigned = Object.keys(entry).filter((name) =>
    !TOP.has(name) && !SECTIONS.has(name) && name !== "hash" && name !== "signature"
  );
  const signed = signedMembers(entry, TOP, "", unsigned);
  for (const [section, known] of SECTIONS) {
    const value = entry[section];
    if (value === undefined || value === null) continue;
    if (!isObject(value)) unsigned.push(section);
    const members = asObject(value);
    for (const name in members) if (!known.has(name)) unsigned.push(`${section}.${name}`);
    signed[section] = signedMembers(members, known, `${section}.`, unsigned);
  }
  return { signed, unsigned };
}

function signedMembers(
  object: JsonObject,
  known: ReadonlySet<string>,
  prefix: string,
  unsigned: string[],
): Record<string, unknown> {
  const members: Record<string, unknown> = {};
  for (const name of known) {
    const value = object[name];
    if (value === undefined || value === null) continue;
    if (isObject(value)) unsigned.push(prefix + name);
    else if (!Array.isArray(value)) members[name] = value;
    else {
      if (holdsObject(value)) unsigned.push(`${prefix}${name}[]`);
      members[name] = signedItems(value);
    }
  }
  return members;
}

function holdsObject(items: readonly unknown[]): boolean {
  return items.some((item) => Array.isArray(item) ? holdsObject(item) : isObject(item));
}

function signedItems(items: readonly unknown[]): unknown[] {
  return items.filter((item) => item !== null && !isObject(item))
    .map((item) => Array.isArray(item) ? signedItems(item) : item);
}
