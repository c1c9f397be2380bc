import { dirname, isAbsolute, join, resolve } from "node:path";
import { MusterError } from "../../base/errors.ts";
import type { PrivacyMode } from "../../base/privacy_mode.ts";
import type { Environment } from "../environment.ts";
import { tryStat } from "../files.ts";
import { findCheckout } from "../git/checkout.ts";
import { findConfig } from "./find_config.ts";
import type { Config } from "./schema.ts";
import { readVariables } from "./variables.ts";

/** The environment's settings over the config file's, over the defaults. Commands lay their flags on top. */
export interface Settings {
  /** Null only where it is not set and there is no home folder. */
  readonly dataDir: string | null;
  readonly proofsDir: string | null;
  readonly agentId: string;
  readonly decayLambda: number;
  readonly periodDays: number;
  readonly privacyMode: PrivacyMode;
  readonly minTasks: number;
  readonly abandonmentTimeoutMinutes: number;
  /** Read it through `gitSettings`. */
  readonly git?: GitSettings;
  /** The config file's own content, checked. Each feature applies the defaults of its section. */
  readonly config: Config;
  readonly configPath: string | null;
  /** Whether the user named the file. One that was only found may be a stranger's. */
  readonly configIsExplicit: boolean;
}

/** How git is used. */
interface GitSettings {
  /** False under `--no-git`. */
  readonly enabled: boolean;
  /** The folders that `--repo` and the config name. With none, the current repository serves. */
  readonly repos: readonly string[];
  /** Whether the sessions that the Entire CLI stored in those repositories are read too. */
  readonly checkpoints?: boolean;
  /** How long after it shipped code counts as kept or reworked. */
  readonly keptAfterDays: number;
  /** The repository that the config gives to the sessions of some folders, which may be globs. */
  readonly folders: readonly { readonly glob: string; readonly repository: string }[];
}

/** The flags that say how git is used. */
export interface GitFlags {
  /** The values of `--repo`. */
  readonly repo?: readonly string[] | undefined;
  /** False for `--no-git`. */
  readonly git?: boolean | undefined;
  /** True under `--checkpoints`. */
  readonly checkpoints?: boolean | undefined;
}

const GIT_DEFAULTS: GitSettings = { enabled: true, repos: [], keptAfterDays: 14, folders: [] };

interface SettingsSource extends GitFlags {
  /** The value of `--config`. */
  readonly configPath?: string | undefined;
  /** The path that the command was given, whose folder is searched first. */
  readonly near?: string | undefined;
}

export async function loadSettings(environment: Environment, source: SettingsSource = {}): Promise<Settings> {
  const variables = readVariables(environment);
  const configPath = source.configPath === undefined
    ? findConfig(environment.cwd, source.near)
    : resolve(environment.cwd, source.configPath);
  // The YAML parser and the schema cost start-up time, so they load only for a file that exists.
  const config = configPath === null
    ? {}
    : (await import("./read_config.ts")).readConfig(configPath, environment.warn);
  const folder = (given: string | undefined, name: string): string | null => {
    if (given !== undefined) return resolve(environment.cwd, expandHome(given, environment.home));
    return environment.home === null ? null : join(environment.home, name);
  };
  return {
    dataDir: folder(variables.dataDir, ".muster"),
    proofsDir: folder(variables.proofsDir, ".agentproofs"),
    agentId: variables.agentId ?? config.agent_id ?? "claude-code",
    decayLambda: variables.decayLambda ?? config.decay_lambda ?? 0.05,
    periodDays: variables.periodDays ?? config.period_days ?? 30,
    privacyMode: variables.privacyMode ?? config.privacy_mode ?? "full",
    minTasks: variables.minTasks ?? config.min_tasks ?? 5,
    abandonmentTimeoutMinutes: variables.abandonmentTimeoutMinutes ?? config.abandonment_timeout_min ?? 30,
    git: loadGitSettings(source, config, configPath, environment),
    config,
    configPath,
    configIsExplicit: source.configPath !== undefined,
  };
}

export function gitSettings(settings: Settings): GitSettings {
  return settings.git ?? GIT_DEFAULTS;
}

function loadGitSettings(
  flags: GitFlags,
  { git = {} }: Config,
  configPath: string | null,
  { cwd, home }: Environment,
): GitSettings {
  const besideConfig = (path: string): string => resolve(dirname(configPath!), expandHome(path, home));
  const given = (flags.repo ?? []).map((path) => {
    const folder = resolve(cwd, expandHome(path, home));
    if (tryStat(folder) === null) throw new MusterError(`--repo ${path}: no such folder`);
    if (findCheckout(folder) === null) throw new MusterError(`--repo ${path}: it is not a git repository`);
    return folder;
  });
  const enabled = flags.git !== false && (given.length > 0 || flags.checkpoints || (git.enabled ?? true));
  return {
    enabled,
    checkpoints: enabled && (flags.checkpoints ?? git.checkpoints ?? false),
    repos: [...given, ...(git.repos ?? []).map(besideConfig)],
    keptAfterDays: git.kept_after_days ?? GIT_DEFAULTS.keptAfterDays,
    folders: Object.entries(git.folders ?? {}).flatMap(([repository, globs]) =>
      globs.map((glob) => ({
        glob: isAbsolute(glob) || glob.startsWith("**") ? glob : besideConfig(glob),
        repository,
      }))
    ),
  };
}

/** The folder of the ledger and the key, for a command that cannot do without it. */
export function requireDataDir(settings: Settings): string {
  if (settings.dataDir !== null) return settings.dataDir;
  throw new MusterError("There is no home folder to keep the ledger in: set MUSTER_DATA_DIR");
}

/** A host's settings file passes `~` on unexpanded. */
export function expandHome(path: string, home: string | null): string {
  return home !== null && /^~(?:[\\/]|$)/.test(path) ? join(home, path.slice(1)) : path;
}
