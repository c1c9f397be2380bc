/** Each time that a rule applied, and whether it was followed. */
import { groupBy, unique } from "../../base/collections.ts";
import { globMatcher } from "../../definitions/globs.ts";
import { isCode } from "../../evidence/work/files.ts";
import type { Act, RecordedSession } from "../records.ts";
import {
  type Command,
  fulfils,
  hasFlag,
  innerCommand,
  isExactly,
  isSibling,
  mayInclude,
  parseCommand,
  startsAs,
} from "./matching.ts";
import type { Demand, Occasion } from "./rule.ts";

/** An act with its session, and its command taken apart. */
interface Deed {
  readonly act: Act;
  readonly session: RecordedSession;
  /** An earlier log holds it too, so it is context and is not counted again. */
  readonly isReplay: boolean;
  /** As typed, and without its wrappers. Empty for what is no command. */
  readonly commands: readonly Command[];
}

/** One time that a rule applied. */
export interface Trial {
  readonly deed: Deed;
  /** What was wrong, or null where the rule was followed. */
  readonly breach: string | null;
}

const OCCASIONS: Readonly<Record<Occasion, { readonly name: string; readonly command?: Command }>> = {
  commit: { name: "committed", command: parseCommand("git commit") },
  push: { name: "pushed", command: parseCommand("git push") },
  pull_request: { name: "opened a pull request", command: parseCommand("gh pr create") },
  hand_back: { name: "handed back" },
};

/** What a session and its subagents did, in order. `seen` holds the acts of earlier families, and gains these. */
export function deedsOf(
  family: readonly RecordedSession[],
  acts: ReadonlyMap<string, readonly Act[]>,
  seen: Set<string>,
): Deed[] {
  const timed = family.flatMap((session) => {
    const own = acts.get(session.id) ?? [];
    const keyOf = ({ kind, id }: Act): string => `${kind} ${id}`;
    let time = 0;
    const deeds = own.map((act) => {
      time = Math.max(time, act.time ?? 0);
      const commands = act.kind === "run" ? [parseCommand(act.text), innerCommand(act.text)] : [];
      return { time, deed: { act, session, isReplay: seen.has(keyOf(act)), commands } };
    });
    for (const act of own) seen.add(keyOf(act));
    return deeds;
  });
  return timed.sort((a, b) => a.time - b.time).map(({ deed }) => deed);
}

/** `folder` is where the rule's file stands, with a closing slash, or "" at the root. */
export function trialsOf(demand: Demand, folder: string, deeds: readonly Deed[]): Trial[] {
  const isBelow = ({ act }: Deed): boolean => act.kind === "edit" && act.text.startsWith(folder);
  if (folder !== "" && !deeds.some(isBelow)) return [];
  // Where a hook is seen to put the wanted program in front, the log does not show what really ran.
  const isRewritten = demand.kind === "use_instead" &&
    unique(deeds.map(({ session }) => session)).some(({ slips }) =>
      slips?.some(({ kind, subject }) => kind === "aliased" && demand.use.includes(subject))
    );
  if (isRewritten) return [];
  const own = deeds.filter((deed) => deed.act.kind !== "edit" || isBelow(deed));
  const trials = demand.kind === "run_before"
    ? beforeTrials(demand, own)
    : demand.kind === "never_edit"
    ? editTrials(demand.paths, folder, own)
    : commandTrials(demand, own);
  // A call is one occasion, however many commands or files it holds.
  return [...groupBy(trials.filter(({ deed }) => !deed.isReplay), ({ deed }) => deed.act.id).values()]
    .map((together) => together.find(({ breach }) => breach !== null) ?? together[0]!);
}

function commandTrials(
  demand: Exclude<Demand, { kind: "run_before" | "never_edit" }>,
  deeds: readonly Deed[],
): Trial[] {
  const isBreach = judgeOf(demand);
  return deeds.flatMap((deed) => {
    const verdict = deed.act.kind === "run" ? isBreach(deed.commands[0]!, deed.commands[1]!) : null;
    // What the person asked for in so many words overrides the file.
    return verdict === null || verdict && deed.act.asked
      ? []
      : { deed, breach: verdict ? `ran \`${deed.act.text}\`` : null };
  });
}

