import type { HostPlace } from "../host.ts";
import { AGENT_SKILLS, LOOSE_SKILL } from "./agent_skills.ts";
import { AIDER } from "./aider.ts";
import { AUGMENT } from "./augment.ts";
import { CLAUDE_CODE, PLUGIN_PLACES } from "./claude_code.ts";
import { CLINE } from "./cline.ts";
import { CODEX } from "./codex.ts";
import { COPILOT, LOOSE_COPILOT } from "./copilot.ts";
import { CREWAI } from "./crewai.ts";
import { CURSOR, LOOSE_CURSOR } from "./cursor.ts";
import { GEMINI } from "./gemini.ts";
import { KIRO } from "./kiro.ts";
import { OPENCODE } from "./opencode.ts";
import { ROO } from "./roo.ts";
import { WINDSURF } from "./windsurf.ts";

/** Where hosts look in a project. The first match wins. */
export const HOST_PLACES: readonly HostPlace[] = [
  ...CLAUDE_CODE,
  ...CODEX,
  ...COPILOT,
  ...CURSOR,
  ...CLINE,
  ...WINDSURF,
  ...AUGMENT,
  ...AIDER,
  ...OPENCODE,
  ...GEMINI,
  ...ROO,
  ...KIRO,
  ...CREWAI,
  ...AGENT_SKILLS,
];

/** Files whose own names show their host, wherever they lie. */
export const LOOSE_PLACES: readonly HostPlace[] = [
  ...LOOSE_COPILOT,
  LOOSE_CURSOR,
  ...Object.values(PLUGIN_PLACES),
  LOOSE_SKILL,
];

/** A place, and the folder of the project that the file serves, ending in a slash. */
interface Placement {
  readonly place: HostPlace;
  readonly project: string;
}

export function findPlace(path: string, places: readonly HostPlace[]): Placement | null {
  const rooted = `/${path}`;
  for (const place of places) {
    const match = place.pattern.exec(rooted);
    if (match !== null) return { place, project: path.slice(0, match.index) };
  }
  return null;
}

/** `agents.md` or `claude.md` at a project's root, where it is no page about agents but a rule in the wrong case. */
export function miscasedRule(
  name: string,
): { readonly place: HostPlace; readonly properName: string } | null {
  const properName = name.toUpperCase().replace(/MD$/, "md");
  const place = /^(?:agents|claude|gemini)\.md$/i.test(name) && findPlace(properName, HOST_PLACES)?.place;
  const misplaced = (): string => `on Linux the file must be called ${properName}, in that letter case`;
  return place && name !== properName ? { place: { ...place, misplaced }, properName } : null;
}
