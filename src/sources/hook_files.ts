/** The files in which hosts are told to run the stop hook. */
import { join } from "node:path";
import { MusterError } from "../base/errors.ts";
import { LIMITS, overLimit } from "../base/limits.ts";
import { replaceFile } from "../ledger/safe_files.ts";
import { missingEvents } from "../sessions/hosts/hook_settings.ts";
import type { HookFile, StopHook } from "../sessions/hosts/stop_hook.ts";
import { detectEncoding } from "../text/decode.ts";
import { tryStat } from "./files.ts";
import { writeText } from "./write_files.ts";

/** The file that a host reads its hooks from in a project, whether or not it exists. */
export function hookFileIn(project: string, { files }: StopHook): HookFile {
  return files.find(({ path }) => tryStat(join(project, path)) !== null) ?? files.at(-1)!;
}

/** With its own line ends, since it is written back. */
export function readHookFile(path: string): string | null {
  const size = tryStat(path)?.size;
  if (size === undefined) return null;
  if (size > LIMITS.configBytes) throw new MusterError(overLimit("it", LIMITS.configBytes));
  const bytes = Deno.readFileSync(path);
  return new TextDecoder(detectEncoding(bytes), { fatal: true }).decode(bytes);
}

/** Null removes the file. A link stays a link, and a file keeps its permissions. */
export function writeHookFile(path: string, text: string | null): void {
  const old = tryStat(path);
  if (old === null) return writeText(path, text ?? "");
  if (text === null && !Deno.lstatSync(path).isSymlink) return Deno.removeSync(path);
  const real = Deno.realPathSync(path);
  replaceFile(real, text ?? "{}\n");
  if (old.mode !== null && Deno.build.os !== "windows") Deno.chmodSync(real, old.mode);
}

/** The file that runs the hook in a project: its own, its unshared twin, or the one in the home folder. */
export function findHook(project: string, home: string | null, hook: StopHook): string | null {
  for (const folder of home === null ? [project] : [project, home]) {
    const file = hookFileIn(folder, hook);
    for (const path of [file.path, file.path.replace(/\.json$/, ".local.json")]) {
      try {
        const text = readHookFile(join(folder, path));
        if (text !== null && !missingEvents(text, hook, file).includes(hook.events[0]!)) {
          return join(folder, path);
        }
      } catch { /* The host cannot read it either. */ }
    }
  }
  return null;
}
