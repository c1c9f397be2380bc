/** All of a session's tokens, whether or not a turn is part of a task. */
import { byText, groupBy, sum } from "../../base/collections.ts";
import { isoTime } from "../../base/time.ts";
import type { ReplyTokens, Session, SessionEvent } from "../../sessions/session.ts";
import { shortId } from "../../text/hash.ts";
import type { Usage } from "../task.ts";

/** The tokens of one turn, or of a few in a long session. */
export interface Spending {
  /** The same in a resumed or forked log that repeats the turn. */
  readonly id: string;
  /** When it ended: ISO 8601, in UTC. */
  readonly time: string | null;
  readonly usage: readonly Usage[];
}

/** Later turns are joined in ever larger runs, the same in every copy, so that a stored session stays small. */
const TURNS_APART = 40;

/** Where a count goes on from: a prompt of the session, and what a reading of all before it found. */
export interface SpendingStart {
  readonly prompt: SessionEvent;
  /** How many prompts come before it. */
  readonly turns: number;
  /** The earlier part of its run of turns. */
  readonly begun: Spending | null;
}

export function spendingOf(session: Session, start?: SpendingStart): Spending[] {
  return [...spendingByRun(session, start).values()];
}

/** What a count needs to go on from a later prompt. */
export function spendingStart(session: Session, prompt: SessionEvent, start?: SpendingStart): SpendingStart {
  const prompts = promptsOf(session);
  const turns = prompts.indexOf(prompt) + (start ? start.turns - prompts.indexOf(start.prompt) : 0);
  const usage = session.usage.filter((reply) => comesBefore(reply, prompt));
  return { prompt, turns, begun: spendingByRun({ ...session, usage }, start).get(runOf(turns)) ?? null };
}

function spendingByRun(session: Session, start: SpendingStart | undefined): Map<number, Spending> {
  const { calls, inheritedCalls, capabilities } = session;
  const prompts = promptsOf(session);
  const firstTurn = start ? prompts.indexOf(start.prompt) : -1;
  const unseenTurns = start ? start.turns - firstTurn : 0;
  let turn = -1;
  const turnOf = new Map<ReplyTokens, number>();
  for (const reply of session.usage) {
    while (!comesBefore(reply, prompts[turn + 1])) turn++;
    if (reply.position >= inheritedCalls && turn >= firstTurn) turnOf.set(reply, turn);
  }
  const runs = new Map(start?.begun ? [[runOf(start.turns), start.begun]] : []);
  for (const [run, replies] of groupBy(turnOf.keys(), (reply) => runOf(turnOf.get(reply)! + unseenTurns))) {
    const [first, last] = [replies[0]!, replies.at(-1)!];
    const [prompt, lastPrompt] = [prompts[turnOf.get(first)!], prompts[turnOf.get(last)!]];
    // A turn without an id or a call of its own is known by the call before it.
    const call = calls[prompt?.position ?? 0];
    const isOwn = call !== undefined && call.line < (prompts[turnOf.get(first)! + 1]?.line ?? Infinity);
    const mark = prompt?.id ?? (isOwn ? call : calls[(prompt?.position ?? 0) - 1])?.id;
    const origin = capabilities.globalIds && mark !== undefined ? mark : `${session.id} ${first.line}`;
    const time = Math.max(calls[last.position - 1]?.time ?? 0, lastPrompt?.time ?? 0) || session.endedAt;
    const begun = runs.get(run);
    runs.set(run, {
      id: begun?.id ??
        shortId([session.parent === null, origin, prompt?.text.slice(0, 100), first.input].join("\n")),
      time: isoTime(time),
      usage: usageByModel([...begun?.usage ?? [], ...replies]),
    });
  }
  return runs;
}

function runOf(turn: number): number {
  return turn < TURNS_APART ? turn : Math.floor(TURNS_APART * (1 + Math.log(turn / TURNS_APART) / 2));
}

export function promptsOf({ events }: Session): SessionEvent[] {
  return events.filter(({ kind }) => kind === "prompt");
}

interface Spender {
  readonly endedAt: string | null;
  readonly spending?: readonly Spending[];
}

/** A session's turns, with those that other logs of it hold from before or after its own. */
export function joinedSpending({ spending = [], endedAt }: Spender, copies: readonly Spender[]): Spending[] {
  const turns = new Map(spending.map((turn) => [turn.id, turn]));
  const start = spending[0]?.time ?? "";
  for (const turn of copies.flatMap((copy) => copy.spending ?? [])) {
    const isOutside = turn.time !== null && endedAt !== null && (turn.time < start || turn.time > endedAt);
    const own = turns.get(turn.id);
    if (own === undefined ? isOutside : tokensIn(turn.usage) > tokensIn(own.usage)) turns.set(turn.id, turn);
  }
  return [...turns.values()].sort((a, b) => byText(a.time ?? "", b.time ?? ""));
}

/** The sum for each model, in order of first use. */
export function usageByModel(parts: Iterable<Usage>): Usage[] {
  return [...groupBy(parts, ({ model }) => model)].map(([model, own]) => ({
    model,
    input: sum(own, ({ input }) => input),
    cacheRead: sum(own, ({ cacheRead }) => cacheRead),
    cacheWrite: sum(own, ({ cacheWrite }) => cacheWrite),
    output: sum(own, ({ output }) => output),
  }));
}

export function tokensIn(usage: readonly Usage[]): number {
  return sum(usage, ({ input, cacheRead, cacheWrite, output }) => input + cacheRead + cacheWrite + output);
}

/** A log may be saved on one line, where only the count of calls tells the order. */
export function comesBefore(
  { line, position }: ReplyTokens,
  prompt: SessionEvent | null | undefined,
): boolean {
  return !prompt || line < prompt.line || line === prompt.line && position < prompt.position;
}
