/** Programs that only start another program. */
import { wordSet } from "../../base/collections.ts";
import { fileName } from "./paths.ts";

interface Wrapper {
  /** Options that take a value. */
  readonly values?: string;
  /** Words between the options and the command, such as a time limit or a container. */
  readonly operands?: number;
}

const PYTHON_ENVIRONMENT =
  "--with --python -p --project --directory --extra --group --package --env-file --from -n -e --name";
const CONTAINER =
  "-e --env -w --workdir -u --user -v --volume --name --network -p --env-file --entrypoint --platform";

const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(Object.entries({
  ...alike(
    "time nohup command exec builtin caffeinate unbuffer chronic rtk corepack winpty cross-env setsid",
    {},
  ),
  ...alike("timeout gtimeout", { values: "-k -s --signal --kill-after", operands: 1 }),
  ...alike("npx bunx pnpx npm·exec pnpm·exec pnpm·dlx yarn·exec yarn·dlx bun·x", { values: "-p --package" }),
  ...alike("uvx uv·run poetry·run pipenv·run pdm·run hatch·run rye·run pipx·run pixi·run", {
    values: PYTHON_ENVIRONMENT,
  }),
  ...alike("conda·run mamba·run micromamba·run", { values: "-n --name -p --prefix" }),
  ...alike("bundle·exec composer·exec go·tool rtk·proxy rtk·err asdf·exec xcrun coverage·run c8 nyc", {
    values: "--source",
  }),
  ...alike("docker·exec docker·run podman·exec podman·run docker-compose·exec docker-compose·run", {
    values: CONTAINER,
    operands: 1,
  }),
  ...alike("direnv·exec rustup·run", { operands: 1 }),
  env: { values: "-u -C" },
  sudo: { values: "-u -g" },
  nice: { values: "-n" },
  stdbuf: {},
  xargs: { values: "-n -I -P -L -d" },
  "xvfb-run": { values: "-s -n" },
}));

/** These name their command after `--`, `-c` or `--command`. */
const AFTER_SEPARATOR = wordSet(
  "mise·exec mise·x nix·develop nix·shell dotenv dotenvx·run doppler·run op·run devbox·run",
);
const PYTHON = /^(?:python[\d.]*|py|pypy\d?)$/;
const LONGEST_NAME = 255;
const MOST_WRAPPERS = 12;

function alike(names: string, wrapper: Wrapper): Record<string, Wrapper> {
  return Object.fromEntries(names.split(" ").map((name) => [name, wrapper]));
}

export function programName(path: string): string {
  const name = fileName(path).slice(-LONGEST_NAME).replace(
    /\.(?:exe|cmd|bat|phar)$|(?<=.)@[\w.^~-]{1,40}$/i,
    "",
  );
  return PYTHON.test(name) ? "python" : name;
}

/** A command's words from the program that really runs. */
export function unwrap(command: readonly string[]): readonly string[] {
  let words = command;
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const inner = unwrapOnce(words);
    if (inner === null || inner.length === 0) break;
    words = inner;
  }
  return words;
}

function unwrapOnce(words: readonly string[]): readonly string[] | null {
  const program = programName(words[0] ?? "");
  if (program === "python") {
    const at = words.findIndex((word, index) =>
      index > 0 && !/^-[A-Zu]/.test(word) && !/^-[WX]$/.test(words[index - 1]!)
    );
    return words[at] === "-m" ? words.slice(at + 1) : null;
  }
  if (program === "docker" && words[1] === "compose") {
    return ["docker-compose", ...words.slice(words[2] === "-f" ? 4 : 2)];
  }
  if (program === "command" && /^-[vV]$/.test(words[1] ?? "")) return null;
  const pair = `${program}·${words[1]}`;
  if (AFTER_SEPARATOR.has(pair) || AFTER_SEPARATOR.has(program)) {
    const at = words.findIndex((word) => word === "--" || word === "-c" || word === "--command");
    return at === -1 ? null : words.slice(at + 1);
  }
  const wrapper = WRAPPERS.get(pair) ?? WRAPPERS.get(program);
  if (wrapper === undefined) return null;
  const values = wrapper.values?.split(" ") ?? [];
  let at = WRAPPERS.has(pair) ? 2 : 1;
  while (/^(?:-|\w+=)/.test(words[at] ?? "")) at += values.includes(words[at]!) ? 2 : 1;
  return words.slice(at + (wrapper.operands ?? 0));
}
