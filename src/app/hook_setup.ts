/** `muster hook --install` and `--uninstall`. */
import { join } from "node:path";
import { causeOf, MusterError } from "../base/errors.ts";
import { withHook, withoutHook } from "../sessions/hosts/hook_settings.ts";
import type { Host } from "../sessions/hosts/host.ts";
import { HOSTS } from "../sessions/hosts/hosts.ts";
import type { StopHook } from "../sessions/hosts/stop_hook.ts";
import type { Environment } from "../sources/environment.ts";
import { shownPath } from "../sources/files.ts";
import { findProgram } from "../sources/find_program.ts";
import { findHook, hookFileIn, readHookFile, writeHookFile } from "../sources/hook_files.ts";
import { projectRoot } from "../sources/settings/find_config.ts";

export interface HookChange {
  readonly action: "install" | "uninstall";
  readonly host: Host;
  readonly path: string;
  /** The file's text. Null where there is no file. */
  readonly before: string | null;
  readonly after: string | null;
  /** What the person must still do, or know. */
  readonly notes: readonly string[];
}

export function changeHook(action: HookChange["action"], name: string, environment: Environment): HookChange {
  const [host, hook] = hookOf(name);
  const { cwd, home } = environment;
  const project = projectRoot(cwd);
  const file = hookFileIn(project, hook);
  const path = join(project, file.path);
  let before: string | null, after: string | null;
  try {
    before = readHookFile(path);
    after = action === "install" ? withHook(before, hook, file) : before && withoutHook(before, hook, file);
    if (after !== before) writeHookFile(path, after);
  } catch (error) {
    throw new MusterError(`Cannot change ${shownPath(cwd, path)}: ${causeOf(error)}`, { cause: error });
  }
  const left = action === "uninstall" ? findHook(project, home, hook) : null;
  const notes = action === "install"
    ? [
      hook.needs,
      findProgram("muster", environment) === null && "Put `muster` on your PATH: the hook runs it by name.",
    ]
    : [left !== null && `${shownPath(cwd, left)} still runs the hook. Take it out there by hand.`];
  return {
    action,
    host,
    path: shownPath(cwd, path),
    before,
    after,
    notes: notes.filter((note) => note !== false),
  };
}

/** The same text serves Claude Code's `settings.json` and Codex's `hooks.json`. */
export function settingsToPaste(): string {
  const [, hook] = hookOf("claude-code");
  return withHook(null, hook, hook.files[0]!);
}

/** A host by its name, or by the first word of it. */
function hookOf(given: string): [Host, StopHook] {
  const name = given.toLowerCase();
  const host = HOSTS.find((each) => each.name === name) ??
    HOSTS.find((each) => each.name.startsWith(`${name}-`));
  if (host?.hook !== undefined) return [host, host.hook];
  const choices = HOSTS.filter(({ hook }) => hook !== undefined).map((each) => each.name).join(", ");
  const why = host?.whyNoHook === undefined ? "" : `: ${host.whyNoHook}`;
  const fault = host
    ? `${host.title} has no stop hook that muster can use${why}`
    : `"${given}" is not a host`;
  throw new MusterError(`${fault}. Choose from: ${choices}`);
}
