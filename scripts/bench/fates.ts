/**
 * `fates.ts HOME GIT_DIR [HOME GIT_DIR ...] [--list]`: fates against the `Entire-Checkpoint` trailers of repositories
 * whose sessions are laid out in HOME. muster gets a copy without the checkpoints, and never reads a trailer.
 */
import { basename, dirname, join } from "node:path";
import { count, getOrAdd, groupBy, tally } from "../../src/base/collections.ts";
import { repositoryKey } from "../../src/evidence/across/repository.ts";
import { isSamePath } from "../../src/evidence/fate/trace.ts";
import type { Task } from "../../src/evidence/task.ts";
import { evaluateLogs } from "../../src/sources/logs/evaluate_logs.ts";
import { findInputs } from "../../src/sources/logs/find_logs.ts";
import { PackedDetails } from "../../src/sources/logs/packed_details.ts";
import { settleFresh } from "../../src/sources/witnesses.ts";
import { bareContext } from "./context.ts";
import { share } from "./data.ts";
import { git, withoutCheckpoints } from "./git_inputs.ts";

/** A commit with a session's trailer, and the commit of the first-parent line that brought it. */
interface Trailed {
  readonly arrival: string;
  readonly paths: readonly string[];
}

/** Early checkpoints put a date before a session's id. */
const ID_LENGTH = 36;

const paths = Deno.args.filter((argument) => !argument.startsWith("--"));
const histories = paths.flatMap((home, index) => index % 2 === 0 ? { home, gitDir: paths[index + 1]! } : []);
const scratch = Deno.makeTempDirSync({ prefix: "muster-bench-" });
const copies = histories.map(({ gitDir }, index) =>
  withoutCheckpoints(gitDir, join(scratch, `repository-${index}`))
);
const contextWith = (repo: string) => bareContext(scratch, scratch, { repo: [repo] });
const totals = new Map<string, [number, number]>();

for (const [index, { home, gitDir }] of histories.entries()) {
  const context = await contextWith(copies[index]!);
  const details = new PackedDetails();
  const read = await evaluateLogs(findInputs([home], Deno.cwd()).logs, context, details);
  const tasks = await settleFresh(read.tasks, read.sessions, context, { details });
  console.log(
    `${basename(dirname(home))}: ${
      tally(tasks.map(({ fate }) => fate?.state ?? "none")).map((row) => row.join(" ")).join(", ")
    }`,
  );
  const distinct = (key: (task: Task) => unknown): number => new Set(tasks.map(key)).size;
  console.log(`  ${distinct(({ project }) => project)} folders, ${distinct(repositoryKey)} repositories`);
  const found = details.finder(tasks)(tasks.map(({ id }) => id));
  judge(tasks.map((task) => ({ ...task, detail: found.get(task.id) })), trailedBySession(gitDir));
  for (const other of copies.filter((copy) => copy !== copies[index])) {
    const foreign = await settleFresh(read.tasks, read.sessions, await contextWith(other), { details });
    report("tasks linked to another project's repository", foreign, ({ repository }) => repository === other);
  }
}
console.log("all");
for (const [name, [part, whole]] of totals) console.log(`  ${name}: ${share(part, whole)}`);
Deno.removeSync(scratch, { recursive: true });

function report<T>(name: string, items: readonly T[], holds: (item: T) => boolean): void {
  const total = getOrAdd(totals, name, (): [number, number] => [0, 0]);
  total[0] += count(items, holds);
  total[1] += items.length;
  console.log(`  ${name}: ${share(count(items, holds), items.length)}`);
}

