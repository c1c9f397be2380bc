/** The page's figures under its filters. The arithmetic is that of rank/ and lessons/, as on the command line. */
import type { Lesson } from "../../app/lessons.ts";
import type { ReportData, ReportLessons, ReportTask } from "../../app/report/report.ts";
import { byText, getOrAdd, groupBy } from "../../base/collections.ts";
import { DAY_MS } from "../../base/time.ts";
import { isInDomain } from "../../domains/work/work_domains.ts";
import { repositoryKey } from "../../evidence/across/repository.ts";
import type { Alarm } from "../../evidence/task.ts";
import { findMistakes, type Mistake, recurringMistakes } from "../../lessons/mistakes.ts";
import { summariseCost } from "../../rank/cost.ts";
import { groupNamer, UNKNOWN_GROUP } from "../../rank/groups.ts";
import { keptRateOf } from "../../rank/kept.ts";
import type { NamedScore } from "../../rank/leaderboard.ts";
import { type Observation, observe, type Observed, shareOf } from "../../rank/observations.ts";
import type { Profile } from "../../rank/profiles.ts";
import { byScore, type Score, scoreOf } from "../../rank/score.ts";
import { type Grouping, GROUPINGS } from "../../rank/scoring.ts";
import { timeOf } from "../../rank/select.ts";
import { countedOnce } from "../../rank/totals.ts";
import { trendOf } from "../../rank/trend.ts";
import { activeFilters, type Filter, FILTER_KEYS, type PageView } from "./view.ts";

export interface TaskObservation extends Observation {
  readonly task: ReportTask;
}

interface Ranking {
  /** Best first. */
  readonly rows: readonly NamedScore[];
  readonly groups: Observed["groups"];
}

export interface Figures {
  readonly explorer: Explorer;
  readonly view: PageView;
  readonly isFiltered: boolean;
  /** Whether a filter picks tasks by how they went, so that a pass rate says nothing. */
  readonly picksByResult: boolean;
  /** Oldest first, each piece of work once. */
  readonly observations: readonly TaskObservation[];
  readonly score: Score;
  /** What the leaderboard's rows stand for. */
  readonly by: Grouping;
  ranking(by: Grouping): Ranking;
  mistakes(): readonly Lesson[];
}

/** The value of a filter that takes every task with an alarm, or every one that needs attention. */
export const ANY = "any";
/** The outcome filter for failed, partial and abandoned together. */
export const NOT_HELD_UP = "not_held_up";

/** The filter for those of a view's tasks that did not hold up. */
export function notHeldUp({ outcome }: PageView): PageView {
  return { outcome: outcome ?? NOT_HELD_UP };
}

/** The cause filter for changes that no test could bear out. */
export const PROSE = "prose";
export const PROSE_LABEL = "changed only prose";

const PLACES: readonly Filter[] = ["repository", "project", "domain"];
/** As the command line's flags do, these choose the tasks among which weights are set. */
const SCOPE: readonly Filter[] = [...PLACES, "from", "to"];
/** These may part a subagent's task from its parent's, and it then counts by itself. */
const WHO: readonly Filter[] = ["agent", "model", "person", "branch", "version"];
const RESULTS: readonly Filter[] = ["outcome", "cause", "alarm", "attention"];

const MOST_REMEMBERED = 4;

type TaskTest = (task: ReportTask) => boolean;

/** A report's data, with what is worth keeping from one view to the next. */
export class Explorer {
  readonly byId: ReadonlyMap<string, ReportTask>;
  readonly hasManyRepositories: boolean;
  readonly #names = new Map<Grouping, (task: ReportTask) => string>();
  readonly #delegated: ReadonlyMap<string | null, readonly ReportTask[]>;
  readonly #bySession: ReadonlyMap<string | null, readonly ReportTask[]>;
  readonly #words = new Map<ReportTask, string>();
  readonly #memory = new Map<string, Map<string, unknown>>();

  constructor(readonly data: ReportData) {
    this.byId = new Map(data.tasks.map((task) => [task.id, task]));
    this.hasManyRepositories = new Set(data.tasks.map(repositoryKey)).size > 1;
    this.#delegated = groupBy(data.tasks, ({ parentTask }) => parentTask);
    this.#bySession = groupBy(data.tasks, ({ session }) => session);
  }

