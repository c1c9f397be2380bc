/** The logs of the current repository, from whichever worktree or clone they were written in. */
import { getOrAdd } from "../../base/collections.ts";
import { remoteName, shortName, worktreeOf } from "../../evidence/across/repository.ts";
import { joinPath } from "../../evidence/shell/paths.ts";
import type { Context } from "../context.ts";
import { isInside, tryStat } from "../files.ts";
import { type PlacedLog, projectLogs } from "../logs/host_logs.ts";
import type { LogFile } from "../logs/log_file.ts";
import { projectRoot } from "../settings/find_config.ts";
import { gitSettings } from "../settings/settings.ts";
import { aliasesOf, checkoutOfProject, cloneOf, namedCheckouts } from "./clone.ts";

/** Which sessions a command is about when it is given no path. */
export class CurrentRepository {
  /** The checkout that the command runs in, or else its folder. */
  readonly root: string;
  readonly #names: ReadonlySet<string>;
  readonly #ofFolder = new Map<string, boolean | null>();

  constructor(private readonly context: Context) {
    const { cwd, home } = context.environment;
    this.root = projectRoot(cwd);
    const clones = namedCheckouts(context).filter(({ workTree }) => workTree !== home).map((checkout) =>
      cloneOf(checkout)
    );
    this.#names = new Set(clones.flatMap(aliasesOf));
  }

  /** Whether a session's folder or remote shows it to be of this repository. Null where only its lines could tell. */
  holds(project: string, remote: string | null = null): boolean | null {
    if (isInside(this.root, project) || this.#names.has(remoteName(remote ?? "") ?? "")) return true;
    return getOrAdd(this.#ofFolder, project, () => {
      const checkout = this.#names.size === 0
        ? null
        : checkoutOfProject(project, this.context.environment.home);
      if (checkout !== null) return this.#names.has(cloneOf(checkout).name);
      const folder = joinPath(".", project);
      if (this.#names.has(worktreeOf(folder)?.main ?? folder)) return true;
      const isNamedLike = this.#names.values().some((name) =>
        folder.toLowerCase().includes(shortName(name).toLowerCase())
      );
      return isNamedLike || gitSettings(this.context.settings).repos.length > 0 ? null : false;
    });
  }

  /** With `newestOnly`, logs that cannot be the wanted one may be left out. */
  async logs(newestOnly: boolean): Promise<LogFile[]> {
    const placed = await projectLogs(this.root, this.context.environment);
    const verdictOn = ({ project, remote }: PlacedLog): boolean | null =>
      project === null || this.holds(project, remote);
    const own = placed.filter((log) => verdictOn(log) === true);
    // Someone who stands in one of several worktrees means the work in that one.
    const here = own.filter(({ project }) => project !== null && isInside(this.root, project));
    const isLinked = namedCheckouts(this.context).some(({ gitDir, commonDir }) =>
      gitDir.startsWith(commonDir) && gitDir !== commonDir
    );
    if (newestOnly && isLinked && here.length > 0) return here.map(({ file }) => file);
    const newest = newestOnly ? own.reduce((time, { file }) => Math.max(time, file.modifiedAt), 0) : 0;
    const strays = placed.filter((log) => verdictOn(log) === null && log.file.modifiedAt >= newest);
    const found = [...own, ...await this.#proven(strays)];
    if (found.length > 0 || this.#names.size === 0) return found.map(({ file }) => file);
    // The work may have been done under another name, in a folder that is gone.
    const homeless = placed.filter((log) => verdictOn(log) === false && tryStat(log.project!) === null);
    return (await this.#proven(homeless)).map(({ file }) => file);
  }

  async #proven(strays: readonly PlacedLog[]): Promise<PlacedLog[]> {
    if (strays.length === 0) return [];
    const [{ evaluateLogs }, { PackedDetails }, { settleFresh }] = await Promise.all([
      import("../logs/evaluate_logs.ts"),
      import("../logs/packed_details.ts"),
      import("../witnesses.ts"),
    ]);
    // What there is to warn of is said when those that belong are read again.
    const quiet = { ...this.context, environment: { ...this.context.environment, warn: () => {} } };
    const details = new PackedDetails();
    const { tasks, sessions } = await evaluateLogs(strays.map(({ file }) => file), quiet, details);
    const own = (await settleFresh(tasks, sessions, quiet, { details })).filter(({ repository }) =>
      this.#names.has(repository ?? "")
    );
    const folders = new Set(own.map(({ project }) => project));
    return strays.filter(({ project }) => folders.has(project));
  }
}
