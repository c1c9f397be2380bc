import { about, type Rule } from "../rule.ts";

export const noBoundary: Rule = {
  id: "no-boundary",
  category: "boundary",
  severity: "info",
  summary: "An agent never says what it should not take on.",
  help: `Add a line such as "Do not change the schema: hand that to db-migrator".`,
  find: ({ members }) =>
    members.filter(({ definition, traits }) => definition.kind === "agent" && !traits.hasBoundary)
      .map(({ definition }) => about(definition, `${definition.id} never says what is outside its scope`)),
};
