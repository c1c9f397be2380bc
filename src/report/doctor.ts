import type { Checkup, HostHealth } from "../app/doctor.ts";
import { sum } from "../base/collections.ts";
import { counted, withCommas } from "../text/plain.ts";
import {
  type Block,
  type Cell,
  code,
  fields,
  grid,
  type Item,
  list,
  numeric,
  text,
  textual,
  title,
  toned,
} from "./document.ts";
import { homePath } from "./home_paths.ts";

const MOST_SHOWN = 5;

/** `home` is shown as `~`. */
export function doctorDocument({ hosts, git, musterPath }: Checkup, home: string | null): Block[] {
  const short = (path: string): string => homePath(path, home);
  const rows = hosts.map((host): Cell[] => [
    host.title,
    ...[host.logs, host.logsRead + host.logsEmpty, host.sessions, unknownCount(host)].map((count) =>
      host.folders.length === 0 ? "" : withCommas(count)
    ),
    host.hook === null ? "" : host.hook.installed ? toned("yes", "good") : "no",
    folderCell(host, short),
  ]);
  const items = hosts.flatMap((host) => toLookAt(host, short));
  if (musterPath === null && hosts.some(({ hook }) => hook?.installed)) {
    items.push({ text: "The hook runs `muster` by name, and it is not on your PATH." });
  }
  const unhooked = hosts.find(({ sessions, hook }) => sessions > 0 && hook?.installed === false);
  const gitState = git.fault !== null
    ? toned(git.fault, "bad")
    : git.path === null
    ? toned("not on your PATH", "warn")
    : git.path;
  return [
    title("muster doctor"),
    grid(
      [
        ...textual("Host"),
        ...numeric("Logs", "Read", "Sessions", "Unknown records"),
        ...textual("Hook", "Folder"),
      ],
      rows,
    ),
    fields("Here", [
      ["git", gitState],
      [
        "repository",
        git.repository === null
          ? "none, so what became of the code is not known here"
          : short(git.repository),
      ],
      ["muster", musterPath === null ? "not on your PATH" : short(musterPath)],
    ]),
    items.length > 0 ? list("To look at", items) : text(
      hosts.some(({ logs }) => logs > 0)
        ? "Every log was read, and every record understood."
        : "No logs were found. `--json` lists every folder that was looked in.",
    ),
    ...unhooked
      ? [
        text([
          `To check ${unhooked.title}'s work before it stops: `,
          code(`muster hook --install ${unhooked.host}`),
        ]),
      ]
      : [],
  ];
}

function unknownCount({ unknownRecords }: HostHealth): number {
  return sum(Object.values(unknownRecords), (records) => records);
}

function folderCell({ folders, lookedIn }: HostHealth, short: (path: string) => string): Cell {
  if (folders[0] === undefined) {
    return toned(lookedIn[0] === undefined ? "no home folder" : `not found: ${short(lookedIn[0])}`, "dim");
  }
  return short(folders[0]) + (folders.length > 1 ? ` and ${folders.length - 1} more` : "");
}

function toLookAt(host: HostHealth, short: (path: string) => string): Item[] {
  const items: Item[] = [];
  const named = (logs: HostHealth["skipped"]): string[] =>
    logs.slice(0, MOST_SHOWN).map(({ path, reason }) => `${short(path)}: ${reason}`);
  for (
    const [logs, what] of [[host.skipped, "could not be read"], [host.doubts, "may be misread"]] as const
  ) {
    const count = new Set(logs.map(({ path }) => path)).size;
    if (count > 0) {
      items.push({ text: `${host.title}: ${counted(count, "log")} ${what}.`, details: named(logs) });
    }
  }
  const types = Object.entries(host.unknownRecords).slice(0, MOST_SHOWN).map(([type, records]) =>
    `${type}: ${records}`
  );
  if (types.length > 0) {
    items.push({
      text: `${host.title}: ${counted(unknownCount(host), "record")} of an unknown type (${
        types.join(", ")
      }).`,
      remark: "The rest of those logs was read. The host may be newer than this muster.",
    });
  }
  if (host.badLines > 0) {
    items.push({
      text: `${host.title}: ${counted(host.badLines, "line")} could not be read.`,
      details: named(host.damaged),
    });
  }
  return items;
}
