import { hashText } from "../text/hash.ts";
import type { Call, Session } from "./session.ts";

/** Remembers the calls that it has seen, so that a resumed or forked log does not count them again. */
export class ReplayFilter {
  readonly #seen = new Set<number>();

  /** The sessions without the calls that an earlier one held. Parents claim their calls before subagents. */
  withoutReplays(sessions: readonly Session[]): Session[] {
    const ordered = sessions.toSorted((a, b) =>
      Number(a.parent !== null) - Number(b.parent !== null) || (a.endedAt ?? 0) - (b.endedAt ?? 0)
    );
    const kept = new Map(ordered.map((session) => [session, this.#filter(session)]));
    return sessions.map((session) => kept.get(session)!);
  }

  #filter(session: Session): Session {
    if (!session.capabilities.globalIds) return session;
    const keys = session.calls.map(keyOf);
    const isNew = keys.map((key) => !this.#seen.has(key));
    for (const key of keys) this.#seen.add(key);
    if (isNew.every(Boolean)) return session;

    // The new position of what stood before each old call.
    const positions = [0];
    for (const kept of isNew) positions.push(positions.at(-1)! + Number(kept));
    const firstNew = isNew.includes(true) ? isNew.indexOf(true) : isNew.length;
    const goal = session.events.findLastIndex(({ kind, position }) =>
      kind === "prompt" && position <= firstNew
    );
    const moved = <T extends { position: number }>(item: T): T => ({
      ...item,
      position: positions[item.position]!,
    });
    return {
      ...session,
      calls: session.calls.filter((_, index) => isNew[index]),
      replayedCalls: isNew.length - positions.at(-1)!,
      inheritedCalls: positions[session.inheritedCalls]!,
      events: session.events.filter(({ position }, index) =>
        index === goal || index > goal && position >= firstNew
      ).map(moved),
      usage: session.usage.filter(({ position }) => position >= firstNew).map(moved),
    };
  }
}

/** A fork rewrites timestamps, so they are no part of it. */
function keyOf(call: Call): number {
  return hashText(`${call.id} ${call.tool} ${call.inputHash}`);
}
