/** The files that the Entire CLI keeps in git, and who put them there. */
import { unique } from "../../base/collections.ts";
import { shallowCommits } from "../git/checkout.ts";
import { type Git, unlessFailed } from "../git/git.ts";

/** One file of one checkpoint. */
interface StoredFile {
  /** As `git show` takes it: `REF:PATH`. */
  readonly name: string;
  readonly blob: string;
}

interface BlobOrigin {
  /** Null where git does not say. */
  readonly person: string | null;
  /** Epoch milliseconds. */
  readonly time: number;
  /** How many commits come after it, which orders those of one second. */
  readonly depth: number;
}

interface Tip {
  readonly ref: string;
  readonly commit: string;
  readonly tree: string;
}

/** One branch holds every checkpoint, or each has a ref of its own. The branch had another name at first. */
const REFS = [
  ...["checkpoints/v1", "sessions"].flatMap((
    name,
  ) => [`refs/heads/entire/${name}`, `refs/remotes/*/entire/${name}`]),
  "refs/entire/checkpoints/",
];
/** By the length of a hash. Git knows these trees without storing them. */
const EMPTY_TREES: Readonly<Record<number, string>> = {
  40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
const ADDED_BLOB = /^:\d+ 100\d+ \w+ (\w+) [AM]\t(.*)/;
/** The names that Entire signs with where it has no person's. */
const NOBODY = /^(?:Unknown|Entire(?: Migration)?)?$/;

export async function checkpointTips(git: Git): Promise<Tip[]> {
  const options = ["--format=%(objectname) %(tree) %(refname)"];
  return (await Array.fromAsync(git.lines("for-each-ref", { options, revisions: REFS }))).flatMap((line) => {
    const [commit, tree, ref] = line.split(" ");
    return commit && tree && ref
      ? [{ commit, tree, ref: ref.replace(/^refs\/(?:heads|remotes)\//, "") }]
      : [];
  });
}

/** One process lists every tree, as its difference from the empty one. */
export async function* storedFiles(git: Git, tips: readonly Tip[]): AsyncGenerator<StoredFile> {
  const refs = new Map(
    tips.toReversed().map(({ ref, tree }) => [`${EMPTY_TREES[tree.length]} ${tree}`, ref]),
  );
  let ref = "";
  for await (const line of git.lines("diff-tree", { options: ["--stdin", "-r"], input: [...refs.keys()] })) {
    const [, blob, path] = ADDED_BLOB.exec(line) ?? [];
    if (blob === undefined) ref = refs.get(line) ?? ref;
    else yield { name: `${ref}:${path}`, blob };
  }
}

/** The size of each blob that the clone holds. */
export async function sizesOf(git: Git, blobs: readonly string[]): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  for await (
    const line of git.lines("cat-file", { options: ["--batch-check", "--buffer"], input: unique(blobs) })
  ) {
    const [blob, type, size] = line.split(" ");
    if (type === "blob") sizes.set(blob!, Number(size));
  }
  return sizes;
}

/** Who first committed each blob. That is the commit's author: a rebase of the branch changes its committer. */
export async function blobOrigins(git: Git, tips: readonly Tip[]): Promise<Map<string, BlobOrigin>> {
  const commits = await Array.fromAsync(git.lines("rev-list", {
    options: ["--no-merges", "--topo-order", "--stdin"],
    input: tips.map(({ commit }) => commit),
  }));
  const cutOff = shallowCommits(git.checkout);
  const options = ["--stdin", "-r", "--root", "--format=%H %at %an"];
  const found = new Map<string, BlobOrigin>();
  let current: BlobOrigin = { person: null, time: 0, depth: 0 };
  for await (const line of git.lines("diff-tree", { options, input: commits })) {
    const [, commit, seconds, name = ""] = /^([0-9a-f]+) (\d+) (.*)/.exec(line) ?? [];
    if (commit !== undefined) {
      current = {
        person: NOBODY.test(name) || cutOff.has(commit) ? null : name,
        time: Number(seconds) * 1000,
        depth: current.depth + 1,
      };
    }
    const blob = ADDED_BLOB.exec(line)?.[1];
    if (blob !== undefined) {
      found.set(blob, { ...current, person: current.person ?? found.get(blob)?.person ?? null });
    }
  }
  return found;
}

/** By checkpoint id, the author of the commit of code that names it in a trailer. */
export async function authorsOfCode(git: Git): Promise<Map<string, string>> {
  const options = [
    "--branches",
    "--remotes",
    "--no-merges",
    "--grep=^Entire-Checkpoint:",
    "--format=%x00%an%n%b",
  ];
  const commits = await unlessFailed(Array.fromAsync(git.lines("rev-list", { options }, "\0"))) ?? [];
  return new Map(commits.flatMap((commit) => {
    const name = commit.slice(0, commit.indexOf("\n"));
    return NOBODY.test(name)
      ? []
      : [...commit.matchAll(/^Entire-Checkpoint: *(\w+)/gm)].map(([, id]) => [id!, name]);
  }));
}
