/** Git as a witness: which repository each task is of, and what became of its code. */
import { byText, getOrAdd, groupBy, unique } from "../../base/collections.ts";
import { globMatcher } from "../../definitions/globs.ts";
import {
  isRemoteName,
  remoteName,
  repositoryKey,
  withOneRepository,
} from "../../evidence/across/repository.ts";
import { type Fact, type FateFact, latestFact, type RepositoryFact } from "../../evidence/facts.ts";
import { isNamedLike } from "../../evidence/fate/belonging.ts";
import { joinPath } from "../../evidence/shell/paths.ts";
import type { TaskDetail, TaskSummary } from "../../evidence/task.ts";
import type { Privacy } from "../../ledger/privacy.ts";
import type { Context } from "../context.ts";
import { tryStat } from "../files.ts";
import { gitSettings } from "../settings/settings.ts";
import { Versions } from "../versions/versions.ts";
import { type Checkout, findCheckout } from "./checkout.ts";
import { aliasesOf, checkoutOfProject, type Clone, cloneOf, namedCheckouts, stampOf } from "./clone.ts";
import { GitError } from "./git.ts";
import { basisOf, type GitMemory, type RepositoryMemory } from "./memory.ts";
import { findFates, type RepositoryCase } from "./repository_fates.ts";

interface GitQuestion {
  /** As their logs have them, before facts. */
  readonly tasks: readonly TaskSummary[];
  detailOf(ids: readonly string[]): Promise<ReadonlyMap<string, TaskDetail>>;
  readonly facts: readonly Fact[];
  /** For tasks from the ledger, whose names and lines may be hashed. */
  readonly privacy?: Privacy;
  /** The folders of the sessions just read, by which a hashed one is found. */
  readonly folders?: Iterable<string>;
  /** What the last answer left, and the tasks that have changed since. Without it, every fate is found. */
  readonly earlier?: { readonly memory: GitMemory; readonly changed: ReadonlySet<string> } | undefined;
  /** Commits after this moment are left out. */
  readonly until?: number | null | undefined;
}

interface GitAnswer {
  /** Those that may differ from the facts held. */
  readonly facts: readonly Fact[];
  readonly memory: GitMemory;
  /** Git is absent, or could not read some repository. */
  readonly hasFailed: boolean;
}

/** Where git cannot say, there is no fact and one warning. */
export async function gitFacts(question: GitQuestion, context: Context): Promise<GitAnswer> {
  const basis = basisOf(context);
  const earlier = question.earlier?.memory.basis === basis ? question.earlier : undefined;
  const held = groupBy(question.facts, ({ task }) => task);
  const stated = new Map<string, string | null | undefined>();
  const tasks = withOneRepository<TaskSummary>(
    question.tasks.filter(({ origin }) => origin === "log").map((task) => {
      const own = held.get(task.id) ?? [];
      const repository = latestFact(own, "repository")?.result ?? task.repository ?? null;
      stated.set(task.id, repository);
      return { ...task, repository, fate: latestFact(own, "fate")?.fate ?? null };
    }),
  );
  const atlas = new Atlas(question, context);
  const homes = new Map(tasks.map((task) => [task, atlas.homeOf(task)]));
  for (const task of tasks) homes.set(task, homes.get(task) ?? atlas.knownName(task));
  const byHome = groupBy(tasks, (task) => homes.get(task) ?? null);

  const time = new Date(context.environment.now()).toISOString();
  const fates = new Map<string, FateFact>();
  const repositories: RepositoryMemory[] = [];
  const notes = new Set<string>();
  const clonesOf = atlas.repositories();
  for (const [name, clones] of clonesOf) {
    const isNamed = clones.some((clone) => atlas.named.has(clone.commonDir));
    const strays = (byHome.get(null) ?? []).filter((task) =>
      homes.get(task) === null && (isNamed || isNamedLike(task, name) || atlas.isInFolderOf(task, name))
    );
    const stamps = clones.map((clone) => [atlas.concealed(clone.commonDir), stampOf(clone)] as const);
    const memory = earlier?.memory.repositories.find((each) => each.name === atlas.concealed(name));
    const own = byHome.get(name) ?? [];
    const repository: RepositoryCase = {
      name,
      clones,
      stamps,
      isNamed,
      own,
      strays,
      earlier: memory && { memory, changed: earlier!.changed },
    };
    try {
      const found = await findFates(repository, question, context);
      for (const task of found.joined) homes.set(task, name);
      for (const fate of found.fates) fates.set(fate.task, { ...fate, time });
      if (found.note !== null) notes.add(found.note);
      repositories.push({ ...found.memory, name: atlas.concealed(name) });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      notes.add(
        error.isAbsent
          ? `${error.message}, so what became of the code is not known`
          : `the history of ${name} cannot be read: ${error.message}`,
      );
    }
  }
  notes.forEach((note) => context.environment.warn(note));
  const places: RepositoryFact[] = [];
  for (const task of tasks) {
    const result = homes.get(task);
    if (!result) continue;
    const isStated = atlas.formsOf(result).includes(stated.get(task.id) ?? "");
    if (isStated && earlier?.changed.has(task.id) === false) continue;
    const clone = task.version === null && !atlas.hasFolder(task) ? clonesOf.get(result)?.[0] : undefined;
    const version = clone && await Versions.of(context).inRepository(task, clone);
    if (isStated && !version) continue;
    places.push({
      task: task.id,
      source: "git",
      kind: "repository",
      result,
      time,
      reference: null,
      ...version && { version },
    });
  }
  return {
    facts: [...places, ...fates.values()],
    memory: { basis, repositories },
    hasFailed: repositories.length < clonesOf.size,
  };
}