  nameOf(task: ReportTask, by: Grouping): string {
    return getOrAdd(this.#names, by, () => groupNamer(this.data.tasks, by))(task);
  }

  delegatedBy({ id }: ReportTask): readonly ReportTask[] {
    return this.#delegated.get(id) ?? [];
  }

  /** A task's alarms and its subagents', the gravest first. */
  alarmsOf(task: ReportTask): readonly Alarm[] {
    if (!this.#delegated.has(task.id)) return task.alarms ?? [];
    return this.#withSubagents(task).flatMap(({ alarms }) => alarms ?? []).sort((a, b) =>
      b.severity - a.severity
    );
  }

  /** The task that was under way at a line of a session's log. */
  taskAt({ session, line }: { readonly session: string; readonly line: number }): ReportTask | undefined {
    return this.#bySession.get(session)?.filter((task) => (task.line ?? 0) <= line)
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).at(-1);
  }

  /** The lesson of the whole report of which a mistake, found among fewer sessions, is a part. */
  wholeLessonOf({ kind, subject, examples: [first] }: Mistake): Lesson | undefined {
    const alike = this.data.lessons?.mistakes.filter((lesson) => lesson.kind === kind) ?? [];
    return alike.find((lesson) => lesson.subject === subject) ??
      alike.find(({ summary }) =>
        this.#withAllExamples(summary)?.examples.some(({ session }) => session === first?.session)
      );
  }

  /** Does ahead of time what the first key of a search would wait for. */
  prepareSearch(): void {
    for (const task of this.data.tasks) this.#wordsOf(task);
  }

  figuresOf(view: PageView): Figures {
    const { scoring, tasks } = this.data;
    const active = activeFilters(view);
    const remember = <T>(name: string, filters: readonly Filter[], make: () => T): T =>
      this.#remembered(name, JSON.stringify(filters.map((filter) => view[filter])), make);
    const passing = (filters: readonly Filter[]): TaskTest => {
      const tests = filters.filter((filter) => active.includes(filter)).map((filter) =>
        this.#test(filter, view[filter]!)
      );
      return (task) => tests.every((test) => test(task));
    };
    const inScope = remember("scope", SCOPE, () => tasks.filter(passing(SCOPE)));
    const others = active.filter((filter) => !SCOPE.includes(filter));
    // Dates apply once work is counted, or a subagent that ended a day before its parent would count by itself.
    const parting = [...PLACES, ...WHO];
    const [isWanted, isListed] = [
      passing(others),
      passing(active.filter((filter) => !parting.includes(filter))),
    ];
    const observations = remember(
      "observations",
      parting,
      () => countedOnce(tasks.filter(passing(parting)), scoring),
    )
      .filter(({ task }) => isListed(task));
    // As with --as-of, age is measured from the last day shown.
    const asOf = Math.min(scoring.asOf, view.to === undefined ? Infinity : Date.parse(view.to));

    const rank = (by: Grouping): Ranking => {
      const all = remember(by, SCOPE, () => observe(inScope, { ...scoring, asOf, by })).groups;
      const groups = new Map(
        [...all].map(([name, own]) => [name, own.filter(({ task }) => isWanted(task))] as const)
          .filter(([, own]) => own.length > 0),
      );
      const rows = [...groups].map(([agent, own]) => ({ agent, ...scoreOf(own) }));
      return { groups, rows: rows.sort((a, b) => byScore(a, b) || byText(a.agent, b.agent)) };
    };
    return {
      explorer: this,
      view,
      isFiltered: active.length > 0,
      picksByResult: active.some((filter) => RESULTS.includes(filter)),
      observations,
      score: scoreOf(observations),
      by: GROUPINGS.find((by) => by === view.by) ?? scoring.by,
      ranking: (by) => remember(`ranking by ${by}`, FILTER_KEYS, () => rank(by)),
      mistakes: () =>
        active.length === 0
          ? this.data.lessons?.mistakes ?? []
          : remember("lessons", FILTER_KEYS, () => this.#mistakesIn(observations, view)),
    };
  }

  /** The last few values of each name are kept, since people go back to the view that they came from. */
  #remembered<T>(name: string, key: string, make: () => T): T {
    const values = getOrAdd(this.#memory, name, () => new Map<string, unknown>());
    const value = getOrAdd(values, key, make) as T;
    values.delete(key);
    values.set(key, value);
    if (values.size > MOST_REMEMBERED) values.delete(values.keys().next().value!);
    return value;
  }

  #withSubagents(task: ReportTask): ReportTask[] {
    const family = new Set([task]);
    for (const each of family) for (const part of this.delegatedBy(each)) family.add(part);
    return [...family];
  }