/** Entire also marks a commit that another session made at the same time, so each figure is given both ways. */
function judge(tasks: readonly Task[], trailed: ReadonlyMap<string, readonly Trailed[]>): void {
  const sessions = [...groupBy(tasks, ({ source }) => basename(source!, ".jsonl").slice(-ID_LENGTH))].map(
    ([id, own]) => {
      const marked = trailed.get(id) ?? [];
      const edited = own.flatMap(({ detail }) => detail!.files.map(({ path }) => path));
      const isMarked = marked.length > 0;
      const hasShipped = marked.some(({ paths }) =>
        paths.some((path) => edited.some((each) => isSamePath(each, path)))
      );
      const named = own.filter(({ fate }) => fate?.shippedIn).map((task) => ({
        task,
        isRight: marked.some(({ arrival }) => arrival === task.fate!.shippedIn),
      }));
      return { id, own, marked, isMarked, hasShipped, named };
    },
  );
  const [marked, shipped] = [
    sessions.filter(({ isMarked }) => isMarked),
    sessions.filter(({ hasShipped }) => hasShipped),
  ];
  for (
    const [which, group] of [["a trailer", marked], ["a trailer on a file that it edited", shipped]] as const
  ) {
    report(
      `session has ${which}: shippedIn right`,
      group.flatMap(({ named }) => named),
      ({ isRight }) => isRight,
    );
    report(`session has ${which}: traced`, group, ({ named }) => named.some(({ isRight }) => isRight));
  }
  if (!Deno.args.includes("--list")) return;
  for (const { id, own, marked, named } of shipped) {
    const wrong = named.filter(({ isRight }) => !isRight).map(({ task }) => task);
    for (const { fate, detail, id: task } of wrong.length === named.length ? own : wrong) {
      const files = detail!.files.map(({ path, lines, removed }) =>
        `${basename(path)} +${lines.length} -${removed?.length ?? 0}`
      );
      const found = fate
        ? `${fate.state} ${fate.shippedIn?.slice(0, 8)} ${fate.shipped}/${fate.written}`
        : "none";
      if (files.length > 0) {
        console.log(
          `    ${id.slice(0, 8)} ${task} ${found}, not ${marked[0]!.arrival.slice(0, 8)}: ${
            files.slice(0, 4).join(", ")
          }`,
        );
      }
    }
  }
}

function trailedBySession(gitDir: string): Map<string, Trailed[]> {
  const commits = new Map(
    git(gitDir, ["log", "--name-only", "--no-renames", "--format=%x00%H %P%n%B%x01"]).split("\0").slice(1)
      .map((record) => {
        const [message = "", names = ""] = record.split("\x01");
        const [hash = "", ...parents] = message.split("\n", 1)[0]!.trim().split(" ");
        const ids = [...message.matchAll(/Entire-Checkpoint: (\w+)/g)].map(([, id]) => id!);
        return [hash, { parents, ids, paths: names.trim().split("\n") }];
      }),
  );
  const sessionsOf = sessionsByCheckpoint(gitDir);
  const trailed = new Map<string, Trailed[]>();
  for (const arrival of git(gitDir, ["rev-list", "--first-parent", "--reverse", "HEAD"]).trim().split("\n")) {
    for (const queue = [arrival]; queue.length > 0;) {
      const hash = queue.pop()!;
      const { parents = [], ids = [], paths = [] } = commits.get(hash) ?? {};
      commits.delete(hash);
      queue.push(...parents);
      for (const session of ids.flatMap((id) => sessionsOf.get(id) ?? [])) {
        getOrAdd(trailed, session, () => []).push({ arrival, paths });
      }
    }
  }
  return trailed;
}

function sessionsByCheckpoint(gitDir: string): Map<string, string[]> {
  const refs = git(gitDir, [
    "for-each-ref",
    "--format=%(refname)",
    "refs/heads/entire/checkpoints",
    "refs/entire/checkpoints",
  ]);
  const blobs = refs.trim().split("\n").flatMap((ref) =>
    [...git(gitDir, ["ls-tree", "-r", ref]).matchAll(/ (\w+)\t(?:.*\/)?metadata\.json$/gm)].map(([, blob]) =>
      blob
    )
  );
  const sessions = new Map<string, string[]>();
  for (const text of git(gitDir, ["cat-file", "--batch"], blobs.join("\n")).split(/^\w+ blob \d+$/m)) {
    const [id, session] = ["checkpoint_id", "session_id"].map((key) =>
      new RegExp(`"${key}": "([^"]+)"`).exec(text)?.[1]
    );
    if (id && session) getOrAdd(sessions, id, () => []).push(session.slice(-ID_LENGTH));
  }
  return sessions;
}
