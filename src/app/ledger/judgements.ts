/** A person's word on a task: one that no log holds, or a verdict on one that the rules have judged. */
import { MusterError } from "../../base/errors.ts";
import { classifyWork } from "../../domains/work/classify.ts";
import { type Fact, latestFact } from "../../evidence/facts.ts";
import { type Outcome, published } from "../../evidence/task.ts";
import type { Contents } from "../../ledger/contents.ts";
import { factDraft, statedEntry, type TaskEntry } from "../../ledger/entry.ts";
import type { Context } from "../../sources/context.ts";
import type { StoreOptions } from "../../sources/ledger/location.ts";
import { writing } from "../../sources/ledger/open.ts";
import { settledTasks } from "../../sources/ledger/read.ts";
import { projectRoot } from "../../sources/settings/find_config.ts";
import { shortId } from "../../text/hash.ts";
import { oneLine } from "../../text/plain.ts";

interface TaskLog extends StoreOptions {
  readonly goal: string;
  readonly outcome: Outcome;
  readonly agent?: string | undefined;
  readonly domain?: string | undefined;
  readonly model?: string | undefined;
}

interface Review extends StoreOptions {
  readonly verdict: "approved" | "rejected";
  readonly note?: string | undefined;
}

/** A task, and how many times it has been evaluated or reviewed. */
export type JudgedTask = Pick<TaskEntry, "task" | "revision">;

const SHOWN_MATCHES = 5;

export function logTask(context: Context, log: TaskLog): Promise<JudgedTask> {
  const { environment, settings } = context;
  const goal = oneLine(log.goal);
  if (goal === "") throw new MusterError("The goal is empty: say what the task was");
  const entry = statedEntry({
    id: shortId(crypto.randomUUID()),
    origin: "human",
    agent: oneLine(log.agent ?? "") || settings.agentId,
    model: oneLine(log.model ?? "") || null,
    project: projectRoot(environment.cwd),
    goal,
    domain: oneLine(log.domain ?? "").toLowerCase() ||
      classifyWork({ goal, files: [], commands: [] }, settings.config.domains),
    outcome: log.outcome,
    cause: "recorded",
    reason: `A person recorded it as ${log.outcome}.`,
    confidence: log.outcome === "unknown" ? 0 : 1,
  }, environment.now());
  return writing(context, log, async (writer) => {
    await writer.record([{ entry, evidence: [] }]);
    return writer.ledger.contents.tasks.get(entry.task.id)!.entry;
  });
}

/** Stores a person's verdict. `id` may be the start of an id. The same verdict twice adds nothing. */
export function reviewTask(context: Context, id: string, review: Review): Promise<JudgedTask> {
  return writing(context, review, async ({ ledger: { contents }, privacy, keyId, append }) => {
    const reviewsOf = (id: string): Fact[] =>
      contents.facts().filter(({ task, source }) => task === id && source === "review");
    await append(() => {
      const task = findTask(contents, id);
      const last = latestFact(reviewsOf(task), "verdict");
      // It replaces the last review even where that one's clock ran ahead.
      const time = new Date(Math.max(context.environment.now(), last ? Date.parse(last.time) + 1 : 0))
        .toISOString();
      const note = oneLine(review.note ?? "");
      const fact: Fact = {
        task,
        source: "review",
        kind: "verdict",
        result: review.verdict,
        time,
        reference: keyId,
        note,
      };
      const draft = privacy.draft(factDraft(fact));
      const said = latestFact([draft.entry.fact], "verdict")!;
      return last?.result === said.result && last.note === said.note ? [] : [draft];
    });
    const found = findTask(contents, id);
    const task = settledTasks(contents).find((each) => each.id === found)!;
    return {
      task: published(task),
      revision: contents.tasks.get(found)!.entry.revision + reviewsOf(found).length,
    };
  });
}

function findTask(contents: Contents, given: string): string {
  const id = contents.currentId(given);
  const start = id.trim().toLowerCase();
  const ids = contents.standingTasks().map(({ task }) => task.id);
  const matches = ids.includes(id)
    ? [id]
    : ids.filter((each) => start !== "" && each.toLowerCase().startsWith(start));
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) {
    throw new MusterError(`No task in the ledger has the id "${id}": muster tasks lists them`);
  }
  const shown = matches.slice(0, SHOWN_MATCHES).join(", ");
  throw new MusterError(`${matches.length} tasks have an id that starts with "${id}", such as ${shown}`);
}