/** Its answer is null where the rule does not apply. */
function judgeOf(
  demand: Exclude<Demand, { kind: "run_before" | "never_edit" }>,
): (typed: Command, inner: Command) => boolean | null {
  if (demand.kind === "always_flag") {
    const named = parseCommand(demand.command);
    return (typed, inner) =>
      isExactly(typed, named) || isExactly(inner, named) ? !hasFlag(typed, demand.flag) : null;
  }
  const banned = demand.commands.map(parseCommand);
  if (demand.kind === "use_instead") {
    const wanted = demand.use.map(parseCommand);
    const size = ({ operands, flags }: Command): number => operands.length + flags.length;
    return (typed, inner) => {
      const [good, bad] = [
        wanted.find((each) => isExactly(typed, each) || isExactly(inner, each)),
        banned.find((each) => isExactly(typed, each)),
      ];
      // Of `git add` and `git add -A`, the fuller one is meant.
      return bad && !(good && size(good) >= size(bad)) ? true : good ? false : null;
    };
  }
  return (typed, inner) => {
    // A wrapper may be the very thing that the rule wants, but it excuses no subcommand or flag of git.
    const isBanned = (each: Command): boolean =>
      isExactly(typed, each) || each.program === "git" && isExactly(inner, each);
    if (banned.some(isBanned)) return true;
    const isNear = (each: Command): boolean =>
      each.flags.length > 0
        ? startsAs(inner, each)
        : each.operands.length === 0 || inner.program === each.program;
    return banned.some(isNear) ? false : null;
  };
}

function editTrials(paths: readonly string[], folder: string, deeds: readonly Deed[]): Trial[] {
  const matchers = paths.flatMap((path) => {
    const bare = path.replace(/^\.?\/|\/$/g, "");
    // As in `.gitignore`, a name with no slash inside it matches at any depth.
    const glob = bare.includes("/") ? bare : `**/${bare}`;
    return [glob, `${glob}/**`].flatMap((each) => globMatcher(each) ?? []);
  });
  if (matchers.length === 0) return [];
  return deeds.filter(({ act }) => act.kind === "edit").flatMap((deed) => {
    const isBreach = matchers.some((matches) => matches(deed.act.text.slice(folder.length)));
    return isBreach && deed.act.asked
      ? []
      : { deed, breach: isBreach ? `edited \`${deed.act.text}\`` : null };
  });
}

/** It applies at each occasion that follows an edit of the source. */
function beforeTrials(demand: Extract<Demand, { kind: "run_before" }>, deeds: readonly Deed[]): Trial[] {
  const { name, command: occasion } = OCCASIONS[demand.occasion];
  const duties = demand.commands.map((text) => ({ text, forms: [parseCommand(text), innerCommand(text)] }));
  const counts = (path: string): boolean =>
    demand.endings.length === 0 ? isCode(path) : demand.endings.some((ending) => path.endsWith(ending));
  const trials: Trial[] = [];
  let edit: Act | null = null;
  let missing = duties;
  let siblings = new Set<string>();
  let isDoubtful = false;
  for (const deed of deeds) {
    const { act, commands } = deed;
    if (act.kind === "edit") {
      if (!act.minor && counts(act.text)) {
        [edit, missing, siblings, isDoubtful] = [act, duties, new Set(), false];
      }
    } else if (
      occasion ? !act.failed && commands.some((ran) => startsAs(ran, occasion)) : act.kind === "hand_back"
    ) {
      const isFollowed = demand.isChoice ? missing.length < duties.length : missing.length === 0;
      const left = missing.map(({ text }) => `\`${text}\``).join(" or ");
      if (edit !== null && (isFollowed || !isDoubtful)) {
        trials.push({
          deed,
          breach: isFollowed ? null : `${name} with no ${left} since editing \`${edit.text}\``,
        });
      }
      edit = null;
    } else if (edit !== null) {
      missing = missing.filter(({ forms }) =>
        !forms.some((named) => commands.some((ran) => fulfils(ran, named)))
      );
      const isNamed = (ran: Command): boolean => duties.some(({ forms }) => fulfils(ran, forms[0]!));
      for (const ran of commands.filter((ran) => duties.some(({ forms }) => isSibling(ran, forms[0]!)))) {
        siblings.add(ran.operands[0]!);
      }
      // `test` and `test:e2e` together may be all of `test:ci`.
      isDoubtful ||= siblings.size > 1 && missing.every(({ forms }) =>
            forms[0]!.operands[0]?.includes(":")
          ) || commands.some((ran) => mayInclude(ran) && !isNamed(ran));
    }
  }
  return trials;
}
