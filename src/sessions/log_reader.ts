import { increment } from "../base/collections.ts";
import { MusterError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { shortId } from "../text/hash.ts";
import { type Detail, SessionBuilder } from "./builder.ts";
import type { LogFormat, ReadBeside, Reading, RecordReader } from "./format.ts";
import { FORMATS } from "./formats/formats.ts";
import { LineSplitter } from "./input/lines.ts";
import { RecordParser } from "./input/records.ts";
import type { Session, Unread } from "./session.ts";
import { type KeptBefore, TextBudget } from "./text_budget.ts";

interface LogOptions {
  /** The log's path, which citations carry. */
  readonly source: string;
  /** What tells this log from others, where it names no session. Default: `source`. */
  readonly identity?: string;
  readonly detail?: Detail;
  /** Whether a command's output may matter. A very large log keeps no other. */
  readonly needsOutput?: (command: string) => boolean;
  readonly readBeside?: ReadBeside;
  /** Where the lines before a prompt are left out. */
  readonly skipsTo?: KeptBefore | undefined;
}

const SAMPLE_RECORDS = 40;
const MOST_RECORDS_TO_RECOGNISE = 4_000;
const MOST_UNKNOWN_TYPES = 50;
const OF_A_CALL = /tool|function|call|result/i;
const NOTHING_UNREAD: Unread = { badLines: 0, unknownRecords: new Map() };

/** A log of a known format in which nothing has happened yet. Hosts leave many. */
export class EmptyLog extends MusterError {}

/** Reads one log from its bytes as they come, in whichever format its content shows. */
export class LogReader {
  readonly #builders: SessionBuilder[] = [];
  readonly #unknown = new Map<string, number>();
  readonly #budget: TextBudget;
  #sample: { record: JsonObject; line: number }[] = [];
  #records = 0;
  #line = 1;
  #open: { format: LogFormat; reader: RecordReader } | null = null;
  readonly #parser: RecordParser = new RecordParser((record, line) => this.#accept(record, line));
  readonly #splitter: LineSplitter = new LineSplitter({
    skim: (text, line) => this.#open?.reader.skim?.(text, line) ?? false,
    push: (text, line) => this.#parser.push(text, line),
  });

  constructor(private readonly options: LogOptions) {
    this.#budget = new TextBudget(options.needsOutput, options.skipsTo);
  }

  push(bytes: Uint8Array): void {
    this.#splitter.push(bytes);
  }

  /** The sessions, the file's main one first. Throws `MusterError` where nothing in the file was understood. */
  finish(): Session[] {
    this.#splitter.end();
    this.#parser.end();
    if (this.#open === null) this.#recognise();
    if (this.#open === null) throw this.#notALog();
    const { format, reader } = this.#open;
    reader.finish?.();
    // A host adds records of its own often. Any other format has a fixed set, as has a host's log with no calls.
    const onlyResembles = [...this.#unknown.keys()].some((type) => OF_A_CALL.test(type)) &&
      (!format.isUnmistakable || this.#builders.every(({ calls }) => calls.length === 0));
    const unread = {
      badLines: this.#parser.badLines,
      unknownRecords: this.#unknown,
      ...onlyResembles && { onlyResembles },
    };
    const sessions = this.#builders.filter(({ calls, events }) => calls.length + events.length > 0)
      .map((builder, index) =>
        builder.build(format, this.options.source, index === 0 ? unread : NOTHING_UNREAD)
      );
    if (sessions.length > 0) return sessions;
    const unknown = [...this.#unknown].map(([type, count]) => `${count} of the unknown type "${type}"`).join(
      ", ",
    );
    throw new (unknown === "" && unread.badLines === 0 ? EmptyLog : MusterError)(
      `no calls or messages in this ${format.name} log${unknown && ` (records: ${unknown})`}`,
    );
  }

  #accept(record: JsonObject, line: number): void {
    this.#line = line;
    if (this.#open !== null) return this.#open.reader.accept(record, line);
    this.#sample.push({ record, line });
    if (++this.#records > MOST_RECORDS_TO_RECOGNISE) throw this.#notALog();
    // A host's own log is plain from its first records, and no other format could claim it.
    if (
      this.#sample.length === SAMPLE_RECORDS ||
      FORMATS.some((format) => format.isUnmistakable && format.recognises([record]))
    ) this.#recognise();
  }

  #recognise(): void {
    const sample = this.#sample.splice(0);
    const records = sample.map(({ record }) => record);
    const format = FORMATS.find((candidate) => candidate.recognises(records));
    if (format === undefined) return records.forEach(({ type }) => this.#countUnknown(type));
    this.#open = { format, reader: format.open(this.#reading()) };
    for (const { record, line } of sample) this.#accept(record, line);
  }

  #reading(): Reading {
    const { source, identity = source, detail = "full", readBeside = () => null } = this.options;
    return {
      source,
      detail,
      readBeside,
      session: (id) => {
        const stem = source === "-" ? "stdin" : source.split(/[\\/]/).at(-1)!.split(".")[0];
        const fallback = `${stem}-${shortId(`${identity}#${this.#builders.length}`).slice(-8)}`;
        const builder = new SessionBuilder(id || fallback, detail, this.#budget);
        this.#builders.push(builder);
        return builder;
      },
      unknown: (type) => this.#countUnknown(type),
      lineOf: (entry) => this.#parser.lineOf(entry) ?? this.#line,
    };
  }

  #countUnknown(type: unknown): void {
    const name = typeof type === "string" ? type.slice(0, 80) : "(untyped)";
    increment(
      this.#unknown,
      this.#unknown.has(name) || this.#unknown.size < MOST_UNKNOWN_TYPES ? name : "(other)",
    );
  }

  #notALog(): MusterError {
    if (this.#records > 0) return new MusterError("not a log in any format that muster reads");
    return new MusterError(this.#parser.firstFault ?? "it holds no records");
  }
}

/** Reads a whole log that is already in memory. */
export function readLog(content: string | Uint8Array, options: LogOptions): Session[] {
  const reader = new LogReader(options);
  reader.push(typeof content === "string" ? new TextEncoder().encode(content) : content);
  return reader.finish();
}
