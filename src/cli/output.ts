import { dirname, resolve } from "node:path";
import { causeOf, MusterError, type Skipped } from "../base/errors.ts";
import { writeAll } from "../base/write_all.ts";
import type { Block, Renderings } from "../report/document.ts";
import { withHomePaths } from "../report/home_paths.ts";
import { writeJsonReport } from "../report/json.ts";
import { createStyle, type Style } from "../report/style.ts";
import { oneLine } from "../text/plain.ts";
import type { Cli } from "./cli.ts";
import type { SharedFlags } from "./options.ts";

const MOST_SKIPS_SHOWN = 10;

export function chosenFormat(flags: SharedFlags): string {
  return flags.format ?? (flags.json || flags.ci ? "json" : "terminal");
}

/** The style of a terminal report: coloured only on a terminal, and never under `NO_COLOR`. */
function styleFor({ terminal, environment }: Cli, flags: Pick<SharedFlags, "output">): Style {
  const colour = terminal.outIsTerminal && flags.output === undefined &&
    environment.variable("NO_COLOR") === undefined && environment.variable("TERM") !== "dumb";
  return createStyle({ colour, width: Math.min(terminal.size().columns, 120) });
}

/** Sends a result to the file, the pager or standard output, in the format that the flags ask for. */
export async function emit(cli: Cli, flags: SharedFlags, renderings: Renderings): Promise<void> {
  const { terminal } = cli;
  const format = chosenFormat(flags);
  if (format === "json") {
    using output = new Output(cli, flags.output);
    return writeJsonReport(renderings.json(), output.write);
  }
  const text = await render(renderings, format, styleFor(cli, flags), cli.environment.home);
  if (flags.output !== undefined) return writeOutput(cli, flags.output, text);
  const shouldPage = format === "terminal" && flags.pager && !flags.ci && terminal.outIsTerminal &&
    text.split("\n").length > terminal.size().rows;
  if (!(shouldPage && await terminal.page(text))) terminal.out(text);
}

/** `emit` for a report of one block. */
export function emitBlock(cli: Cli, flags: SharedFlags, block: Block, json: object): Promise<void> {
  return emit(cli, flags, { document: () => [block], json: () => json });
}

/** Writes the file that `-o` names, making its folder. "-" is standard output. */
export function writeOutput(cli: Cli, path: string, text: string, { append = false } = {}): void {
  using output = new Output(cli, path, append);
  output.write(text);
}

/** A report that is written piece by piece. Its file is opened at the first, and only once, since it may be a pipe. */
export class Output implements Disposable {
  #file: Deno.FsFile | undefined;

  constructor(
    private readonly cli: Cli,
    private readonly path: string = "-",
    private readonly append = false,
  ) {}

  readonly write = (text: string): void => {
    const { cli, path, append } = this;
    // Deno opens devices only for a program that has every permission.
    if (path === "/dev/null") return;
    if (path === "-" || path === "/dev/stdout") return cli.terminal.out(text);
    const target = resolve(cli.environment.cwd, path);
    try {
      if (this.#file === undefined) Deno.mkdirSync(dirname(target), { recursive: true });
      this.#file ??= Deno.openSync(target, { write: true, create: true, append, truncate: !append });
      writeAll(this.#file, new TextEncoder().encode(text));
    } catch (error) {
      throw new MusterError(`Cannot write ${path}: ${causeOf(error)}`, { cause: error });
    }
  };

  [Symbol.dispose](): void {
    this.#file?.close();
  }
}

/** Names the first files that were passed over. JSON reports list them all. */
export function warnSkipped(
  { environment }: Cli,
  skipped: readonly Skipped[],
  listedBy: string = "--json",
): void {
  for (const { path, reason } of skipped.slice(0, MOST_SKIPS_SHOWN)) {
    environment.warn(oneLine(`skipped ${path}: ${reason}`));
  }
  if (skipped.length > MOST_SKIPS_SHOWN) {
    environment.warn(`skipped ${skipped.length - MOST_SKIPS_SHOWN} more: ${listedBy} lists them`);
  }
}

async function render(
  renderings: Renderings,
  format: string,
  style: Style,
  home: string | null,
): Promise<string> {
  const own = renderings.other?.[format];
  if (own !== undefined) return own();
  const blocks = withHomePaths(renderings.document(), home);
  const lines = format === "markdown"
    ? (await import("../report/markdown.ts")).toMarkdown(blocks)
    : await (await import("../report/terminal.ts")).toTerminal(blocks, style);
  return lines.join("\n") + "\n";
}
