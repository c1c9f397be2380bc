/** What each host puts before the model on every turn. */
import { sum, unique } from "../base/collections.ts";
import type { Definition, Passage } from "../definitions/definition.ts";
import { findPlace, HOST_PLACES } from "../definitions/hosts/hosts.ts";

interface LoadedFile {
  readonly path: string;
  readonly tokens: number;
  /** A rule is sent whole. Of an agent or a skill, only the name and description are. */
  readonly part: "whole" | "description";
  readonly definition: Definition;
}

export interface HostContext {
  readonly host: string;
  readonly tokens: number;
  /** Largest first. */
  readonly files: readonly LoadedFile[];
}

/** Codex reads this much of the AGENTS.md files from the root down to its working folder, together. */
export const CODEX_BYTES = 32 * 1024;
const BYTES_PER_TOKEN = 4;

/** The hosts that list the skills of `.agents/skills` beside their own. */
const READ_SHARED_SKILLS = ["codex", "gemini-cli", "opencode", "copilot", "cursor"];

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** For a session that starts at the root, and each host that the project has files for. Costliest first. */
export function contextOf(
  definitions: readonly Definition[],
  codexBytes: number = CODEX_BYTES,
): HostContext[] {
  const loaded = definitions.filter(({ scope, isPortable, defects, alsoFoundIn }) =>
    scope === "" && !isPortable && (alsoFoundIn.length > 0 || !defects.some((defect) => defect.breaksLoading))
  );
  const hosts = unique(
    loaded.flatMap((
      { host, alsoFoundIn },
    ) => [host, ...alsoFoundIn.flatMap((path) => findPlace(path, HOST_PLACES)?.place.host ?? [])])
      .map((host) => /^(?:agents-md|agent-skills)$/.test(host) ? "codex" : host),
  );
  return hosts.flatMap((host) => {
    const rules = loaded.filter((each) => !each.routed && each.pools.includes(`${host}:rule`));
    // Claude Code and OpenCode each read the other's file where their own is absent.
    const standIn = { "claude-code": "agents-md", opencode: "claude-code" }[host];
    const hasOwnFile = rules.some(({ source, alsoFoundIn }) =>
      [source, ...alsoFoundIn].some((path) => /(?:CLAUDE|AGENTS)\.md$/.test(path))
    );
    const borrowed = hasOwnFile
      ? []
      : loaded.filter((each) => each.host === standIn && /(?:CLAUDE|AGENTS)\.md$/.test(each.source));
    const owners = [host, ...READ_SHARED_SKILLS.includes(host) ? ["agent-skills"] : []];
    const pools = [
      `${host}:agent`,
      ...owners.map((owner) => `${owner}:skill`),
      ...host === "opencode" ? ["claude-code:skill"] : [],
    ];
    const listed = loaded.filter((each) => each.routed && each.pools.some((pool) => pools.includes(pool)));
    const whole = [...rules, ...borrowed].filter((rule) => rule.activation === "always").flatMap((rule) =>
      sentBy(host, rule).map(({ path, text }) =>
        file(rule, path, Math.min(byteLength(text), host === "codex" ? codexBytes : Infinity), "whole")
      )
    );
    const described = [...listed, ...rules.filter((rule) => rule.activation === "on_request")]
      .map((each) =>
        file(each, each.source, byteLength(`${each.name}: ${each.description?.text ?? ""}`), "description")
      );
    const files = [...new Map(whole.map((each) => [each.path, each])).values(), ...described]
      .sort((a, b) => b.tokens - a.tokens);
    return files.length === 0 ? [] : [{ host, tokens: sum(files, (each) => each.tokens), files }];
  }).sort((a, b) => b.tokens - a.tokens);
}

/** Only the host whose file it is follows its imports. */
function sentBy(host: string, { body }: Definition): readonly Passage[] {
  return host === "claude-code" || host === "gemini-cli" ? body : body.slice(0, 1);
}

function file(definition: Definition, path: string, bytes: number, part: LoadedFile["part"]): LoadedFile {
  return { definition, path, part, tokens: Math.ceil(bytes / BYTES_PER_TOKEN) };
}