  #test(filter: Filter, wanted: string): TaskTest {
    switch (filter) {
      case "text": {
        const words = wanted.toLowerCase().split(/\s+/);
        return (task) => words.every((word) => this.#wordsOf(task).includes(word));
      }
      case "domain": {
        const [names, verdicts] = [wanted.split(" + "), new Map<string | null, boolean>()];
        return ({ domain }) =>
          getOrAdd(verdicts, domain, () => names.some((name) => isInDomain(domain ?? UNKNOWN_GROUP, name)));
      }
      case "from":
      case "to": {
        const isInDates = datesTest({ [filter]: wanted });
        return (task) => {
          const time = timeOf(task);
          return time !== null && isInDates(time);
        };
      }
      case "outcome":
        return (task) => wanted === NOT_HELD_UP ? (shareOf(task) ?? 1) < 1 : task.outcome === wanted;
      case "cause":
        return (task) =>
          (task.outcome === "unknown" && task.changed === "prose" ? PROSE : task.cause) === wanted;
      case "fate":
        return ({ fate }) => (fate?.state ?? UNKNOWN_GROUP) === wanted;
      case "alarm":
        return (task) => this.alarmsOf(task).some(({ kind }) => wanted === ANY || kind === wanted);
      case "attention":
        return ({ attention }) => attention !== undefined && (wanted === ANY || attention.kind === wanted);
      case "mistake": {
        const sessions = this.#remembered("mistake", wanted, () => this.#sessionsWith(wanted));
        return (task) => this.#withSubagents(task).some(({ session }) => sessions.has(session));
      }
      case "branch":
        return ({ branch }) => (branch ?? UNKNOWN_GROUP) === wanted;
      case "repository":
        return (task) => (repositoryKey(task) ?? UNKNOWN_GROUP) === wanted;
      default:
        return (task) => this.nameOf(task, filter) === wanted;
    }
  }

  #wordsOf(task: ReportTask): string {
    return getOrAdd(
      this.#words,
      task,
      () =>
        this.#withSubagents(task).flatMap((
          { id, goal, reason, branch, failing = [] },
        ) => [id, goal, reason, branch, ...failing])
          .join("\n").toLowerCase(),
    );
  }

  #withAllExamples(summary: string): Mistake | undefined {
    const all = this.#remembered(
      "mistakes",
      "",
      () => findMistakes(this.data.lessons?.sessions ?? [], () => true, Infinity),
    );
    return all.find(({ mistake }) => mistake.summary === summary)?.mistake;
  }

  /** The sessions in which a mistake was made, and those that started them. */
  #sessionsWith(summary: string): Set<string | null> {
    const sessions = this.data.lessons?.sessions ?? [];
    const own = new Set(this.#withAllExamples(summary)?.examples.map(({ session }) => session));
    return new Set(sessions.filter(({ id }) => own.has(id)).flatMap(({ id, parent }) => [id, parent ?? id]));
  }

  #mistakesIn(observations: readonly TaskObservation[], view: PageView): Lesson[] {
    const sessions = this.data.lessons?.sessions ?? [];
    const ids = new Set(observations.map(({ task }) => task.session));
    return recurringMistakes(
      sessions.filter(({ id, parent }) => ids.has(id) || parent !== null && ids.has(parent)),
      datesTest(view),
    ).map((mistake) => {
      const { written = null, causedBy = null } = this.wholeLessonOf(mistake) ?? {};
      return { ...mistake, written, causedBy };
    });
  }
}

/** Both days are included. A slip with no time passes, since its session is already chosen. */
function datesTest({ from, to }: PageView): (time: number | null) => boolean {
  const [start, end] = [from ? Date.parse(from) : -Infinity, to ? Date.parse(to) + DAY_MS : Infinity];
  return (time) => time === null || time >= start && time < end;
}

export type BoardRow = NamedScore & Required<Pick<Profile, "cost" | "kept" | "trend">>;

/** The part of a profile that the leaderboard shows. The rest would slow every filter. */
export function boardRow(row: NamedScore, { groups }: Ranking): BoardRow {
  const own = groups.get(row.agent)!;
  return { ...row, cost: summariseCost(own), kept: keptRateOf(own), trend: trendOf(own) };
}

/** The instructions of the repositories that the tasks shown ran in. */
export function instructionsOf({ explorer, observations }: Figures): ReportLessons["instructions"] {
  const projects = new Set(observations.map(({ task }) => task.project));
  const all = explorer.data.lessons?.instructions ?? [];
  return all.filter((each) => each.projects.some((project) => projects.has(project)));
}
