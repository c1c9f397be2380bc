import { counted } from "../../text/plain.ts";
import { about, type Rule } from "../rule.ts";

/** Claude Code cuts an entry of its listing here. */
const CLAUDE_CODE_LIMIT = 1536;
/** The most that the Agent Skills standard allows. */
const STANDARD_LIMIT = 1024;

export const longDescription: Rule = {
  id: "long-description",
  category: "format",
  severity: "warning",
  summary: "A description is longer than its host lists.",
  help: "Say first what it does and when to use it, and move the rest into the body.",
  find: ({ members }) =>
    members.flatMap(({ definition }) => {
      const { id, kind, host, description, pools } = definition;
      const length = description?.text.length ?? 0;
      const limit = kind === "skill" && host !== "claude-code" ? STANDARD_LIMIT : CLAUDE_CODE_LIMIT;
      if (kind === "rule" || pools.length === 0 || length <= limit) return [];
      // No host is known to cut an agent's description, but every request pays for it.
      const effect = kind === "agent" ? "all sent with every request" : `over the limit of ${limit}`;
      const observation = about(
        definition,
        `The description of ${id} has ${counted(length, "character")}, ${effect}`,
      );
      return [{ ...observation, severity: kind === "agent" ? "info" : "warning" }];
    }),
};
