import { causeOf, MusterError, type Skipped } from "../../base/errors.ts";
import { LIMITS, overLimit } from "../../base/limits.ts";
import type { Task } from "../../evidence/task.ts";
import { findHeader, startsAsJsonTable } from "../../rank/tables/header.ts";
import { decodeText } from "../../text/decode.ts";
import type { Environment } from "../environment.ts";
import type { LogFile } from "../logs/log_file.ts";
import { decompressed, fileChunks } from "../logs/read_bytes.ts";

interface TablesRead {
  readonly tasks: Task[];
  readonly skipped: Skipped[];
}

/** The starts of a zip archive (.xlsx, .ods, .numbers) and of an old .xls file. */
const WORKBOOK_STARTS = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];

/** Whether the start of a file shows an outcome table, or a workbook that may hold one, whatever its name. */
export function startsAsTable(head: string): boolean {
  if (startsAsJsonTable(head)) return true;
  return !/^\s*[[{]/.test(head) && (isWorkbook(head) || findHeader(head) !== null);
}

function isWorkbook(head: string): boolean {
  return WORKBOOK_STARTS.some((start) => head.startsWith(start));
}

/** `needsDates`: whether the reading goes by date, so that a table whose dates are unclear cannot be used. */
export async function readTables(
  files: readonly LogFile[],
  environment: Environment,
  needsDates: boolean,
): Promise<TablesRead> {
  const { parseOutcomeTable } = await import("../../rank/tables/outcome_table.ts");
  const tables: (readonly Task[])[] = [];
  const skipped: Skipped[] = [];
  for (const file of files) {
    try {
      const { tasks, warnings, dateProblem } = parseOutcomeTable(await textOf(file, environment), file.shown);
      if (dateProblem !== null && needsDates) throw new MusterError(dateProblem);
      if (dateProblem !== null) environment.warn(`${file.shown}: dates are not used: ${dateProblem}`);
      for (const warning of warnings.slice(0, 3)) environment.warn(`${file.shown}: ${warning}`);
      if (warnings.length > 3) environment.warn(`${file.shown}: and ${warnings.length - 3} more like these`);
      tables.push(tasks);
    } catch (error) {
      skipped.push({ path: file.shown, reason: causeOf(error) });
    }
  }
  return { tasks: tables.flat(), skipped };
}

async function textOf({ path, size }: LogFile, environment: Environment): Promise<string> {
  const tooLarge = new MusterError(overLimit("it", LIMITS.tableBytes));
  if (size > LIMITS.tableBytes) throw tooLarge;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of decompressed(path === "-" ? environment.stdin() : fileChunks(path))) {
    length += chunk.length;
    if (length > LIMITS.tableBytes) throw tooLarge;
    chunks.push(new Uint8Array(chunk));
  }
  const bytes = await new Blob(chunks).bytes();
  if (isWorkbook(String.fromCharCode(...bytes.subarray(0, 4)))) {
    throw new MusterError("it is a workbook or an archive: save the sheet as CSV");
  }
  if (bytes.length === 0) throw new MusterError("it is empty");
  return decodeText(bytes);
}
