import type { Rule } from "../rule.ts";

export const missingDescription: Rule = {
  id: "missing-description",
  category: "format",
  severity: "error",
  summary: "An agent or skill has no description, which is what its host picks it by.",
  help: "Add a `description` that says what it does and when to use it.",
  find: ({ members }) =>
    members.flatMap(({ definition }) => {
      const { id, host, description, withoutDescription, source, line } = definition;
      if (description !== null || withoutDescription === "works") return [];
      const isFatal = withoutDescription === "skips";
      return [{
        message: `${id} has no description, ${
          isFatal ? `which ${host} requires` : "so its host has little to pick it by"
        }`,
        definitions: [definition],
        locations: [{ path: source, line, quote: definition.name }],
        severity: isFatal ? "error" : "warning",
      }];
    }),
};
