/** The hooks in a host's settings: the events that they wait for, and the commands that they run. */
import { wordSet } from "../base/collections.ts";
import { MusterError } from "../base/errors.ts";
import { misspelt } from "../text/suggest.ts";
import type { Defect, Passage } from "./definition.ts";
import { at } from "./host.ts";
import { settingDefect } from "./schema.ts";
import { parseFields } from "./syntax/documents.ts";
import type { Fields } from "./syntax/fields.ts";
import { SyntaxFault } from "./syntax/syntax_fault.ts";

interface HookPlace {
  readonly host: string;
  readonly pattern: RegExp;
  readonly events: ReadonlySet<string>;
  /** What marks the commands that run the project's own files, where the others run in any project. */
  readonly ownCommand?: RegExp;
}

export interface Hooks {
  readonly commands: readonly Passage[];
  readonly defects: readonly Defect[];
}

const COMMON_EVENTS = `SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse
  SubagentStart SubagentStop Stop PreCompact PostCompact`;

const CLAUDE_EVENTS = wordSet(`${COMMON_EVENTS} Setup InstructionsLoaded UserPromptExpansion MessageDisplay
  PostToolUseFailure PostToolBatch PermissionDenied Notification TaskCreated TaskCompleted StopFailure TeammateIdle
  ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate WorktreeRemove Elicitation ElicitationResult`);

const HOOK_PLACES: readonly HookPlace[] = [
  { host: "claude-code", pattern: at(".claude/settings{,.local}.json"), events: CLAUDE_EVENTS },
  // Other hosts' plugins have this file too, with events of their own.
  {
    host: "claude-code",
    pattern: at("hooks/hooks.json"),
    events: new Set(),
    ownCommand: /^(?:[\w-]+ ){0,3}["']?\$\{?CLAUDE_PLUGIN_ROOT\b[^&|;]*$/,
  },
  {
    host: "codex",
    pattern: at(".codex/hooks.json"),
    events: wordSet(`${COMMON_EVENTS} Interrupt PreModelRequest`),
  },
  {
    host: "gemini-cli",
    pattern: at(".gemini/settings.json"),
    events: wordSet(
      `SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeTool AfterTool
      BeforeToolSelection PreCompress Notification`,
    ),
  },
  {
    host: "cursor",
    pattern: at(".cursor/hooks.json"),
    events: wordSet(`sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
      subagentStart subagentStop beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution
      beforeReadFile afterFileEdit beforeTabFileRead afterTabFileEdit afterAgentResponse afterAgentThought preCompact
      stop`),
  },
];

export function hookPlaceOf(path: string): HookPlace | undefined {
  return path.endsWith(".json") ? HOOK_PLACES.find(({ pattern }) => pattern.test(`/${path}`)) : undefined;
}

export function readHooks({ host, events, ownCommand }: HookPlace, path: string, text: string): Hooks {
  let hooks: [string, Fields][];
  try {
    hooks = text.trim() === "" ? [] : parseFields(path, text).get("hooks").entries();
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    return { commands: [], defects: error instanceof SyntaxFault ? [error.asDefect(path, text)] : [] };
  }
  const defects = hooks.filter(([event]) => !events.has(event)).flatMap(([event, field]) => {
    const meant = misspelt(event, events);
    const message = `${host} has no hook event "${event}" (did you mean "${meant}"?), so the hook never runs`;
    return meant === null ? [] : [settingDefect(message, field, text, false)];
  });
  return { commands: hookCommands(hooks).filter(({ text }) => ownCommand?.test(text) ?? true), defects };
}

export function hookCommands(byEvent: readonly [string, Fields][]): Passage[] {
  return byEvent.flatMap(([, field]) => field.items())
    .flatMap((group) => [group, ...group.get("hooks").items()])
    .flatMap((handler) => handler.text("command") ?? []);
}
