import { getOrAdd, groupBy, unique } from "../../base/collections.ts";
import { MusterError } from "../../base/errors.ts";
import type { Task } from "../../evidence/task.ts";
import { countLines } from "../../text/bounded.ts";
import { shortId } from "../../text/hash.ts";
import { counted } from "../../text/plain.ts";
import type { Row } from "./columns.ts";
import { delimitedRows } from "./delimited.ts";
import { startsAsJsonTable } from "./header.ts";
import { jsonRows } from "./json_rows.ts";
import { quoteCell, readDates, readDifficulties } from "./optional_columns.ts";
import { isBlank, parseResult, type Result } from "./values.ts";

interface OutcomeTable {
  /** One for each row. Trials are joined when they are scored. */
  readonly tasks: readonly Task[];
  readonly warnings: readonly string[];
  /** Why the tasks have no dates although the table has some. It matters only to a reading that goes by date. */
  readonly dateProblem: string | null;
}

/** Every row is held in memory, at over a kilobyte each. */
const MAX_LINES = 1_000_000;
const SUMMARY_WORD = /^(?:(?:grand |sub)?totals?|sum|average|mean):?$/i;

/**
 * Reads CSV, TSV, JSON Lines or a JSON array of outcomes. A result that cannot be read refuses the whole table,
 * with its line, because leaving rows out would change the ranking.
 */
export function parseOutcomeTable(text: string, source: string): OutcomeTable {
  if (countLines(text) > MAX_LINES) {
    throw new MusterError(`it is longer than the limit of ${counted(MAX_LINES, "line")}`);
  }
  const read = startsAsJsonTable(text) ? jsonRows(text) : delimitedRows(text);
  const warnings = [...read.warnings];
  const rows = read.rows.filter((row) => isOutcome(row, warnings));
  if (rows.length === 0) throw new MusterError("it has a header but no rows");
  const dates = readDates(rows);
  const difficulties = readDifficulties(rows);
  if (difficulties.problem !== null) warnings.push(`difficulty is not weighed: ${difficulties.problem}`);
  // Spreadsheets change the case of what is typed, so a name keeps the spelling that it first had.
  const spellings = new Map<string, string>();
  const spelt = (name: string): string => getOrAdd(spellings, name.toLowerCase(), () => name);
  const tasks = rows.map((row): Task => ({
    id: shortId(`${source}\n${row.line}`),
    origin: "table",
    agent: spelt(row.agent!),
    host: null,
    model: isBlank(row.model) ? null : spelt(row.model),
    version: isBlank(row.version) ? null : row.version,
    project: isBlank(row.project) ? null : row.project,
    session: null,
    parentTask: null,
    source,
    line: row.line,
    goal: row.task!,
    domain: isBlank(row.domain) ? null : row.domain.toLowerCase(),
    startedAt: null,
    endedAt: dates.values.get(row.date ?? "") ?? null,
    cause: "recorded",
    reason: "As the table records it.",
    confidence: 1,
    difficulty: difficulties.values.get(row.difficulty ?? "") ?? null,
    work: null,
    evidence: [],
    ...resultOf(row),
  }));
  return { tasks, warnings: [...warnings, ...lookAlikes(tasks)], dateProblem: dates.problem };
}

/** A stray full stop or space splits one agent's record in two. */
function lookAlikes(tasks: readonly Task[]): string[] {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]|[.,;:]$/g, "");
  return [...groupBy(unique(tasks.map(({ agent }) => agent)), bare).values()]
    .filter((names) => names.length > 1)
    .map(([a, b]) => `"${a}" and "${b}" count as two agents: spell them alike if they are one`);
}

/** False for a blank row, a note and a row of totals. Throws for a result that belongs to nobody. */
function isOutcome(row: Row, warnings: string[]): boolean {
  const { agent, task, passed, outcome, line } = row;
  const hasResult = passed !== undefined || outcome !== undefined;
  const isSummary = SUMMARY_WORD.test(agent ?? task ?? "") ||
    (SUMMARY_WORD.test(task ?? "") && parseResult(passed) === null);
  if (agent !== undefined && task !== undefined && !isSummary) return true;
  if (Object.keys(row).length === 1) return false;
  if (hasResult && !isSummary && (agent ?? task) !== undefined) {
    throw new MusterError(
      `line ${line} has no ${agent === undefined ? "agent" : "task"}: fill it in on every row`,
    );
  }
  warnings.push(`line ${line} is a note or a total, and was left out`);
  return false;
}

function resultOf(row: Row): Result {
  const [passed, outcome] = (["passed", "outcome"] as const).map((column) => {
    const result = parseResult(row[column]);
    if (result !== null) return result;
    throw new MusterError(
      `${quoteCell(row, column)}: write 1, 0, true, false, passed, failed, partial, abandoned or unknown`,
    );
  }) as [Result, Result];
  if (isBlank(row.outcome)) return passed;
  if (passed.outcome !== "unknown" && (passed.outcome === "passed") !== (outcome.outcome === "passed")) {
    throw new MusterError(`${quoteCell(row, "passed")} but "${row.outcome}" under outcome: make them agree`);
  }
  return outcome;
}
