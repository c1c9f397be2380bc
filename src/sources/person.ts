/** Who ran a session. Logs do not say, so it is whoever reads them first. */
import { isAbsolute } from "node:path";
import { getOrAdd } from "../base/collections.ts";
import type { TaskSummary } from "../evidence/task.ts";
import { oneLine } from "../text/plain.ts";
import type { Context } from "./context.ts";
import type { Environment } from "./environment.ts";
import { tryStat } from "./files.ts";
import { type Checkout, findCheckout } from "./git/checkout.ts";
import { Git, GitError } from "./git/git.ts";
import { gitSettings } from "./settings/settings.ts";
import { readVariables } from "./settings/variables.ts";

const NAME_LENGTH = 100;

/** Git's users by git folder. Each costs a process, so a job that asks many times keeps them. */
export type GitUsers = Map<string | undefined, Promise<string | null>>;

/** The tasks of logs, each with the configured person, else git's user in its folder. */
export async function withPerson<T extends TaskSummary>(
  tasks: readonly T[],
  context: Context,
  users: GitUsers = new Map(),
): Promise<T[]> {
  const { environment, settings } = context;
  const configured = readVariables(environment).person ?? settings.config.person;
  const checkouts = new Map<string | null, Checkout | null>();
  const userIn = (project: string | null): Promise<string | null> | null => {
    if (!gitSettings(settings).enabled) return null;
    const checkout = getOrAdd(checkouts, project, () => isHere(project) ? findCheckout(project) : null);
    return getOrAdd(users, checkout?.commonDir, () => gitUser(checkout, environment));
  };
  const named: T[] = [];
  for (const task of tasks) {
    const isOpen = task.origin === "log" && !task.person;
    named.push(isOpen ? { ...task, person: configured ?? await userIn(task.project) } : task);
  }
  return named;
}

function isHere(project: string | null): project is string {
  return project !== null && isAbsolute(project) && tryStat(project) !== null;
}

async function gitUser(checkout: Checkout | null, environment: Environment): Promise<string | null> {
  // Given a folder that is no repository, git reads the user's own config alone.
  const folder = environment.home ?? environment.cwd;
  const git = new Git(checkout ?? { workTree: null, gitDir: folder, commonDir: folder }, environment);
  try {
    const user = new Map(await git.settings(/^user\.(?:name|email)$/));
    return oneLine(user.get("user.name") || user.get("user.email") || "", NAME_LENGTH) || null;
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}
