import { posix } from "node:path";
import { asObject, tryParseJson } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import type { HostPlace } from "../../definitions/host.ts";
import { PLUGIN_PLACES } from "../../definitions/hosts/claude_code.ts";
import { readText } from "../files.ts";

const MANIFEST = "/.claude-plugin/plugin.json";
const PARTS = ["agents", "commands", "skills"] as const;

/** A Claude Code plugin: its folder, and the files or folders that hold each of its parts. */
type Plugin = Readonly<Record<(typeof PARTS)[number], readonly string[]>>;

interface PluginPlacement {
  readonly folder: string;
  /** Null for a file in a default folder that the manifest has replaced. */
  readonly place: HostPlace | null;
}

/** Finds the plugins among some absolute paths, and gives a way to tell a file's part in them. */
export function pluginFinder(files: readonly string[]): (path: string) => PluginPlacement | null {
  const folders = files.filter((path) => path.endsWith(MANIFEST)).map((path) =>
    path.slice(0, -MANIFEST.length)
  );
  const plugins = new Map(folders.map((folder) => [folder, readPlugin(folder)]));
  return (path) => {
    if (plugins.size === 0 || !/\.md$/i.test(path)) return null;
    let folder = posix.dirname(path);
    while (!plugins.has(folder) && posix.dirname(folder) !== folder) folder = posix.dirname(folder);
    const plugin = plugins.get(folder);
    if (plugin === undefined) return null;
    const holds = (home: string): boolean => path === home || path.startsWith(`${home}/`);
    const parts = /\/SKILL\.md$/i.test(path) ? ["skills"] as const : ["agents", "commands"] as const;
    const part = parts.find((each) => plugin[each].some(holds));
    if (part !== undefined) return { folder, place: PLUGIN_PLACES[part] };
    return parts.some((each) => holds(`${folder}/${each}`)) ? { folder, place: null } : null;
  };
}

function readPlugin(folder: string): Plugin {
  let manifest = asObject(null);
  try {
    manifest = asObject(tryParseJson(readText(folder + MANIFEST, LIMITS.configBytes)));
  } catch {
    // A plugin needs no manifest to use the default folders.
  }
  const [agents = [], commands = [], skills = []] = PARTS.map((part) => {
    const named = [manifest[part]].flat().filter((path) => typeof path === "string");
    // Paths for skills add to the default folder. The others replace it.
    const paths = named.length === 0 || part === "skills" ? [...named, part] : named;
    return paths.map((path) => posix.join(folder, path).replace(/\/$/, ""));
  });
  return { agents, commands, skills };
}