/** The clones on this machine that the tasks, the flags and the last sync lead to. */
class Atlas {
  /** The git directories of `--repo`, or of the current repository. */
  readonly named: ReadonlySet<string>;
  readonly #clones = new Map<string, Clone>();
  readonly #ofProject = new Map<string, Clone | null>();
  /** Every name that a log or a fact may have for a repository, plain and hashed. */
  readonly #names = new Map<string, string>();
  readonly #plain = new Map<string, string>();
  readonly #configured: readonly { matches(folder: string): boolean; repository: string }[];

  constructor(private readonly question: GitQuestion, private readonly context: Context) {
    const named = namedCheckouts(context);
    this.named = new Set(named.map(({ commonDir }) => commonDir));
    const remembered = question.earlier?.memory.repositories.flatMap(({ clones }) => clones) ?? [];
    for (const checkout of named) this.#add(checkout);
    for (const [directory] of remembered) {
      const checkout = directory.startsWith("hash:") ? null : findCheckout(directory);
      if (checkout?.commonDir === directory) this.#add(checkout);
    }
    for (const folder of question.folders ?? []) this.#plain.set(this.concealed(folder), folder);
    this.#configured = gitSettings(context.settings).folders.map(({ glob, repository }) => ({
      matches: globMatcher(`${joinPath(".", glob)}{,/**}`) ?? (() => false),
      repository: remoteName(repository) ?? repository,
    }));
  }

  /** The repository that the config or the task's own folder shows. */
  homeOf(task: TaskSummary): string | null {
    const folder = this.#plain.get(task.project ?? "") ?? task.project ?? "";
    const configured = this.#configured.find(({ matches }) => matches(joinPath(".", folder)));
    const clone = this.#cloneOf(task);
    if (configured !== undefined) return configured.repository;
    // A folder may have held another repository when the session ran.
    const isContradicted = isRemoteName(task.repository ?? "") && !clone?.remotes.includes(task.repository!);
    return clone === null || isContradicted ? null : clone.name;
  }

  /** The repository that its log or a fact names. Ask once `homeOf` has seen every task. */
  knownName(task: TaskSummary): string | null {
    return this.#names.get(repositoryKey(task) ?? "") ?? null;
  }

  hasFolder({ project }: TaskSummary): boolean {
    return project !== null && tryStat(this.#plain.get(project) ?? project) !== null;
  }

  isInFolderOf(task: TaskSummary, name: string): boolean {
    return this.#cloneOf(task)?.name === name;
  }

  /** The clones of each repository, the named ones first. */
  repositories(): Map<string, Clone[]> {
    const rank = ({ commonDir }: Clone): number => this.named.has(commonDir) ? 0 : 1;
    const clones = [...this.#clones.values()].sort((a, b) =>
      rank(a) - rank(b) || byText(a.commonDir, b.commonDir)
    );
    return groupBy(clones, ({ name }) => name);
  }

  /** A path as the privacy mode stores it. */
  concealed(path: string): string {
    return this.question.privacy?.mode === "hashes_only" ? this.question.privacy.hashed(path) : path;
  }

  formsOf(name: string): string[] {
    return unique([name, this.question.privacy?.hashed(name) ?? name]);
  }

  #cloneOf({ project }: TaskSummary): Clone | null {
    if (project === null) return null;
    return getOrAdd(this.#ofProject, project, () => {
      const checkout = checkoutOfProject(this.#plain.get(project) ?? project, this.context.environment.home);
      return checkout && this.#add(checkout);
    });
  }

  #add(checkout: Checkout): Clone {
    return getOrAdd(this.#clones, checkout.commonDir, () => {
      const clone = cloneOf(checkout);
      for (const alias of aliasesOf(clone).flatMap((name) => this.formsOf(name))) {
        getOrAdd(this.#names, alias, () => clone.name);
      }
      for (const own of this.formsOf(clone.name)) this.#names.set(own, clone.name);
      return clone;
    });
  }
}
